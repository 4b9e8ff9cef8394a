// How many rows a table needs as its context grows, beside the text that must fill them.
Dicebook.widget("table-size", ({ text, vocabularies }) => {
  const { el, fill, controls, select, slider, status, plural } = Dicebook;
  const numbers = el("div", { class: "long-numbers" });
  const report = status();
  const vocabulary = select("Vocabulary", vocabularies.map(({ name }) => name), show);
  const context = slider("Context", { min: 1, max: vocabularies[0].sizes.length, value: 2, show: (n) => plural(n, "token") }, show);

  // Lined up on the right, the longer number is plainly the larger.
  const inFull = (name, figures) =>
    el("p", {}, name, el("b", {}, figures.split(/(?<=,)/).map((group) => [group, el("wbr")])));

  function show() {
    const { figures, words, filled } = vocabularies[vocabulary.input.selectedIndex].sizes[context.input.valueAsNumber - 1];
    fill(numbers, inFull("Rows in the table", figures), inFull("Tokens of training text", text.figures));
    report.say(`Rows: ${words}. At best, ${text.words} tokens could fill ${filled} of them.`);
  }

  show();
  return [controls(vocabulary, context), numbers, report];
});
