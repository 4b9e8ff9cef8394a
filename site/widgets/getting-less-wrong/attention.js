// How one head shares its attention among the characters read so far.
Dicebook.widget("attention", ({ characters, shares, first }) => {
  const { el, fill, select, slider, controls, status, box, word, percent } = Dicebook;
  const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u;
  const numbered = (items) => items.map((_, n) => String(n + 1));
  const line = el("div", { class: "gaze", dir: RIGHT_TO_LEFT.test(characters.join("")) ? "rtl" : "ltr" });
  const report = status();
  const layer = select("Layer", numbered(shares), show, first[0]);
  const head = select("Head", numbered(shares[0]), show, first[1]);
  const read = slider("Characters read", { min: 1, max: characters.length, value: first[2] + 1 }, show);

  function show() {
    const latest = read.input.valueAsNumber - 1;
    const row = shares[layer.input.selectedIndex][head.input.selectedIndex][latest];
    fill(line, characters.map((character, n) =>
      el("span", { class: n > latest ? "glance unread" : "glance" },
        el("span", { class: "glance-bar", style: `height:${2.6 * (row[n] ?? 0)}em` }),
        box(character, n === latest ? "marked" : ""), el("small", {}, n > latest ? "–" : percent(row[n], 0)))));
    const top = row.indexOf(Math.max(...row));
    const where = top === latest ? "itself" : [word(characters[top]), `, ${latest - top} back`];
    report.say("From ", word(characters[latest]), `, the biggest share is ${percent(row[top], 0)}. It goes to `, where, ".");
  }

  show();
  return [controls(layer, head, read), line, report];
});
