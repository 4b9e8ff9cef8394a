// Rate Model 3's sentences by hand, or let a rater do it, and watch its beads.
Dicebook.widget("applause", ({ boxes: start, keep, rewards, fan, long, limit, step, sample }, remember) => {
  const { el, fill, word, visible, spell, cutOff, button, controls, select, status, bars, below, percent, plural } = Dicebook;
  const raters = [
    { name: "The fan", rule: ["Applauds ", word(fan.word), ` in at most ${fan.longest} tokens.`], likes: (tokens) => tokens.includes(fan.word) && tokens.length <= fan.longest },
    { name: "The token counter", rule: `Applauds ${long} tokens or more.`, likes: (tokens) => tokens.length >= long },
    { name: "A coin", rule: "Applauds half of the time, whatever is written.", likes: () => Math.random() < 0.5 },
  ];
  const UNTRAINED = "The boxes hold only what was counted from the text.";
  let boxes, rounds, waiting, history, commonest;

  const total = (box) => [...box.values()].reduce((sum, count) => sum + count);

  function bead(box) {
    let place = below(total(box));
    for (const [token, count] of box) if ((place -= count) < 0) return token;
  }

  function write() {
    const tokens = [];
    for (let last = "<start>"; boxes.has(last) && tokens.length < limit; ) tokens.push((last = bead(boxes.get(last))));
    return tokens;
  }

  function rate(tokens, applauded) {
    rounds += 1;
    return tokens.map((token, n) => {
      const box = boxes.get(n ? tokens[n - 1] : "<start>"), before = box.get(token);
      box.set(token, Math.max(before + (applauded ? rewards.applause : rewards.silence), keep));
      return { token, before, after: box.get(token) };
    });
  }

  const report = status();
  const changes = el("div", { class: "applause-changes" }), rule = el("p"), measured = el("div"), opened = el("div", { class: "applause-box" });
  const rater = select("Rater", raters.map(({ name }) => name), show);
  const lid = select("Open the box for", start.map(([token]) => visible(token)), show);
  const verdicts = [button("Applaud", () => judge(true)), button("Stay silent", () => judge(false))];
  const quoted = (tokens) => el("bdi", { class: "sentence" }, cutOff(spell(tokens), !boxes.has(tokens.at(-1))));

  function show() {
    for (const each of verdicts) each.setAttribute("aria-disabled", !waiting);
    fill(rule, raters[rater.input.selectedIndex].rule);
    const box = boxes.get(start[lid.input.selectedIndex][0]);
    fill(opened, bars([...box].map(([token, value]) => ({ label: word(token), value, text: `${value} (${percent(value / total(box), 0)})` })), total(box)));
  }

  /** Write a sample with no rating, and show how varied it is. */
  function measure() {
    const seen = new Map();
    for (let n = 0; n < sample; n++) {
      const tokens = write(), key = JSON.stringify(tokens);
      seen.set(key, { tokens, times: (seen.get(key)?.times ?? 0) + 1 });
    }
    history.push({ label: `Round ${rounds}`, value: seen.size, text: String(seen.size) });
    commonest = [...seen.values()].sort((one, other) => other.times - one.times).slice(0, 3);
    showSample();
    return seen.size;
  }

  function showSample() {
    fill(measured, el("p", {}, `Different sentences in a sample of ${sample}:`), bars([history[0], ...history.slice(1).slice(-6)], sample),
      el("p", {}, "Commonest in the latest sample:"), el("ul", {}, commonest.map(({ tokens, times }) => el("li", {}, quoted(tokens), ` × ${times}`))));
  }

  function offer(...news) {
    waiting = write();
    show();
    report.say(news, "It writes: ", quoted(waiting));
  }

  function judge(applauded) {
    if (!waiting) return report.say("Press “Write a sentence” first.");
    fill(changes, "Just rated:", rate(waiting, applauded).map(({ token, before, after }) => el("span", {}, word(token), el("small", {}, `${before} → ${after}`))));
    if (rounds % 5 === 0) measure();
    offer(`Round ${rounds}: ${applauded ? "applause" : "silence"}. `);
  }

  function run() {
    let claps = 0;
    for (let n = 0; n < step; n++) {
      const tokens = write(), applauded = raters[rater.input.selectedIndex].likes(tokens);
      rate(tokens, applauded);
      claps += applauded;
    }
    const variety = measure();
    rest(`${claps} of ${step} applauded. After ${rounds} rounds, a sample of ${sample} has ${plural(variety, "different sentence")}.`);
  }

  function rest(news) {
    waiting = null;
    fill(changes);
    show();
    report.say(news);
  }

  function reset() {
    [boxes, rounds, history] = [new Map(start.map(([token, beads]) => [token, new Map(beads)])), 0, []];
    measure();
    rest(UNTRAINED);
  }

  function restore(saved) {
    boxes = new Map(saved.boxes.map(([token, beads]) => [token, new Map(beads)]));
    ({ rounds, history, commonest } = saved);
    showSample();
    rest([UNTRAINED, "The boxes have learnt from one round."][rounds] ?? `The boxes have learnt from ${rounds} rounds.`);
  }

  reset();
  remember({ save: () => ({ boxes: [...boxes].map(([token, beads]) => [token, [...beads]]), rounds, history, commonest }), restore });
  return [
    controls(button("Write a sentence", () => offer(), true), verdicts), report, changes,
    controls(rater, button(`Run ${step} rounds`, run, true), button("Start afresh", reset)), rule, measured, controls(lid), opened,
  ];
});
