// The dials on one table, or on whole texts with a prompt.
Dicebook.widget("sampling-dials", (data, remember) => {
  const { el, fill, word, box, spell, cutOff, worded, UNSPACED, button, controls, select, slider, status, bars } = Dicebook;
  const { _, ngettext, phrase, visible, whole, decimal, percent } = Dicebook;
  const START = "<start>", END = "<end>", MOST_BARS = 10, ALL = 11;
  const sum = (rows) => rows.reduce((total, row) => total + row.weight, 0);

  /** Each row's chance under the dials, in the order of model/dials.py. Rows that are cut get 0. */
  function reshape(rows, { temperature, topK, topP }) {
    const kept = rows.slice(0, temperature ? topK : 1)
      .map(({ count }) => ({ weight: (count / rows[0].count) ** (1 / (temperature || 1)) }));
    if (topP < 1) {
      const enough = topP * sum(kept) * (1 - 1e-12); // so that rounding cannot spoil an exact tie
      let running = 0;
      kept.length = 1 + kept.findIndex(({ weight }) => (running += weight) >= enough);
    }
    const total = sum(kept);
    return rows.map((row, n) => ({ ...row, chance: (kept[n]?.weight ?? 0) / total }));
  }

  function sample(rows) {
    let left = Math.random();
    return rows.find(({ chance }) => (left -= chance) < 0) ?? rows[0];
  }

  /** The data of playground.counted() in Python, ready to look things up in. */
  function model({ tokens, stops, tables, backoff, sentences, abbreviations }) {
    const numbers = new Map(tokens.map((token, n) => [token, n]));
    const key = (run) => run.map((token) => numbers.get(token) ?? "?").join(" ");
    const rows = (context) => tables[key(context)]?.split(" ").map((row) => {
      const [number, count] = row.split(":").map(Number);
      return { token: tokens[number], count };
    });
    const context = (written, length) => (length ? [...Array(length).fill(START), ...written].slice(-length) : []);

    const backOff = (written, length) => backoff[length].map((tried) => context(written, tried)).find(rows);

    function write(prompt, length, dials) {
      const written = [...prompt], turns = [];
      while (turns.length < data.limit && !stops.includes(written.at(-1))) {
        const used = backOff(written, length);
        written.push(sample(reshape(rows(used), dials)).token);
        turns.push({ token: written.at(-1), length: used.length });
      }
      const copied = sentences.includes(key(written.filter((token) => token !== END)));
      return { turns, copied, ended: stops.includes(written.at(-1)), text: spell(written) };
    }

    const vocabulary = tokens.filter((token) => token !== START && !stops.includes(token));
    const knows = (token) => numbers.has(token);

    /** A typed word among the model's tokens. One that it lacks is let in, to show what the model makes of it. */
    function lookUp(typed) {
      if (vocabulary.includes(typed)) return [typed];
      const characters = [...typed], wordlike = (character) => /[\p{L}\p{M}\p{N}]/u.test(character);
      const marks = (run) => run.filter((mark) => knows(mark) || data.closing.includes(mark));
      const first = characters.findIndex(wordlike), last = characters.findLastIndex(wordlike);
      if (first < 0) return marks(characters);
      const inner = characters.slice(first, last + 1), bare = inner.join("");
      const after = characters.slice(last + (abbreviations.includes(bare) && characters[last + 1] === "." ? 2 : 1));
      const words = UNSPACED.test(bare) ? inner.flatMap((each) => (wordlike(each) ? each : marks([each]))) : [bare];
      return [...marks(characters.slice(0, first)), ...words, ...marks(after)];
    }

    return { rows, context, backOff, write, vocabulary, knows, lookUp };
  }

  function dialPanel(changed) {
    // Translators: a dial that is not in use.
    const off = _("off");
    const sliders = [
      slider(_("Temperature"), { min: 0, max: 4, step: 0.1, value: 1, show: (heat) => decimal(heat, Number.isInteger(heat) ? 0 : 1) }, changed),
      slider(_("Top-k"), { min: 1, max: ALL, value: ALL, show: (k) => (k === ALL ? off : whole(k)) }, changed),
      slider(_("Top-p"), { min: 5, max: 100, step: 5, value: 100, show: (p) => (p === 100 ? off : percent(p / 100, 0)) }, changed),
    ];
    function read() {
      const [temperature, k, p] = sliders.map((each) => each.input.valueAsNumber);
      return { temperature, topK: k === ALL ? Infinity : k, topP: p / 100 };
    }
    return { sliders, read };
  }

  const PLAIN = { temperature: 1, topK: Infinity, topP: 1 };
  // Translators: in place of a chance too small to print.
  const chanceText = (chance) => (chance ? (chance < 0.0005 ? _("tiny") : percent(chance)) : _("cut"));

  function chances(title, rows, most) {
    const shown = rows.slice(0, MOST_BARS).map(({ token, chance }) => ({ label: word(token), value: chance, text: chanceText(chance) }));
    const more = rows.length - shown.length;
    const hidden = ngettext("{count} more row not shown.", "{count} more rows not shown.", more);
    return el("div", { class: "dial-chances" }, el("b", {}, title), bars(shown, most), more > 0 && el("p", {}, hidden));
  }

  function oneTable() {
    const text = model(data.text);
    const charts = el("div", { class: "dial-charts" }), lines = el("div", { role: "status" });
    const report = status(), dials = dialPanel(show);
    const picker = select(_("Followers of"), data.words, show);

    function show() {
      const rows = text.rows([data.words[picker.input.selectedIndex]]);
      const [before, after] = [PLAIN, dials.read()].map((each) => reshape(rows, each));
      const kept = after.filter((row) => row.chance).length;
      // Translators: Before and After head the chances without the dials and with them.
      fill(charts, chances(_("Before"), before, 1), chances(_("After"), after, 1));
      fill(lines);
      const [was, now] = [before, after].map(([top]) => percent(top.chance));
      const gaps = { token: word(rows[0].token), was, now };
      report.say(was === now ? phrase("The top row, {token}, stays at {was}.", gaps) : phrase("The top row, {token}, goes from {was} to {now}.", gaps),
        " ", _("Rows in play: {kept} of {rows}.", { kept, rows: rows.length }));
    }

    function writeFive() {
      const five = Array.from({ length: 5 }, () => text.write([], 1, dials.read()));
      fill(lines, five.map((each) => el("p", { class: "written", dir: "auto" }, cutOff(each.text, each.ended))));
    }

    show();
    return [controls(picker), el("div", { class: "dial-panel" }, dials.sliders), report, charts,
      controls(button(_("Write five sentences"), writeFive, true)), lines];
  }

  function everyDial() {
    const texts = data.texts.map(model);
    let prompt = data.prompts[0];
    const shown = el("p", { class: "strip dial-prompt", dir: "auto" }), next = el("div"), result = el("div", { role: "status" });
    const known = el("datalist", { id: "dial-vocabulary" });
    const entry = el("input", { type: "text", list: known.id, size: 18, autocapitalize: "none" });
    const backoff = el("input", { type: "checkbox", onchange: show });
    const report = status(), dials = dialPanel(show);
    const source = select(_("Training text"), data.texts.map((each) => each.title), () => (offerWords(), show()));
    const memory = slider(_("Context length"), { min: 1, max: data.longest, value: 2 }, show);
    const ready = select(_("Ready-made prompt"), [...data.prompts.map((each) => spell(each)), _("(your own)")], (place) => setPrompt(data.prompts[place] ?? []));
    const text = () => texts[source.input.selectedIndex];
    const length = () => memory.input.valueAsNumber;
    const offerWords = () => fill(known, text().vocabulary.map((value) => el("option", { value })));

    /** The sentences are those of kit/prompts.py, already translated. */
    function noTable(context, shorter) {
      const token = context.findLast((each) => !text().knows(each));
      const why = (token ? "unknown" : "unseen") + (context.includes(START) ? "_opening" : "");
      const says = (name, tokens) => worded(data.wording[name], { context: spell(tokens), token });
      return [says(why, context), " ", says(shorter.length ? "shorter_table" : "frequencies", shorter)];
    }

    function hasTable(context) {
      if (!prompt.length) return _("With no prompt, the model begins at {start}.", { start: visible(START) });
      if (context.includes(START)) return _("The model has a table for “{context}” at the start.", { context: spell(context) });
      return _("The model has a table for “{context}”.", { context: spell(context) });
    }

    /** Says what the model has to go on, and returns whether it can write. */
    function show() {
      const context = text().context(prompt, length()), used = text().backOff(prompt, length());
      const missing = used.length < context.length, stuck = missing && !backoff.checked;
      const boxes = prompt.map((token, n) => [box(token, !stuck && n >= prompt.length - used.length ? "marked" : ""), " "]);
      fill(shown, el("b", {}, _("Prompt:")), " ", prompt.length ? boxes : _("none"));
      fill(next, !stuck && chances(_("Chances for the first new token"), reshape(text().rows(used), dials.read()), 1));
      fill(result);
      if (missing) report.say(noTable(context, used), stuck && [" ", _("Tick “Back off” to do that, or change the prompt.")]);
      else report.say(hasTable(context));
      return !stuck;
    }

    function setPrompt(tokens) {
      prompt = tokens;
      const place = data.prompts.findIndex((each) => JSON.stringify(each) === JSON.stringify(tokens));
      ready.input.selectedIndex = place < 0 ? data.prompts.length : place;
      show();
    }

    /** Move what has been typed into the prompt, and return a remark if some of it could not stay there. */
    function takeTyped() {
      const typed = entry.value.normalize("NFC").toLocaleLowerCase(document.documentElement.lang).replaceAll("’", "'").trim();
      if (!typed) return null;
      const added = typed.split(/\s+|(?<=[,;!?—])(?=\p{L})/u).flatMap(text().lookUp), tokens = [...prompt, ...added];
      if (!added.length) return _("There is no word in what you typed, so the prompt has not changed.");
      const closed = tokens.findLastIndex((token) => data.closing.includes(token)) + 1;
      entry.value = "";
      setPrompt(tokens.slice(closed));
      return closed ? _("A closing mark ends a sentence, so the model forgets everything up to it.") : null;
    }

    const remarkOn = (remark) => remark && report.prepend(remark, " ");

    function add(event) {
      event.preventDefault();
      const remark = takeTyped();
      show();
      remarkOn(remark);
    }

    function carryOn() {
      const remark = takeTyped(), able = show();
      remarkOn(remark);
      if (!able) return fill(result, el("p", {}, _("With no table, there is nothing to throw for.")));
      const { turns, copied, ended } = text().write(prompt, length(), dials.read());
      const backedOff = turns.filter((turn) => turn.length < length()).length;
      const added = cutOff(spell(turns.map((turn) => turn.token)), ended);
      const verdict = copied ? _("That whole sentence is in the training text.") : _("That sentence is not in the training text.");
      fill(result, el("p", { class: "written", dir: "auto" }, prompt.length > 0 && [el("b", {}, spell(prompt)), " "], added),
        el("p", {}, ended ? verdict : ngettext("Stopped after {count} token.", "Stopped after {count} tokens.", turns.length),
          backedOff > 0 && [" ", ngettext("It backed off on {count} turn.", "It backed off on {count} turns.", backedOff)]));
    }

    offerWords();
    show();
    remember({ save: () => prompt, restore: setPrompt });
    return [
      controls(source), el("div", { class: "dial-panel" }, memory, dials.sliders), controls(el("label", {}, backoff, _("Back off")), ready),
      el("form", { class: "controls", onsubmit: add }, el("label", {}, _("Next words"), entry), known, el("button", {}, _("Add")),
        button(_("Remove last"), () => setPrompt(prompt.slice(0, -1))), button(_("Clear"), () => setPrompt([]))),
      shown, report, controls(button(_("Continue"), carryOn, true)), result, next,
    ];
  }

  return data.mode === "table" ? oneTable() : everyDial();
});
