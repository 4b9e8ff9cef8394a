// One row of a trained table of dials, step by step, beside the counted shares.
Dicebook.widget("dial-table", ({ steps, losses, counted, boxes }) => {
  const { el, fill, visible, word, controls, select, slider, status, bars, decimal, percent, whole, _, nphrase } = Dicebook;
  const chart = el("div");
  const report = status();
  const box = select(_("After"), boxes.map((each) => visible(each.word)), show);
  const time = slider(_("Steps"), { min: 0, max: steps.length - 1, value: 0, show: (n) => whole(steps[n]) }, show);

  function show() {
    const now = time.input.valueAsNumber;
    const { rows } = boxes[box.input.selectedIndex];
    fill(chart, bars(rows.map((row) => ({
      label: row.token ? word(row.token) : _("the rest"),
      value: row.trained[now],
      text: `${percent(row.trained[now])} (${percent(row.counted)})`,
    })), Math.max(...rows.flatMap((row) => row.trained))));
    report.say(
      nphrase("After {count} step, {token} has {chance}.", "After {count} steps, {token} has {chance}.", steps[now], { token: word(rows[0].token), chance: percent(rows[0].trained[now]) }), " ",
      _("The whole table’s loss is {trained}, and counting gives {counted}.", { trained: decimal(losses[now], 3), counted: decimal(counted, 3) }));
  }

  show();
  return [controls(box, time), chart, report];
});
