// Step through runs of a model that is trained on its own output.
Dicebook.widget("generations", ({ vocabulary, recipes }) => {
  const { el, fill, visible, button, controls, select, slider, status, plural } = Dicebook;
  const tokens = el("div", { class: "strip", dir: "auto" }), wrote = el("div");
  const report = status();
  const recipe = select("Trained on", recipes.map(({ name }) => name), show);
  const run = select("Run", recipes[0].runs.map((_, n) => String(n + 1)), show);
  const generation = slider("Generation", { min: 0, max: recipes[0].runs[0].length - 1, value: 0 }, show);

  function show() {
    const number = generation.input.valueAsNumber;
    const texts = recipes[recipe.input.selectedIndex].runs[run.input.selectedIndex];
    const now = texts[number];
    const gone = now.lost.filter((place) => !texts[number - 1].lost.includes(place)).map((place) => visible(vocabulary[place]));
    fill(tokens, vocabulary.map((token, place) =>
      [now.lost.includes(place) ? el("del", { class: "box lost-token" }, visible(token)) : Dicebook.box(token), " "]));
    fill(wrote, el("b", {}, "Its text begins:"), now.wrote.map((sentence) => el("p", { class: "written", dir: "auto" }, sentence)));
    report.say(`Generation ${number} uses ${now.distinct} of ${plural(vocabulary.length, "token")}.`,
      gone.length > 0 && ` Newly missing: ${gone.map((token) => `“${token}”`).join(", ")}.`);
  }

  const moveTo = (number) => (generation.set(number), show());
  show();
  return [
    controls(recipe, run),
    controls(button("Next generation", () => moveTo(generation.input.valueAsNumber + 1), true), button("Start again", () => moveTo(0)), generation),
    report, tokens, wrote,
  ];
});
