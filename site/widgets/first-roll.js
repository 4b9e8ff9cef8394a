// The front page: one click, one sentence.
Dicebook.widget("first-roll", (data) => {
  const { el, fill, button, controls, turns, _ } = Dicebook;
  const game = Dicebook.game(data);
  const thrown = el("div", { class: "turns", "aria-hidden": "true" });
  const sentence = el("p", { class: "written", role: "status", dir: "auto" });

  function roll() {
    const played = game.play(30);
    fill(thrown, turns(played.turns));
    fill(sentence, played.text);
  }

  roll();
  return [controls(button(_("Roll a sentence"), roll, true)), thrown, sentence];
});
