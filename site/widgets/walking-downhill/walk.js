// Gradient descent with one dial, at a step size of the reader's choosing.
Dicebook.widget("walk", ({ share, start, sizes, labels, first, outline }) => {
  const { el, fill, button, controls, select, status, decimal, _, ngettext } = Dicebook;
  const FLAT = 0.005;
  const picture = el("div");
  const report = status();
  const size = select(_("Step size"), labels, reset, sizes.indexOf(first));
  let path;

  const slope = (dial) => 1 / (1 + Math.exp(-dial)) - share;
  const loss = (dial) => share * Math.log1p(Math.exp(-dial)) + (1 - share) * Math.log1p(Math.exp(dial));

  const [left, right] = [outline[0][0], outline.at(-1)[0]];
  const top = Math.max(...outline.map(([, height]) => height));
  const across = (dial) => 8 + (284 * (dial - left)) / (right - left);
  const up = (height) => 130 - (122 * height) / top;
  const points = (pairs) => pairs.map(([dial, height]) => `${across(dial)},${up(height)}`).join(" ");
  const ticks = outline.map(([dial]) => dial).filter((dial) => dial % 2 === 0);

  function show() {
    const trail = path.slice(-30).map((dial) => [dial, loss(dial)]);
    const dot = ([dial, height], n) =>
      el("circle", { cx: across(dial), cy: up(height), ...(n === trail.length - 1 ? { class: "walker", r: 4.5 } : { r: 2 }) });
    fill(picture, el("svg", { viewBox: "0 0 300 158", class: "valley", "aria-hidden": "true" },
      el("line", { x1: 0, x2: 300, y1: up(0), y2: up(0) }),
      el("polyline", { class: "ground", points: points(outline) }), el("polyline", { class: "trail", points: points(trail) }), trail.map(dot),
      ticks.map((dial) => el("text", { x: across(dial), y: 142 }, decimal(dial, 0))),
      el("text", { x: 150, y: 155 }, _("Setting of the dial")), el("text", { x: 150, y: 12 }, _("Height shows the loss"))));
    const [dial, before = dial] = path.slice(-2).reverse();
    const remark = dial < left || dial > right ? _("You have leapt out of the picture.")
      : Math.abs(slope(dial)) < FLAT ? _("The ground is almost flat: this is the bottom.")
      : loss(dial) > loss(before) ? _("That step made the loss worse.") : "";
    const readings = { dial: decimal(dial, 2), loss: decimal(loss(dial), 3), gradient: decimal(slope(dial), 2) };
    report.say(
      ngettext("After {count} step: dial {dial}, loss {loss}, gradient {gradient}.", "After {count} steps: dial {dial}, loss {loss}, gradient {gradient}.", path.length - 1, readings),
      remark && [" ", remark]);
  }

  function walk(steps) {
    for (let n = 0; n < steps; n++) path.push(path.at(-1) - sizes[size.input.selectedIndex] * slope(path.at(-1)));
    show();
  }

  function reset() {
    path = [start];
    show();
  }

  reset();
  return [
    controls(size, button(_("Take a step"), () => walk(1), true), button(_("Take 10 steps"), () => walk(10)), button(_("Start again"), reset)),
    picture, report,
  ];
});
