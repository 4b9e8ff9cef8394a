// Drag through a recorded training run.
Dicebook.widget("training-run", (runs) => {
  const { el, fill, select, slider, button, controls, status, decimal, whole, cutOff, _ } = Dicebook;
  const chart = el("div"), note = el("p"), written = el("p", { class: "run-sample", dir: "auto" });
  const report = status();
  let run = runs[0];

  const measured = (place) => run.steps[place];
  const moment = slider(_("Step"), { min: 0, max: run.steps.length - 1, value: 0, show: (place) => whole(measured(place)[0]) }, show);

  function draw([step, ...losses]) {
    const last = run.steps.at(-1)[0];
    const top = Math.max(run.blind, ...run.steps.flatMap((each) => each.slice(1))) || 1;
    const x = (at) => 22 + (272 * at) / (last || 1), y = (loss) => 122 - (112 * loss) / top;
    const curve = (column, look) => el("polyline", { class: look, points: run.steps.map((each) => `${x(each[0])},${y(each[column])}`).join(" ") });
    const label = (text, left, down, anchor) => el("text", { x: left, y: down, "text-anchor": anchor }, text);
    fill(chart, el("svg", { viewBox: "0 0 300 138", class: "run-chart", "aria-hidden": "true" },
      el("path", { d: `M22 6V122H294M${x(step)} 6V122` }), curve(1, "training"), curve(2, "held-out"),
      losses.map((loss) => el("circle", { cx: x(step), cy: y(loss), r: 2.5 })),
      Array.from({ length: Math.floor(top) + 1 }, (unused, loss) => label(whole(loss), 16, y(loss) + 3, "end")),
      label("0", 22, 134, "middle"), label(_("solid: training; dashed: held-out"), 150, 134, "middle"), label(whole(last), 298, 134, "end")));
  }

  function show(place) {
    moment.set(place);
    const [step, training, heldOut] = measured(moment.input.valueAsNumber);
    const [at, text] = run.samples.findLast(([sampled]) => sampled <= step) ?? run.samples[0];
    draw([step, training, heldOut]);
    report.say(_("Step {step}. Training loss {training}, held-out loss {held_out}.", { step, training: decimal(training, 2), held_out: decimal(heldOut, 2) }));
    fill(note, _("Its try at step {step}:", { step: at }));
    fill(written, el("b", {}, run.prompt), cutOff(text));
  }

  function nextTry() {
    const [now] = measured(moment.input.valueAsNumber);
    const [next] = run.samples.find(([sampled]) => sampled > now) ?? run.samples[0];
    show(run.steps.findIndex(([step]) => step === next));
  }

  function choose(place) {
    run = runs[place];
    moment.upTo(run.steps.length - 1);
    show(0);
  }

  show(0);
  return [controls(select(_("Text"), runs.map(({ title }) => title), choose)), chart, controls(button(_("Next try"), nextTry, true), moment), report, note, written];
});
