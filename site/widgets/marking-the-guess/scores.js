// Drag the scores, and watch softmax and the loss follow.
Dicebook.widget("scores", ({ tokens, scores }) => {
  const { el, fill, word, button, controls, select, slider, status, bars, decimal, percent } = Dicebook;
  const chart = el("div");
  const report = status();
  const right = select("The right token is", tokens, show);
  const sliders = tokens.map((token, n) =>
    slider(`Score for ${token}`, { min: -5, max: 10, step: 0.1, value: scores[n], show: decimal }, show));

  function show() {
    const powers = sliders.map(({ input }) => Math.exp(input.valueAsNumber));
    const total = powers.reduce((a, b) => a + b);
    const chances = powers.map((power) => power / total);
    const chosen = right.input.selectedIndex;
    fill(chart, bars(chances.map((value, n) => ({ label: word(tokens[n]), value, text: percent(value), chosen: n === chosen })), 1));
    const given = chances[chosen] < 0.0005 ? "less than 0.1%" : percent(chances[chosen]);
    report.say(word(tokens[chosen]), ` gets ${given}, so the loss is `, el("b", {}, decimal(-Math.log(chances[chosen]), 2)), ".");
  }

  const setAll = (score) => () => (sliders.forEach((each, n) => each.set(score(n))), show());
  show();
  return [
    controls(right), el("div", { class: "score-sliders" }, sliders), chart, report,
    controls(button("Make them equal", setAll(() => 0)), button("Start again", setAll((n) => scores[n]))),
  ];
});
