// One row of a trained table of dials, step by step, beside the counted shares.
Dicebook.widget("dial-table", ({ steps, losses, counted, boxes }) => {
  const { el, fill, visible, word, controls, select, slider, status, bars, decimal, percent, plural } = Dicebook;
  const chart = el("div");
  const report = status();
  const box = select("After", boxes.map((each) => visible(each.word)), show);
  const time = slider("Steps", { min: 0, max: steps.length - 1, value: 0, show: (n) => decimal(steps[n], 0) }, show);

  function show() {
    const now = time.input.valueAsNumber;
    const { rows } = boxes[box.input.selectedIndex];
    fill(chart, bars(rows.map((row) => ({
      label: row.token ? word(row.token) : "the rest",
      value: row.trained[now],
      text: `${percent(row.trained[now])} (${percent(row.counted)})`,
    })), Math.max(...rows.flatMap((row) => row.trained))));
    report.say(`After ${plural(steps[now], "step")}, `, word(rows[0].token),
      ` has ${percent(rows[0].trained[now])}. The whole table’s loss is ${decimal(losses[now], 3)}, and counting gives ${decimal(counted, 3)}.`);
  }

  show();
  return [controls(box, time), chart, report];
});
