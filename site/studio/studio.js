// The studio page: sends the form to the worker and shows what comes back.
"use strict";

(() => {
  const { el, fill, _, ngettext } = Dicebook;
  const part = (id) => document.getElementById(id);
  const form = part("studio");
  const say = (message, wrong = false) => {
    part("news").textContent = message;
    part("news").classList.toggle("wrong", wrong);
  };

  if (location.protocol === "file:") {
    part("from-disk").hidden = false;
    return;
  }
  form.hidden = false;

  const worker = new Worker("studio/worker.js", { type: "module" });
  const waiting = new Map();
  let asked = 0;
  worker.onmessage = ({ data: { id, result, error, fault } }) => {
    const [resolve, reject] = waiting.get(id);
    waiting.delete(id);
    if (fault) reject(_("The studio could not do that. {fault}", { fault }));
    else if (error) reject(error);
    else resolve(result);
  };
  worker.onerror = () => say(_("The studio could not start. It needs an up-to-date browser, and all of the site's files."), true);

  function ask(wanted, about = settings(), bytes = undefined) {
    worker.postMessage({ id: ++asked, wanted, form: about, bytes });
    return new Promise((...ends) => waiting.set(asked, ends));
  }

  const book = JSON.parse(part("book").textContent);
  const ownText = () => part("prose").value.trim() !== "";

  function settings() {
    const chosen = new FormData(form);
    return JSON.stringify({
      ...book.settings,
      prose: ownText() ? chosen.get("prose") : book.prose,
      text_title: ownText() ? chosen.get("text_title") : book.title,
      dice: chosen.getAll("dice"),
      large_print: chosen.has("large_print"),
      ...Object.fromEntries(["model", "paper", "split"].map((name) => [name, chosen.get(name)])),
    });
  }

  /** Put a printable in a frame, and wait until its fonts are in. */
  async function show(frame, html) {
    await new Promise((loaded) => Object.assign(frame, { onload: loaded, srcdoc: html }));
    await frame.contentDocument.fonts.ready;
  }

  const preview = part("preview");
  function fit() {
    const page = preview.contentDocument.documentElement;
    const scale = preview.parentNode.clientWidth / preview.offsetWidth;
    const height = page.offsetHeight;
    Object.assign(preview.style, { height: `${height}px`, transform: `scale(${scale})` });
    preview.parentNode.style.height = `${height * scale}px`;
  }
  addEventListener("resize", fit);

  async function showBoard(html) {
    const shown = preview.contentDocument;
    if (shown.querySelector(".sheet")) {
      // Keeping the frame keeps its fonts, so nothing flickers as the reader types.
      const fresh = new DOMParser().parseFromString(html, "text/html");
      shown.documentElement.className = fresh.documentElement.className;
      shown.body.replaceWith(fresh.body);
    } else {
      await show(preview, html);
    }
    preview.parentNode.hidden = false;
    fit();
  }

  function showCheck({ findings, advice, note }) {
    fill(part("findings"), findings.map(([label, finding]) => [el("dt", {}, label), el("dd", {}, finding)]),
      advice.length ? el("dt", {}, _("What to change")) : [], advice.map((line) => el("dd", {}, line)));
    part("note").textContent = note;
    const sheets = preview.contentDocument.querySelectorAll(".sheet").length;
    if (ownText()) say(ngettext("Your board is ready: {count} sheet.", "Your board is ready: {count} sheets.", sheets));
    else say(_("This is an example. Paste your own text above."));
  }

  // Changes that arrive while Python is busy are taken together once it is free.
  let busy = false, drawn = "";
  async function update() {
    if (busy || drawn === settings()) return;
    busy = true;
    if (drawn) say(_("Working out your board…"));
    for (const id of ["note", "sentence", "throws"]) fill(part(id));
    form.classList.add("stale");
    while (drawn !== settings()) {
      drawn = settings();
      try {
        await showBoard(await ask("board", drawn));
        if (drawn !== settings()) continue;
        const check = await ask("check", drawn);
        if (drawn === settings()) showCheck(check);
      } catch (fault) {
        if (drawn !== settings()) continue;
        preview.parentNode.hidden = true;
        fill(part("findings"));
        say(String(fault), true);
      }
    }
    form.classList.remove("stale");
    busy = false;
  }

  const trying = (action) => (event) => action(event).catch((fault) => say(String(fault), true));

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());

  part("file").addEventListener("change", trying(async () => {
    const [file] = part("file").files;
    if (!file) return;
    const { prose, title } = await ask("open", file.name, new Uint8Array(await file.arrayBuffer()));
    [part("prose").value, part("text-title").value] = [prose, title];
    update();
  }));

  part("roll").addEventListener("click", trying(async () => {
    const about = settings();
    const { sentence, table } = await ask("roll", about);
    if (about !== settings()) return;
    part("sentence").textContent = sentence;
    part("throws").innerHTML = table; // from the book's own templates, which escape the text
  }));

  for (const button of form.querySelectorAll("[data-print]")) {
    button.addEventListener("click", trying(async () => {
      await show(part("printer"), await ask(button.dataset.print));
      part("printer").contentWindow.print();
    }));
  }

  update();
})();
