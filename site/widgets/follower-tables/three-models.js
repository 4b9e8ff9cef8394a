// One sentence from each of the three models, with every throw and the row that it hit.
Dicebook.widget("three-models", ({ games, limit, closed }) => {
  const { el, fill, visible, word, button, controls, select, faces, steps, card, turn, turns, _, phrase } = Dicebook;
  const NAMES = [_("Model 1: equal chance"), _("Model 2: frequency"), _("Model 3: followers")];
  const [equal, frequency, followers] = games.map(Dicebook.game);
  const sentences = NAMES.map(() => el("p", { class: "written", role: "status", dir: "auto" }));
  const thrown = NAMES.map((name) => el("div", { class: "turns pressable-turns", role: "group", "aria-label": name, dir: "auto" }));
  const opened = NAMES.map(() => el("div", { class: "looked-up", "aria-live": "polite" }));
  // Translators: a list's label, and then its two choices.
  const opening = select(_("Model 3 begins"), [_("at {start}", { start: visible("<start>") }), _("with a word from Model 2")], roll);
  const isOpen = (table) => !closed.includes(table.context[0]);
  let plays;

  function borrowingAWord() {
    for (;;) {
      const first = turn(frequency.after([]));
      if (!followers.after([first.token])) continue; // a closing mark has no card
      const rest = followers.play(limit, [first.token]);
      return { ...rest, turns: [first, ...rest.turns] };
    }
  }

  /** Open the card for one of a model's turns. Each model has its own place for it, so nothing above the press moves. */
  function lookUp(model, place) {
    const { table, reading, row, branch, token } = plays[model].turns[place], [die] = table.dice;
    [...thrown[model].children].forEach((each, n) => each.setAttribute("aria-current", n === place));
    const said = die
      ? phrase("The throw {reading} lands in the row for {row}, so write {token}.", { reading: faces(die, reading), row: el("span", {}, steps(table, branch)), token: word(token) })
      : phrase("This card needs no throw. It always says {token}.", { token: word(token) });
    const heading = table.context.map(visible).join(" ") || _("Every turn");
    if (isOpen(table)) fill(opened[model], el("p", {}, said), card(table, heading, branch ?? row));
    else fill(opened[model], el("p", {}, said), el("p", {}, phrase("The card for {word} is on the board. Can you work it out from the text?", { word: word(table.context[0]) })));
  }

  function roll() {
    plays = [equal.play(limit), frequency.play(limit), opening.input.selectedIndex ? borrowingAWord() : followers.play(limit)];
    plays.forEach((played, n) => {
      fill(sentences[n], played.text);
      fill(thrown[n], turns(played.turns).map((drawn, place) => button(drawn, () => lookUp(n, place))));
      fill(opened[n]);
    });
    const firstThrow = plays.at(-1).turns.findIndex(({ table, reading }) => reading.length && isOpen(table));
    lookUp(plays.length - 1, Math.max(0, firstThrow));
  }

  roll();
  return [controls(button(_("Roll all three"), roll, true), opening), NAMES.map((name, n) => [el("b", {}, name), sentences[n], thrown[n], opened[n]])];
});
