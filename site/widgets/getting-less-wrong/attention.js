// How one head shares its attention among the characters read so far.
Dicebook.widget("attention", ({ characters, shares, first }) => {
  const { el, fill, select, slider, controls, status, box, word, percent, whole, _, phrase } = Dicebook;
  const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u;
  const numbered = (items) => items.map((item, n) => whole(n + 1));
  const line = el("div", { class: "gaze", dir: RIGHT_TO_LEFT.test(characters.join("")) ? "rtl" : "ltr" });
  const report = status();
  const layer = select(_("Layer"), numbered(shares), show, first[0]);
  // Translators: an attention head.
  const head = select(_("Head"), numbered(shares[0]), show, first[1]);
  const read = slider(_("Characters read"), { min: 1, max: characters.length, value: first[2] + 1 }, show);

  function show() {
    const latest = read.input.valueAsNumber - 1;
    const row = shares[layer.input.selectedIndex][head.input.selectedIndex][latest];
    fill(line, characters.map((character, n) =>
      el("span", { class: n > latest ? "glance unread" : "glance" },
        el("span", { class: "glance-bar", style: `height:${2.6 * (row[n] ?? 0)}em` }),
        box(character, n === latest ? "marked" : ""), el("small", {}, n > latest ? "–" : percent(row[n], 0)))));
    const top = row.indexOf(Math.max(...row));
    const gaps = { character: word(characters[latest]), share: percent(row[top], 0), other: word(characters[top]), places: latest - top };
    report.say(top === latest
      ? phrase("From {character}, the biggest share is {share}. It goes to itself.", gaps)
      : phrase("From {character}, the biggest share is {share}. It goes to {other}, {places} back.", gaps));
  }

  show();
  return [controls(layer, head, read), line, report];
});
