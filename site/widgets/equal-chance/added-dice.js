// The exact chances of each total, beside real throws.
Dicebook.widget("added-dice", ({ dice, sets }) => {
  const { el, fill, select, button, controls, status, throwDie, percent, plural } = Dicebook;
  const chosen = ["d6", "d6", null];
  const chart = el("div");
  const report = status();
  let tally, thrown;

  const inPlay = () => chosen.filter(Boolean).sort((a, b) => dice.indexOf(a) - dice.indexOf(b));

  function draw() {
    const { lowest, ways } = sets[inPlay().join("+")];
    const readings = ways.reduce((a, b) => a + b);
    const exact = ways.map((count) => count / readings);
    const real = ways.map((_, n) => (thrown ? (tally.get(lowest + n) ?? 0) / thrown : 0));
    const scale = 100 / Math.max(...exact, ...real);
    const width = 300 / ways.length;
    const bar = (share, n, look, inset) =>
      el("rect", { class: look, x: (n + inset) * width, y: 102 - share * scale, width: width * (1 - 2 * inset), height: share * scale });
    const most = Math.max(...ways), least = Math.min(...ways);
    const label = (n, anchor, x) => el("text", { x, y: 116, "text-anchor": anchor }, String(lowest + n));
    fill(chart, el("svg", { viewBox: "0 0 300 120", class: "totals", "aria-hidden": "true" },
      real.map((share, n) => bar(share, n, "real", 0.2)), exact.map((share, n) => bar(share, n, "exact", 0.04)),
      label(0, "start", 0), label(ways.length - 1, "end", 300)));
    const top = ways.indexOf(most);
    const exactly = most === least
      ? `Every total has a chance of ${percent(exact[0], 2)}.`
      : `A total of ${lowest + top} has a chance of ${percent(exact[top], 2)}, and ${lowest} has ${percent(exact[0], 2)}.`;
    const really = thrown ? ` In ${plural(thrown, "throw")}, ${lowest + top} came up ${percent(real[top], 2)} of the time.` : "";
    report.say(`${plural(ways.length, "total")}. `, exactly, really);
  }

  function reset() {
    [tally, thrown] = [new Map(), 0];
    draw();
  }

  function roll(times) {
    for (let n = 0; n < times; n++) {
      const total = inPlay().reduce((sum, die) => sum + throwDie(die), 0);
      tally.set(total, (tally.get(total) ?? 0) + 1);
    }
    thrown += times;
    draw();
  }

  const pickers = ["First die", "Second die", "Third die"].map((name, n) => {
    const kinds = n ? [null, ...dice] : dice;
    const changed = (place) => ((chosen[n] = kinds[place]), reset());
    return select(name, kinds.map((kind) => kind ?? "none"), changed, kinds.indexOf(chosen[n]));
  });
  reset();
  return [
    controls(pickers), chart, report,
    controls(button("Throw 10 times", () => roll(10), true), button("Throw 1,000 times", () => roll(1000)), button("Start again", reset)),
  ];
});
