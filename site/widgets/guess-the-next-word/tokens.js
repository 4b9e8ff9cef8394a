// Reveal the text one token at a time.
Dicebook.widget("tokens", ({ sequences }) => {
  const { el, fill, box, word, button, controls, status, plural } = Dicebook;
  const tokens = sequences.flat();
  const strip = el("div", { class: "strip", dir: "auto" });
  const report = status();
  let read = 0;

  function show(count) {
    read = Math.max(0, Math.min(count, tokens.length));
    const seen = tokens.slice(0, read);
    const repeat = (place) => tokens.indexOf(tokens[place]) < place;
    const look = (place) => `${repeat(place) ? "shaded" : ""} ${place === read - 1 ? "marked" : ""}`;
    fill(strip, seen.map((token, place) => [box(token, look(place)), " "]));
    if (!read) return report.say("Nothing has been read yet.");
    report.say(word(seen.at(-1)), repeat(read - 1) ? " is a repeat. " : " is new. ",
      `${plural(read, "token")}, ${new Set(seen).size} distinct.`, read === tokens.length && " That is the whole text.");
  }

  show(0);
  return [
    controls(button("Next token", () => show(read + 1), true), button("Back", () => show(read - 1)),
      button("Show all", () => show(tokens.length)), button("Start again", () => show(0))),
    report, strip,
  ];
});
