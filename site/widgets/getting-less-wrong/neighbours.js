// The characters whose embeddings are nearest to a chosen one, and the farthest.
Dicebook.widget("neighbours", ({ characters, before, after }) => {
  const { el, fill, select, controls, status, bars, word, visible, decimal } = Dicebook;
  const FARTHEST_POSSIBLE = 2; // between rows of length 1
  const shown = el("div");
  const report = status();
  const character = select("Character", characters.map(visible), show, Math.max(0, characters.findIndex((each) => /\p{L}/u.test(each))));
  const when = select("When", ["after training", "before training"], show);

  function show() {
    const place = character.input.selectedIndex;
    const others = [after, before][when.input.selectedIndex][place];
    const rows = others.map(([other, value], n) =>
      ({ label: word(other), value, text: decimal(value, 2) + (n === others.length - 1 ? " (farthest)" : ""), chosen: n === 0 }));
    fill(shown, bars(rows, FARTHEST_POSSIBLE));
    const [near, distance] = others[0];
    report.say("Nearest to ", word(characters[place]), " is ", word(near), `, at a distance of ${decimal(distance, 2)}. Farthest is `, word(others.at(-1)[0]), ".");
  }

  show();
  return [controls(character, when), report, shown];
});
