// Words as the search sees them. A page opened with ?mark=WORDS marks them and goes to the first.
"use strict";

const Marks = (() => {
  // Scripts without spaces are looked up a character at a time.
  const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
  const WORD = new RegExp(String.raw`(${UNSPACED}\p{M}*|\d+(?:[.,]\d+)+|(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])+)`, "u");

  const fold = (word) => word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  /** A text in pieces, of which those at odd places are its words. */
  const pieces = (text) => text.split(WORD);
  const words = (text) => pieces(text).filter((_, n) => n % 2).map(fold);
  const marked = (text, wanted) =>
    pieces(text).map((piece, n) => (n % 2 && wanted.has(fold(piece)) ? Dicebook.el("mark", {}, piece) : piece));

  function markPage(wanted) {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (text.parentNode.closest("script, svg, math, textarea, option, .widget > div")) continue;
      if (words(text.data).some((word) => wanted.has(word))) text.replaceWith(...marked(text.data, wanted));
    }
  }

  /** The first mark in the part of the page that the address names, or none if it has none. */
  function firstMark() {
    const start = document.querySelector(":target") ?? document.querySelector("main");
    const part = [start];
    if (start.matches("h2")) {
      for (let next = start.nextElementSibling; next && !next.matches("h2"); next = next.nextElementSibling) part.push(next);
    }
    return part.flatMap((each) => [...each.querySelectorAll("mark")]).find((mark) => mark.offsetParent && !mark.closest("details:not([open])"));
  }

  const wanted = new Set(words(new URLSearchParams(location.search).get("mark") ?? ""));
  if (wanted.size) {
    markPage(wanted);
    // After Back or a reload, the reader's own place matters more.
    if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
      addEventListener("load", () => document.fonts.ready.then(() => firstMark()?.scrollIntoView({ block: "center" })));
    }
  }

  return { words, marked };
})();
