// A window two tokens wide slides along the text.
Dicebook.widget("window", ({ lines, steps }) => {
  const { el, fill, box, word, button, controls, slider, status, bars, plural } = Dicebook;
  const strip = el("div", { class: "strip", dir: "auto" });
  const counts = el("div");
  const report = status();
  const position = slider("Pair", { min: 1, max: steps.length, value: 1 }, show);

  function show(number) {
    position.set(number);
    const { line, place, box: beads } = steps[position.input.valueAsNumber - 1];
    const [first, second] = lines[line].slice(place);
    fill(strip, lines[line].map((token, n) => [box(token, { [place]: "marked", [place + 1]: "marked shaded" }[n]), " "]));
    fill(counts, el("p", {}, "Seen so far after ", word(first), ":"),
      bars(beads.map(([token, value]) => ({ label: word(token), value, text: String(value), chosen: token === second }))));
    const [, seen] = beads.find(([token]) => token === second);
    report.say(word(first), " is followed by ", word(second), `. This pair has now been seen ${["once", "twice"][seen - 1] ?? plural(seen, "time")}.`);
  }

  const move = (by) => () => show(position.input.valueAsNumber + by);
  show(1);
  return [controls(button("Next pair", move(1), true), button("Back", move(-1)), position), strip, report, counts];
});
