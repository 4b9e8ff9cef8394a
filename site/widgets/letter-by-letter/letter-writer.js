// Writing from the transition table, a letter at a time or at full speed.
Dicebook.widget("letter-writer", (table) => {
  const { el, fill, word, button, controls, status, bars, below, cutOff, percent, _, ngettext, phrase } = Dicebook;
  const PAUSE = 1200, BURST = 300, SHOWN = 6;
  const rows = new Map(table.map((row) => [row.letter, row]));
  const page = el("p", { class: "written" }), chances = el("div");
  const report = status();
  const slowly = button(_("Slow motion"), () => (timer ? stop() : start()));
  let written, timer;

  function drawBead() {
    // A fresh line begins as a word does, after a space.
    const row = rows.get(written.at(-1)) ?? rows.get(" ") ?? table[0];
    const bead = below(row.total) + 1, place = row.last.findIndex((last) => bead <= last);
    written.push(row.followers[place]);
    return { row, bead, place };
  }

  function step() {
    const { row, bead, place } = drawBead();
    const places = [...row.followers.keys()].filter((n) => n < SHOWN - (place >= SHOWN) || n === place);
    fill(page, written.length > BURST && "… ", written.slice(-BURST, -1).join(""), el("mark", {}, written.at(-1)));
    fill(chances, bars(places.map((n) =>
      ({ label: word(row.followers[n]), value: row.counts[n], text: percent(row.counts[n] / row.total), chosen: n === place })), row.total));
    report.say(phrase("From the box for {last}, bead {bead} of {beads} says {next}.",
      { last: word(row.letter), bead, beads: row.total, next: word(row.followers[place]) }));
  }

  function start() {
    timer = setInterval(step, PAUSE);
    slowly.setAttribute("aria-pressed", "true");
    step();
  }

  function stop() {
    timer = clearInterval(timer);
    slowly.setAttribute("aria-pressed", "false");
  }

  function clear() {
    stop();
    written = [];
    fill(page);
    fill(chances);
    report.say(phrase("The first letter will come from the box for {space}.", { space: word(" ") }));
  }

  function burst() {
    clear();
    for (let n = 0; n < BURST; n++) drawBead();
    fill(page, cutOff(written.join("")));
    report.say(ngettext("{count} letter, drawn in just the same way.", "{count} letters, drawn in just the same way.", BURST));
  }

  clear();
  return [controls(button(_("One letter"), () => (stop(), step()), true), slowly, button(_("Full speed"), burst), button(_("Clear"), clear)), page, report, chances];
});
