// How many rows a table needs as its context grows, beside the text that must fill them.
Dicebook.widget("table-size", ({ text, vocabularies }) => {
  const { el, fill, controls, select, slider, status, _, ngettext } = Dicebook;
  const numbers = el("div", { class: "long-numbers" });
  const report = status();
  const vocabulary = select(_("Vocabulary"), vocabularies.map(({ name }) => name), show);
  const context = slider(_("Context"), { min: 1, max: vocabularies[0].sizes.length, value: 2, show: (n) => ngettext("{count} token", "{count} tokens", n) }, show);

  // Lined up on the right, the longer number is plainly the larger.
  const inFull = (name, figures) =>
    el("p", {}, name, el("b", {}, figures.split(/(?<=\D)/).map((group) => [group, el("wbr")])));

  function show() {
    const { figures, words, filled, full } = vocabularies[vocabulary.input.selectedIndex].sizes[context.input.valueAsNumber - 1];
    fill(numbers, inFull(_("Rows in the table"), figures), inFull(_("Tokens of training text"), text.figures));
    report.say(full
      ? _("Rows: {rows}. At best, {tokens} tokens could fill all of them.", { rows: words, tokens: text.words })
      : _("Rows: {rows}. At best, {tokens} tokens could fill {share} of them.", { rows: words, tokens: text.words, share: filled }));
  }

  show();
  return [controls(vocabulary, context), numbers, report];
});
