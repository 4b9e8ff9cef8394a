// Drag the scores, and watch softmax and the loss follow.
Dicebook.widget("scores", ({ tokens, scores }) => {
  const { el, fill, word, button, controls, select, slider, status, bars, decimal, percent, _, phrase } = Dicebook;
  const chart = el("div");
  const report = status();
  const right = select(_("The right token is"), tokens, show);
  const sliders = tokens.map((token, n) =>
    slider(_("Score for {token}", { token }), { min: -5, max: 10, step: 0.1, value: scores[n], show: decimal }, show));

  function show() {
    const powers = sliders.map(({ input }) => Math.exp(input.valueAsNumber));
    const total = powers.reduce((a, b) => a + b);
    const chances = powers.map((power) => power / total);
    const chosen = right.input.selectedIndex;
    fill(chart, bars(chances.map((value, n) => ({ label: word(tokens[n]), value, text: percent(value), chosen: n === chosen })), 1));
    const token = word(tokens[chosen]), loss = el("b", {}, decimal(-Math.log(chances[chosen]), 2));
    report.say(chances[chosen] < 0.0005
      ? phrase("{token} gets less than {chance}, so the loss is {loss}.", { token, chance: percent(0.001), loss })
      : phrase("{token} gets {chance}, so the loss is {loss}.", { token, chance: percent(chances[chosen]), loss }));
  }

  const setAll = (score) => () => (sliders.forEach((each, n) => each.set(score(n))), show());
  show();
  return [
    controls(right), el("div", { class: "score-sliders" }, sliders), chart, report,
    controls(button(_("Make them equal"), setAll(() => 0)), button(_("Start again"), setAll((n) => scores[n]))),
  ];
});
