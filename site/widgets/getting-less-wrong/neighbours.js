// The characters whose embeddings are nearest to a chosen one, and the farthest.
Dicebook.widget("neighbours", ({ characters, before, after }) => {
  const { el, fill, select, controls, status, bars, word, visible, decimal, _, phrase } = Dicebook;
  const FARTHEST_POSSIBLE = 2; // between rows of length 1
  const shown = el("div");
  const report = status();
  const character = select(_("Character"), characters.map(visible), show, Math.max(0, characters.findIndex((each) => /\p{L}/u.test(each))));
  const when = select(_("When"), [_("after training"), _("before training")], show);

  function show() {
    const place = character.input.selectedIndex;
    const others = [after, before][when.input.selectedIndex][place];
    const rows = others.map(([other, value], n) =>
      ({ label: word(other), value, text: n === others.length - 1 ? _("{distance} (farthest)", { distance: decimal(value, 2) }) : decimal(value, 2), chosen: n === 0 }));
    fill(shown, bars(rows, FARTHEST_POSSIBLE));
    const [near, distance] = others[0];
    report.say(phrase("Nearest to {character} is {nearest}, at a distance of {distance}. Farthest is {farthest}.",
      { character: word(characters[place]), nearest: word(near), distance: decimal(distance, 2), farthest: word(others.at(-1)[0]) }));
  }

  show();
  return [controls(character, when), report, shown];
});
