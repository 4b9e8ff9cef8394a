// Shannon's guessing game. Each letter of a line comes with the guesses the model needs.
Dicebook.widget("guess-the-letter", ({ alphabet, lines }) => {
  const { el, fill, visible, word, button, controls, status } = Dicebook;
  const shown = el("div", { class: "guessed-line" }), report = status();
  const keys = new Map(alphabet.map((letter) => [letter, button(letter === " " ? "space" : letter, () => guess(letter))]));
  const guesses = (count) => `${count} ${count === 1 ? "guess" : "guesses"}`;
  const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
  const tried = new Set();
  let turn = -1, line, yours;

  function draw() {
    const column = (letter, you, model) => el("span", {}, el("b", {}, letter), el("span", {}, String(you)), el("span", {}, String(model)));
    fill(shown, column("Line", "You", "Model"), yours.map((count, n) => column(visible(line[n][0]), count, line[n][1])),
      yours.length < line.length && column("?", "", ""));
    // A disabled button would drop the keyboard's focus.
    for (const [letter, key] of keys) key.setAttribute("aria-disabled", String(tried.has(letter) || yours.length === line.length));
  }

  function guess(letter) {
    if (yours.length === line.length) return;
    if (tried.has(letter)) return report.say("You have already tried ", word(letter), ".");
    const [wanted, model] = line[yours.length];
    tried.add(letter);
    if (letter === wanted) {
      yours.push(tried.size);
      tried.clear();
      const sofar = line.slice(0, yours.length), ending = yours.length === line.length ? "That is the whole line" : "So far";
      report.say("Yes, ", word(letter), `. You took ${guesses(yours.at(-1))} and the model took ${model}. `,
        `${ending}: “${sofar.map(([each]) => each).join("")}”. You ${total(yours)}, model ${total(sofar.map(([, count]) => count))}.`);
    } else report.say("Not ", word(letter), `. That makes ${guesses(tried.size)} for this letter.`);
    draw();
  }

  function next() {
    turn = (turn + 1) % lines.length;
    [line, yours] = [lines[turn], []];
    tried.clear();
    report.say(`Line ${turn + 1} of ${lines.length} has ${line.length} letters, counting spaces. Guess the first.`);
    draw();
  }

  const keyboard = el("div", { class: "letter-keys", role: "group", "aria-label": "Your guess", tabindex: -1 }, [...keys.values()]);
  const another = button("Another line", () => (next(), keyboard.focus()));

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
