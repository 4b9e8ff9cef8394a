// Roll on Model 2's card, see the row that is hit, and keep a tally.
Dicebook.widget("frequency-roll", ({ first, tables, tokens, tallied: named }) => {
  const { el, fill, select, button, controls, status, attempt, turn, card, faces, word, bars, percent, _, ngettext, phrase, nphrase } = Dicebook;
  const MANY = 1000;
  const kinds = Object.keys(tables);
  const shown = el("div"), tallied = el("div");
  const report = status();
  let table = tables[first], tally, turns;

  function draw(hit) {
    fill(shown, card(table, _("Every turn"), hit));
    fill(tallied, turns > 0 && bars(table.rows.filter(({ token }) => named.includes(token)).map(({ token, count }) => {
      const value = (tally.get(token) ?? 0) / turns;
      // Translators: how often a token has come up, beside its share of the text.
      const text = _("{rolled} (share {share})", { rolled: percent(value), share: percent(count / tokens) });
      return { label: word(token), value, text, chosen: token === hit?.token };
    })));
  }

  function count(token) {
    tally.set(token, (tally.get(token) ?? 0) + 1);
    turns += 1;
  }

  function once() {
    const { reading, row, branch } = attempt(table);
    if (row) count(row.token);
    draw(branch);
    const thrown = faces(table.dice[0], reading);
    if (row) report.say(phrase("You threw {reading}: write {token}.", { reading: thrown, token: word(row.token) }));
    else report.say(phrase("You threw {reading}: roll again.", { reading: thrown }));
  }

  function many() {
    for (let n = 0; n < MANY; n++) count(turn(table).token);
    draw();
    const { token } = table.rows[0];
    report.say(nphrase("In {count} turn, {token} came up {share} of the time.", "In {count} turns, {token} came up {share} of the time.",
      turns, { token: word(token), share: percent((tally.get(token) ?? 0) / turns) }));
  }

  function reset() {
    [tally, turns] = [new Map(), 0];
    draw();
    // Translators: {die} is a name such as d6 or d20.
    report.say(ngettext("This card takes {count} throw of a {die}.", "This card takes {count} throws of a {die}.", table.dice.length, { die: table.dice[0] }));
  }

  reset();
  const picker = select(_("Die"), kinds, (place) => ((table = tables[kinds[place]]), reset()), kinds.indexOf(first));
  return [controls(picker, button(_("Roll"), once, true), button(ngettext("Roll {count} time", "Roll {count} times", MANY), many)), report, shown, tallied];
});
