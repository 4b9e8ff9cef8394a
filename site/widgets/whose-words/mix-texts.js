// Add a second text's beads to a model's boxes, and write with the mixture.
Dicebook.widget("mix-texts", ({ base, extras, repeats, start, stops, limit }) => {
  const { el, fill, word, button, controls, select, slider, status, bars, below, spell, cutOff, percent, visible, _, ngettext } = Dicebook;
  const [old, ...added] = [base, ...extras].map(({ boxes }) => new Map(boxes));
  const written = el("span", { class: "written mixed-sentence", dir: "auto" });
  const openings = el("div");
  const report = status();
  const source = select(_("Second text"), extras.map(({ title }) => title), roll);
  const show = (place) => ngettext("{count} time", "{count} times", repeats[place]);
  const amount = slider(_("Count it"), { min: 0, max: repeats.length - 1, value: repeats.indexOf(10), show }, roll);

  const total = (rows) => rows.reduce((sum, { beads }) => sum + beads, 0);

  function boxFor(token) {
    const rows = (boxes, times, fresh) => (boxes.get(token) ?? []).map(([next, count]) => ({ next, beads: count * times, fresh }));
    return [...rows(old, 1, false), ...rows(added[source.input.selectedIndex], repeats[amount.input.valueAsNumber], true)];
  }

  function drawFrom(rows) {
    let bead = below(total(rows));
    return rows.find(({ beads }) => (bead -= beads) < 0);
  }

  function showOpenings(rows) {
    const beads = new Map();
    for (const row of rows) beads.set(row.next, (beads.get(row.next) ?? 0) + row.beads);
    const likeliest = [...beads].sort((a, b) => b[1] - a[1]).slice(0, 6);
    fill(openings, el("p", {}, _("The likeliest first words:")),
      bars(likeliest.map(([token, value]) => ({ label: word(token), value, text: percent(value / total(rows)) }))));
  }

  function roll() {
    const first = boxFor(start), drawn = [drawFrom(first)];
    while (drawn.length < limit && !stops.includes(drawn.at(-1).next)) drawn.push(drawFrom(boxFor(drawn.at(-1).next)));
    const shown = drawn.filter(({ next }) => spell([next]));
    fill(written, shown.map(({ next, fresh }) => [el(fresh ? "u" : "span", {}, next), " "]), cutOff("", stops.includes(drawn.at(-1).next)).trim());
    const share = total(first.filter(({ fresh }) => fresh)) / total(first);
    const part = shown.filter(({ fresh }) => fresh).length;
    report.say(written,
      ngettext("Underlined, from the second text: {part} of {count} token.", "Underlined, from the second text: {part} of {count} tokens.", shown.length, { part }), " ",
      _("That text has {share} of the beads at {start}.", { share: percent(share, 0), start: visible(start) }));
    showOpenings(first);
  }

  roll();
  return [controls(source, amount, button(_("Write a sentence"), roll, true)), report, openings];
});
