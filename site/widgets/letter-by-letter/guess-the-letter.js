// Shannon's guessing game. Each letter of a line comes with the guesses the model needs.
Dicebook.widget("guess-the-letter", ({ alphabet, lines }) => {
  const { el, fill, visible, word, button, controls, status, whole, _, ngettext, phrase, nphrase } = Dicebook;
  const shown = el("div", { class: "guessed-line" }), report = status();
  // Translators: the space bar.
  const keys = new Map(alphabet.map((letter) => [letter, button(letter === " " ? _("space") : letter, () => guess(letter))]));
  const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
  const tried = new Set();
  let turn = -1, line, yours;

  function draw() {
    const column = (letter, you, model) => el("span", {}, el("b", {}, letter), el("span", {}, you), el("span", {}, model));
    fill(shown, column(_("Line"), _("You"), _("Model")), yours.map((count, n) => column(visible(line[n][0]), whole(count), whole(line[n][1]))),
      yours.length < line.length && column("?", "", ""));
    // A disabled button would drop the keyboard's focus.
    for (const [letter, key] of keys) key.setAttribute("aria-disabled", String(tried.has(letter) || yours.length === line.length));
  }

  function guess(letter) {
    if (yours.length === line.length) return;
    if (tried.has(letter)) return report.say(phrase("You have already tried {letter}.", { letter: word(letter) }));
    const [wanted, model] = line[yours.length];
    tried.add(letter);
    if (letter === wanted) {
      yours.push(tried.size);
      tried.clear();
      const sofar = line.slice(0, yours.length);
      const score = { line: sofar.map(([each]) => each).join(""), yours: total(yours), model: total(sofar.map(([, count]) => count)) };
      report.say(
        nphrase("Yes, {letter}. You took {count} guess and the model took {model}.", "Yes, {letter}. You took {count} guesses and the model took {model}.",
          yours.at(-1), { letter: word(letter), model }), " ",
        yours.length === line.length
          ? _("That is the whole line: “{line}”. You {yours}, model {model}.", score)
          : _("So far: “{line}”. You {yours}, model {model}.", score));
    } else {
      report.say(nphrase("Not {letter}. That makes {count} guess for this letter.", "Not {letter}. That makes {count} guesses for this letter.",
        tried.size, { letter: word(letter) }));
    }
    draw();
  }

  function next() {
    turn = (turn + 1) % lines.length;
    [line, yours] = [lines[turn], []];
    tried.clear();
    report.say(ngettext("Line {number} of {lines} has {count} letter, counting spaces. Guess the first.",
      "Line {number} of {lines} has {count} letters, counting spaces. Guess the first.", line.length, { number: turn + 1, lines: lines.length }));
    draw();
  }

  const keyboard = el("div", { class: "letter-keys", role: "group", "aria-label": _("Your guess"), tabindex: -1 }, [...keys.values()]);
  const another = button(_("Another line"), () => (next(), keyboard.focus()));

  // The space bar guesses a space, whichever letter has the focus. Enter presses that letter.
  function guessed(event) {
    const letter = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !keys.has(letter) || (letter === " " && event.target === another)) return null;
    event.preventDefault();
    return letter;
  }

  function typed(event) {
    const letter = guessed(event);
    if (!letter) return;
    keys.get(letter).focus();
    guess(letter);
  }

  next();
  // Some browsers press a button when the space bar comes up, so that is stopped too.
  return el("div", { tabindex: -1, onkeydown: typed, onkeyup: guessed }, keyboard, report, shown, controls(another));
});
