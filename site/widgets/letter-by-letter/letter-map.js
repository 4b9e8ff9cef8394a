// The transition table as a heat map, with any one cell read out.
Dicebook.widget("letter-map", (rows) => {
  const { el, fill, visible, word, select, controls, status, bars, percent, _, phrase, nphrase } = Dicebook;
  const letters = rows.map((row) => row.letter), names = letters.map(visible);
  const count = (row, letter) => row.counts[row.followers.indexOf(letter)] ?? 0;
  const report = status(), favourites = el("div");
  const down = select(_("Last letter"), names, show), across = select(_("Next letter"), names, show);

  function choose(y, x) {
    [down.input.selectedIndex, across.input.selectedIndex] = [y, x];
    show();
  }

  // The square root keeps faint cells visible, as in the printed map.
  const cells = rows.map((row, y) => letters.map((letter, x) =>
    el("span", { class: "letter-cell", style: `--heat:${Math.sqrt(count(row, letter) / row.total)}`, onclick: () => choose(y, x) })));
  const [tops, sides] = [0, 1].map(() => names.map((name) => el("span", {}, name)));
  const map = el("div", { class: "letter-map", style: `--columns:${letters.length + 1}`, role: "img", "aria-label": _("Heat map. The two lists above read out any cell.") },
    el("span"), tops, cells.map((line, y) => [sides[y], line]));

  function show() {
    const y = down.input.selectedIndex, x = across.input.selectedIndex;
    const row = rows[y], seen = count(row, letters[x]);
    for (const old of map.querySelectorAll(".picked")) old.classList.remove("picked");
    for (const picked of [cells[y][x], sides[y], tops[x]]) picked.classList.add("picked");
    const share = seen && seen / row.total < 0.0005 ? _("under {share}", { share: percent(0.001) }) : percent(seen / row.total);
    report.say(nphrase("{first} is followed by {second} {count} time out of {total}, which is {share}.",
      "{first} is followed by {second} {count} times out of {total}, which is {share}.",
      seen, { first: word(row.letter), second: word(letters[x]), total: row.total, share }));
    fill(favourites, el("p", {}, phrase("The likeliest followers of {letter}:", { letter: word(row.letter) })),
      bars(row.followers.slice(0, 5).map((letter, n) =>
        ({ label: word(letter), value: row.counts[n], text: percent(row.counts[n] / row.total), chosen: letter === letters[x] })), row.total));
  }

  choose(0, letters.indexOf(rows[0].followers[0]));
  return [controls(down, across), map, report, favourites];
});
