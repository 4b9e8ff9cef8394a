// The reader finds a word's followers, and each one becomes a bead.
Dicebook.widget("fill-a-box", ({ lines, boxes }) => {
  const { el, fill, visible, word, select, controls, status, plural } = Dicebook;
  const text = el("div", { class: "pressable", dir: "auto" });
  const lid = el("p", { class: "lid" }), beads = el("p", { class: "beads" });
  const report = status();

  function start(place) {
    const { word: wanted, beads: all } = boxes[place];
    let found = 0;

    function press(button, line, n) {
      if (button.getAttribute("aria-pressed") === "true") return report.say("That one is already in the box.");
      if (line[n - 1] !== wanted) {
        const backwards = line[n + 1] === wanted;
        return report.say(word(line[n]), backwards ? " comes before " : " does not come straight after ", word(wanted), " here. Try another.");
      }
      button.setAttribute("aria-pressed", "true");
      beads.append(el("bdi", { class: "bead" }, visible(line[n])), " ");
      found += 1;
      report.say(word(line[n]), " goes in. ", found < all ? `${all - found} to go.` : `The box is full, with ${plural(all, "bead")}.`);
    }

    const token = (line) => (each, n) =>
      el("button", { type: "button", "aria-pressed": "false", onclick: (event) => press(event.currentTarget, line, n) }, visible(each));
    fill(text, lines.filter((line) => line.includes(wanted)).map((line) => el("p", {}, line.map(token(line)))));
    fill(lid, visible(wanted));
    fill(beads);
    report.say(`There are ${plural(all, "follower")} of `, word(wanted), " to find.");
  }

  start(0);
  return [controls(select("Word", boxes.map((box) => box.word), start)), text, report, el("div", { class: "bead-box" }, lid, beads)];
});
