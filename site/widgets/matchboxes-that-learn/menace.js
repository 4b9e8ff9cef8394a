// Play MENACE, train it and open its boxes. Python lists the boxes and the best replies.
Dicebook.widget("menace", ({ turns, replies, views, lines, rewards }, remember) => {
  const { el, fill, button, controls, select, slider, status, bars, below, plural } = Dicebook;
  const EMPTY = "_________", PRACTICE = 100, NAMES = { X: "cross", O: "nought", _: "free" };
  const numbers = new Map(turns.flat().map(([number, box]) => [box, number]));
  let boxes, games, game;

  // The machine

  const free = (board) => [...board].flatMap((mark, n) => (mark === "_" ? [n] : []));
  const total = (box) => [...boxes.get(box).values()].reduce((sum, count) => sum + count);
  const standard = (board) =>
    views.map((view) => ({ box: view.map((n) => board[n]).join(""), view })).reduce((best, each) => (each.box < best.box ? each : best));

  function bead(box) {
    let place = below(total(box));
    for (const [square, count] of boxes.get(box)) if ((place -= count) < 0) return square;
  }

  function finish(match, result) {
    match.result = result;
    games += 1;
    for (const { box, square } of match.drawn) {
      const beads = boxes.get(box);
      beads.set(square, Math.max(beads.get(square) + rewards[result], Number(keep.checked)));
    }
  }

  function move(match, square, mark) {
    match.board = match.board.slice(0, square) + mark + match.board.slice(square + 1);
    if (lines.some((line) => line.every((n) => match.board[n] === mark))) finish(match, mark === "X" ? "won" : "lost");
    else if (!free(match.board).length) finish(match, "drew");
  }

  function machineMoves(match) {
    const left = free(match.board);
    if (left.length === 1) return move(match, (match.last = left[0]), "X");
    const { box, view } = standard(match.board), square = bead(box);
    if (square === undefined) return (match.resigned = true), finish(match, "lost");
    match.drawn.push({ board: match.board, box, view, square, before: boxes.get(box).get(square) });
    move(match, (match.last = view[square]), "X");
  }

  function perfect(board) {
    const { box, view } = standard(board);
    return replies[box].map((n) => view[n]);
  }

  function practise(opponent) {
    const match = { board: EMPTY, drawn: [] };
    for (machineMoves(match); !match.result; match.result || machineMoves(match)) {
      const choices = opponent(match.board);
      move(match, choices[below(choices.length)], "O");
    }
    return match.result;
  }

  // The page

  const report = status();
  const keep = el("input", { type: "checkbox" });
  const used = el("div", { class: "menace-used" }), opened = el("div", { class: "menace-opened" }), history = el("div");
  const squares = [...EMPTY].map((_, n) => el("button", { type: "button", onclick: () => reply(n) }));
  const where = (n) => `row ${Math.floor(n / 3) + 1}, column ${(n % 3) + 1}`;
  const opponent = select("Opponent", ["Random", "Perfect"], () => {});
  const chosen = slider("Open box", { min: 1, max: numbers.size, value: 1 }, show);
  let blocks;

  function picture(board, box, view, drawn, caption) {
    const counts = new Map([...boxes.get(box)].map(([square, count]) => [view[square], count]));
    const cells = [...board].map((mark, n) => (mark === "_" ? String(counts.get(n) ?? "") : mark));
    const look = (n) => (n === drawn ? "drawn" : board[n] !== "_" && "mark");
    return el("div", {},
      el("div", { class: "menace-box", role: "img", "aria-label": `Row by row: ${cells.map((cell) => cell || "blank").join(", ")}` },
        cells.map((cell, n) => el("span", { class: look(n) }, cell))),
      el("p", {}, caption));
  }

  function show() {
    squares.forEach((square, n) => {
      const mark = game.board[n];
      square.textContent = mark === "_" ? "" : mark;
      square.setAttribute("aria-label", `${where(n)}: ${NAMES[mark]}`);
      square.setAttribute("aria-disabled", mark !== "_" || !game.live || Boolean(game.result));
    });
    fill(used, game.drawn.map(({ board, box, view, square, before }) =>
      picture(board, box, view, view[square], `Box ${numbers.get(box)}${game.result ? `: ${before} → ${boxes.get(box).get(square)}` : ""}`)));
    const [number, box] = turns.flat()[chosen.input.valueAsNumber - 1];
    fill(opened, picture(box, box, views[0], null, `Box ${number} holds ${plural(total(box), "bead")}.`));
    fill(history, blocks.length > 0 && [el("p", {}, "Practice games that it did not lose:"), bars(blocks.slice(-8), PRACTICE)]);
  }

  const dead = () => (total(EMPTY) ? "" : " Its first box is empty, so it can never play again. Start afresh.");

  function announce() {
    show();
    const played = `MENACE plays ${where(game.last)}. `;
    if (!game.result) return report.say(played, "Your move.");
    const change = rewards[game.result];
    const ending = game.resigned ? "Its box is empty, so MENACE resigns." : { won: `${played}It wins.`, drew: `${played}It is a draw.`, lost: "You win." }[game.result];
    const beads = change > 0 ? `gains ${plural(change, "bead")}` : `loses a bead${keep.checked ? ", unless that is the last of its kind" : ""}`;
    report.say(ending, game.drawn.length > 0 && ` Each move that it picked ${beads}.`, dead());
  }

  function newGame() {
    game = { board: EMPTY, drawn: [], live: true };
    machineMoves(game);
    announce();
  }

  function reply(square) {
    if (!game.live || game.result) return report.say("Press “New game” to play.");
    if (game.board[square] !== "_") return report.say("That square is taken.");
    move(game, square, "O");
    if (!game.result) machineMoves(game);
    announce();
  }

  function clear(...news) {
    game = { board: EMPTY, drawn: [] };
    show();
    report.say(news);
  }

  function train() {
    const tally = { won: 0, drew: 0, lost: 0 };
    for (let n = 0; n < PRACTICE; n++) tally[practise([free, perfect][opponent.input.selectedIndex])] += 1;
    const value = PRACTICE - tally.lost;
    blocks.push({ label: `${games - PRACTICE + 1} to ${games}`, value, text: `${value} (${opponent.input.value.toLowerCase()})` });
    clear(`MENACE won ${tally.won}, drew ${tally.drew} and lost ${tally.lost}.`, dead());
  }

  function reset() {
    [boxes, games, blocks] = [new Map(turns.flat().map(([, box, beads]) => [box, new Map(beads)])), 0, []];
    clear("This MENACE has never played. Press “New game”.");
  }

  function restore(saved) {
    boxes = new Map(saved.boxes.map(([box, beads]) => [box, new Map(beads)]));
    ({ games, blocks, game } = saved);
    if (game.live) return announce();
    if (!games) return reset();
    clear(games === 1 ? "This MENACE has learnt from one game." : `This MENACE has learnt from ${games.toLocaleString("en")} games.`, dead());
  }

  const leaf = (by) => () => (chosen.set(chosen.input.valueAsNumber + by), show());
  reset();
  remember({ save: () => ({ boxes: [...boxes].map(([box, beads]) => [box, [...beads]]), games, blocks, game }), restore });
  return [
    controls(button("New game", newGame, true), button("Start afresh", reset)),
    el("div", { class: "menace-board", role: "group", "aria-label": "The board" }, squares), report, used,
    controls(opponent, button(`Practise ${PRACTICE} games`, train), el("label", {}, keep, "Keep the last bead")), history,
    controls(chosen), controls(button("Previous box", leaf(-1)), button("Next box", leaf(1))), opened,
  ];
});
