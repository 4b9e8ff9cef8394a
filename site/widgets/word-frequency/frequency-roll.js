// Roll on Model 2's card, see the row that is hit, and keep a tally.
Dicebook.widget("frequency-roll", ({ first, tables, tokens }) => {
  const { el, fill, select, button, controls, status, attempt, turn, card, faces, word, bars, percent, plural } = Dicebook;
  const kinds = Object.keys(tables);
  const shown = el("div"), tallied = el("div");
  const report = status();
  let table = tables[first], tally, turns;

  function draw(hit) {
    fill(shown, card(table, "Every turn", hit));
    fill(tallied, turns > 0 && bars(table.rows.map(({ token, count }) => {
      const value = (tally.get(token) ?? 0) / turns;
      return { label: word(token), value, text: `${percent(value)} (share ${percent(count / tokens)})`, chosen: token === hit?.token };
    })));
  }

  function count(token) {
    tally.set(token, (tally.get(token) ?? 0) + 1);
    turns += 1;
  }

  function once() {
    const { reading, row } = attempt(table);
    if (row) count(row.token);
    draw(row ?? table.again);
    report.say("You threw ", faces(table.dice[0], reading), row ? [": write ", word(row.token), "."] : ": roll again.");
  }

  function many() {
    for (let n = 0; n < 1000; n++) count(turn(table).token);
    draw();
    const { token } = table.rows[0];
    report.say(`In ${plural(turns, "turn")}, `, word(token), ` came up ${percent((tally.get(token) ?? 0) / turns)} of the time.`);
  }

  function reset() {
    [tally, turns] = [new Map(), 0];
    draw();
    report.say(`This card takes ${plural(table.dice.length, "throw")} of a ${table.dice[0]}.`);
  }

  reset();
  const picker = select("Die", kinds, (place) => ((table = tables[kinds[place]]), reset()), kinds.indexOf(first));
  return [controls(picker, button("Roll", once, true), button("Roll 1,000 times", many)), report, shown, tallied];
});
