// The transition table as a heat map, with any one cell read out.
Dicebook.widget("letter-map", (rows) => {
  const { el, fill, visible, word, select, controls, status, bars, percent, plural } = Dicebook;
  const letters = rows.map((row) => row.letter), names = letters.map(visible);
  const count = (row, letter) => row.counts[row.followers.indexOf(letter)] ?? 0;
  const report = status(), favourites = el("div");
  const down = select("Last letter", names, show), across = select("Next letter", names, show);

  function choose(y, x) {
    [down.input.selectedIndex, across.input.selectedIndex] = [y, x];
    show();
  }

  // The square root keeps faint cells visible, as in the printed map.
  const cells = rows.map((row, y) => letters.map((letter, x) =>
    el("span", { class: "letter-cell", style: `--heat:${Math.sqrt(count(row, letter) / row.total)}`, onclick: () => choose(y, x) })));
  const [tops, sides] = [0, 1].map(() => names.map((name) => el("span", {}, name)));
  const map = el("div", { class: "letter-map", style: `--columns:${letters.length + 1}`, role: "img", "aria-label": "Heat map. The two lists above read out any cell." },
    el("span"), tops, cells.map((line, y) => [sides[y], line]));

  function show() {
    const y = down.input.selectedIndex, x = across.input.selectedIndex;
    const row = rows[y], seen = count(row, letters[x]);
    for (const old of map.querySelectorAll(".picked")) old.classList.remove("picked");
    for (const picked of [cells[y][x], sides[y], tops[x]]) picked.classList.add("picked");
    const share = seen && seen / row.total < 0.0005 ? "under 0.1%" : percent(seen / row.total);
    report.say(word(row.letter), " is followed by ", word(letters[x]), ` ${plural(seen, "time")} out of ${row.total.toLocaleString("en")}, which is ${share}.`);
    fill(favourites, el("p", {}, "The likeliest followers of ", word(row.letter), ":"),
      bars(row.followers.slice(0, 5).map((letter, n) =>
        ({ label: word(letter), value: row.counts[n], text: percent(row.counts[n] / row.total), chosen: letter === letters[x] })), row.total));
  }

  choose(0, letters.indexOf(rows[0].followers[0]));
  return [controls(down, across), map, report, favourites];
});
