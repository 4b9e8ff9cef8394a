// The exact chances of each total, beside real throws.
Dicebook.widget("added-dice", ({ dice, sets }) => {
  const { el, fill, select, button, controls, status, throwDie, percent, whole, _, ngettext } = Dicebook;
  const chosen = ["d6", "d6", null];
  const chart = el("div");
  const report = status();
  let tally, thrown;

  const inPlay = () => chosen.filter(Boolean).sort((a, b) => dice.indexOf(a) - dice.indexOf(b));

  function draw() {
    const { lowest, ways } = sets[inPlay().join("+")];
    const readings = ways.reduce((a, b) => a + b);
    const exact = ways.map((count) => count / readings);
    const real = ways.map((count, n) => (thrown ? (tally.get(lowest + n) ?? 0) / thrown : 0));
    const scale = 100 / Math.max(...exact, ...real);
    const width = 300 / ways.length;
    const bar = (share, n, look, inset) =>
      el("rect", { class: look, x: (n + inset) * width, y: 102 - share * scale, width: width * (1 - 2 * inset), height: share * scale });
    const most = Math.max(...ways), least = Math.min(...ways);
    const label = (n, anchor, x) => el("text", { x, y: 116, "text-anchor": anchor }, whole(lowest + n));
    fill(chart, el("svg", { viewBox: "0 0 300 120", class: "totals", "aria-hidden": "true" },
      real.map((share, n) => bar(share, n, "real", 0.2)), exact.map((share, n) => bar(share, n, "exact", 0.04)),
      label(0, "start", 0), label(ways.length - 1, "end", 300)));
    const top = ways.indexOf(most);
    const exactly = most === least
      ? _("Every total has a chance of {chance}.", { chance: percent(exact[0], 2) })
      : _("A total of {commonest} has a chance of {most}, and {rarest} has {least}.",
        { commonest: lowest + top, most: percent(exact[top], 2), rarest: lowest, least: percent(exact[0], 2) });
    const really = ngettext("In {count} throw, {total} came up {share} of the time.", "In {count} throws, {total} came up {share} of the time.",
      thrown, { total: lowest + top, share: percent(real[top], 2) });
    // Translators: how many different totals the dice can make.
    report.say(ngettext("{count} total.", "{count} totals.", ways.length), " ", exactly, thrown > 0 && [" ", really]);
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

  const pickers = [_("First die"), _("Second die"), _("Third die")].map((name, n) => {
    const kinds = n ? [null, ...dice] : dice;
    const changed = (place) => ((chosen[n] = kinds[place]), reset());
    return select(name, kinds.map((kind) => kind ?? _("none")), changed, kinds.indexOf(chosen[n]));
  });
  const thrower = (times, main) => button(ngettext("Throw {count} time", "Throw {count} times", times), () => roll(times), main);
  reset();
  return [
    controls(pickers), chart, report,
    controls(thrower(10, true), thrower(1000), button(_("Start again"), reset)),
  ];
});
