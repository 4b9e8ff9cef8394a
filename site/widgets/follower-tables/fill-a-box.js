// The reader finds a word's followers, and each one becomes a bead.
Dicebook.widget("fill-a-box", ({ lines, boxes }) => {
  const { el, fill, visible, word, select, controls, status, _, phrase, nphrase } = Dicebook;
  const text = el("div", { class: "pressable", dir: "auto" });
  const lid = el("p", { class: "lid" }), beads = el("p", { class: "beads" });
  const report = status();

  function start(place) {
    const { word: wanted, beads: all } = boxes[place];
    let found = 0;

    function press(button, line, n) {
      if (button.getAttribute("aria-pressed") === "true") return report.say(_("That one is already in the box."));
      const gaps = { token: word(line[n]), word: word(wanted) };
      if (line[n - 1] !== wanted) {
        if (line[n + 1] === wanted) return report.say(phrase("{token} comes before {word} here. Try another.", gaps));
        return report.say(phrase("{token} does not come straight after {word} here. Try another.", gaps));
      }
      button.setAttribute("aria-pressed", "true");
      beads.append(el("bdi", { class: "bead" }, visible(line[n])), " ");
      found += 1;
      if (found < all) report.say(nphrase("{token} goes in. {count} to go.", "{token} goes in. {count} to go.", all - found, gaps));
      else report.say(nphrase("{token} goes in. The box is full, with {count} bead.", "{token} goes in. The box is full, with {count} beads.", all, gaps));
    }

    const token = (line) => (each, n) =>
      el("button", { type: "button", "aria-pressed": "false", onclick: (event) => press(event.currentTarget, line, n) }, visible(each));
    fill(text, lines.filter((line) => line.includes(wanted)).map((line) => el("p", {}, line.map(token(line)))));
    fill(lid, visible(wanted));
    fill(beads);
    report.say(nphrase("There is {count} follower of {word} to find.", "There are {count} followers of {word} to find.", all, { word: word(wanted) }));
  }

  start(0);
  return [controls(select(_("Word"), boxes.map((box) => box.word), start)), text, report, el("div", { class: "bead-box" }, lid, beads)];
});
