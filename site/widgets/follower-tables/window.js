// A window two tokens wide slides along the text.
Dicebook.widget("window", ({ lines, steps }) => {
  const { el, fill, box, word, button, controls, slider, status, bars, whole, _, ngettext, phrase } = Dicebook;
  const strip = el("div", { class: "strip", dir: "auto" });
  const counts = el("div");
  const report = status();
  const position = slider(_("Pair"), { min: 1, max: steps.length, value: 1 }, show);

  function show(number) {
    position.set(number);
    const { line, place, box: beads } = steps[position.input.valueAsNumber - 1];
    const [first, second] = lines[line].slice(place);
    fill(strip, lines[line].map((token, n) => [box(token, { [place]: "marked", [place + 1]: "marked shaded" }[n]), " "]));
    fill(counts, el("p", {}, phrase("Seen so far after {token}:", { token: word(first) })),
      bars(beads.map(([token, value]) => ({ label: word(token), value, text: whole(value), chosen: token === second }))));
    const [, seen] = beads.find(([token]) => token === second);
    report.say(phrase("{first} is followed by {second}.", { first: word(first), second: word(second) }), " ", howOften(seen));
  }

  function howOften(seen) {
    if (seen === 1) return _("This pair has now been seen once.");
    if (seen === 2) return _("This pair has now been seen twice.");
    return ngettext("This pair has now been seen {count} time.", "This pair has now been seen {count} times.", seen);
  }

  const move = (by) => () => show(position.input.valueAsNumber + by);
  show(1);
  return [controls(button(_("Next pair"), move(1), true), button(_("Back"), move(-1)), position), strip, report, counts];
});
