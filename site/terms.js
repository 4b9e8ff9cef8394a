// A glossary term opens its meaning in place. Without scripts it is a link to the glossary.
"use strict";

for (const term of document.querySelectorAll("a.term")) {
  const { el, _ } = Dicebook;
  const place = el("span", { "aria-live": "polite" });
  const open = (wanted) => {
    term.setAttribute("aria-expanded", wanted);
    const link = el("a", { href: term.href }, _("Glossary"));
    Dicebook.fill(place, wanted && el("span", { class: "meaning" }, term.dataset.meaning, " ", link));
  };
  const toggle = (event) => {
    event.preventDefault();
    open(!place.hasChildNodes());
  };
  // After the paragraph's last word, so that the sentence is not cut in two.
  (term.closest("p, li, td, figcaption") ?? term.parentNode).append(place);
  term.setAttribute("role", "button");
  term.addEventListener("click", toggle);
  term.addEventListener("keydown", (event) => {
    if (event.key === " ") toggle(event);
    if (event.key === "Escape") open(false);
  });
  open(false);
}
