// Rate Model 3's sentences by hand, or let a rater do it, and watch its beads.
Dicebook.widget("applause", ({ boxes: start, keep, rewards, fan, long, limit, step, sample }, remember) => {
  const { el, fill, word, visible, spell, cutOff, button, controls, select, status, bars, below, percent, whole, _, ngettext, nphrase, phrase } = Dicebook;
  const raters = [
    {
      // Translators: the rater who loves one word.
      name: _("The fan"),
      rule: nphrase("Applauds {word} in at most {count} token.", "Applauds {word} in at most {count} tokens.", fan.longest, { word: word(fan.word) }),
      likes: (tokens) => tokens.includes(fan.word) && tokens.length <= fan.longest,
    },
    { name: _("The token counter"), rule: ngettext("Applauds {count} token or more.", "Applauds {count} tokens or more.", long), likes: (tokens) => tokens.length >= long },
    { name: _("A coin"), rule: _("Applauds half of the time, whatever is written."), likes: () => Math.random() < 0.5 },
  ];
  const UNTRAINED = _("The boxes hold only what was counted from the text.");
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
  const rater = select(_("Rater"), raters.map(({ name }) => name), show);
  const lid = select(_("Open the box for"), start.map(([token]) => visible(token)), show);
  const verdicts = [button(_("Applaud"), () => judge(true)), button(_("Stay silent"), () => judge(false))];
  const quoted = (tokens) => el("bdi", { class: "sentence" }, cutOff(spell(tokens), !boxes.has(tokens.at(-1))));

  function show() {
    for (const each of verdicts) each.setAttribute("aria-disabled", !waiting);
    fill(rule, raters[rater.input.selectedIndex].rule);
    const box = boxes.get(start[lid.input.selectedIndex][0]);
    fill(opened, bars([...box].map(([token, value]) => ({ label: word(token), value, text: `${whole(value)} (${percent(value / total(box), 0)})` })), total(box)));
  }

  /** Write a sample with no rating, and show how varied it is. */
  function measure() {
    const seen = new Map();
    for (let n = 0; n < sample; n++) {
      const tokens = write(), key = JSON.stringify(tokens);
      seen.set(key, { tokens, times: (seen.get(key)?.times ?? 0) + 1 });
    }
    history.push({ label: _("Round {number}", { number: rounds }), value: seen.size, text: whole(seen.size) });
    commonest = [...seen.values()].sort((one, other) => other.times - one.times).slice(0, 3);
    showSample();
    return seen.size;
  }

  function showSample() {
    fill(measured, el("p", {}, _("Different sentences in a sample of {size}:", { size: sample })), bars([history[0], ...history.slice(1).slice(-6)], sample),
      el("p", {}, _("Commonest in the latest sample:")), el("ul", {}, commonest.map(({ tokens, times }) => el("li", {}, quoted(tokens), ` × ${times}`))));
  }

  function offer(...news) {
    waiting = write();
    show();
    report.say(news, phrase("It writes: {sentence}", { sentence: quoted(waiting) }));
  }

  function judge(applauded) {
    if (!waiting) return report.say(_("Press “Write a sentence” first."));
    fill(changes, _("Just rated:"), rate(waiting, applauded).map(({ token, before, after }) => el("span", {}, word(token), el("small", {}, `${whole(before)} → ${whole(after)}`))));
    if (rounds % 5 === 0) measure();
    offer(applauded ? _("Round {number}: applause.", { number: rounds }) : _("Round {number}: silence.", { number: rounds }), " ");
  }

  function run() {
    let claps = 0;
    for (let n = 0; n < step; n++) {
      const tokens = write(), applauded = raters[rater.input.selectedIndex].likes(tokens);
      rate(tokens, applauded);
      claps += applauded;
    }
    const variety = measure();
    rest([_("{part} of {total} applauded.", { part: claps, total: step }), " ",
      ngettext("After {rounds} rounds, a sample of {size} has {count} different sentence.",
        "After {rounds} rounds, a sample of {size} has {count} different sentences.", variety, { rounds, size: sample })]);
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
    rest(rounds ? ngettext("The boxes have learnt from one round.", "The boxes have learnt from {count} rounds.", rounds) : UNTRAINED);
  }

  reset();
  remember({ save: () => ({ boxes: [...boxes].map(([token, beads]) => [token, [...beads]]), rounds, history, commonest }), restore });
  return [
    controls(button(_("Write a sentence"), () => offer(), true), verdicts), report, changes,
    controls(rater, button(ngettext("Run {count} round", "Run {count} rounds", step), run, true), button(_("Start afresh"), reset)), rule, measured, controls(lid), opened,
  ];
});
