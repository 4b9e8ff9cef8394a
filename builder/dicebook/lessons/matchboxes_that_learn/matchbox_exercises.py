"""Symmetry, the bead rule, and reading a record of games."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from dicebook.kit.costly import costly
from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.values import joined, say, table
from dicebook.kit.wording import percent
from dicebook.lessons.matchboxes_that_learn import menace, noughts
from dicebook.lessons.matchboxes_that_learn.grids import Grid, drawn, filed
from dicebook.lessons.matchboxes_that_learn.noughts import TURNS, VIEWS, seen, standard
from dicebook.model.beads import DRAW, LOSS, WIN, Boxes

__all__ = [
    "DRAW",
    "LETTERS",
    "LOSS",
    "OPENINGS",
    "RECORDED_GAMES",
    "REWARDS",
    "TURNS",
    "VIEWS",
    "WIN",
    "after_games",
    "lopsided_boards",
    "read_a_record",
    "records",
    "same_box",
    "train_a_box",
    "whole_game",
]

REWARDS = {"Win": WIN, "Draw": DRAW, "Loss": LOSS}
OPENINGS = ("Corner", "Edge", "Centre")
LETTERS = "ABCDEF"
RECORDED_GAMES = 100


@costly
def lopsided_boards(marks: int) -> tuple[str, ...]:
    """Positions whose eight views all differ."""
    return tuple(b for b in noughts.positions(marks) if len({seen(b, v) for v in VIEWS}) == 8)


def same_box(draw: Draw) -> Solution:
    """given: boards. answer: letters."""
    boards = draw.shuffled(lopsided_boards(draw.by_level(4, 4, 6)))
    target, count = seen(boards[0], draw.pick(VIEWS)), draw.by_level(4, 5, 6)
    turned, mirrored = draw.shuffled(TURNS[1:]), draw.shuffled(VIEWS[len(TURNS) :])
    views = draw.by_level(turned[:2], [turned[0], mirrored[0]], [turned[0], *mirrored[:2]])
    others = boards[1:]
    if draw.level != "support":  # counting the corners should not be enough
        others.sort(key=lambda board: filed(board)[:3] != filed(target)[:3])
    wrong = [seen(board, draw.pick(VIEWS)) for board in others[: count - len(views)]]
    shown = dict(
        zip(LETTERS, draw.shuffled([*(seen(target, v) for v in views), *wrong]), strict=False)
    )
    same = [name for name, board in shown.items() if standard(board)[0] == standard(target)[0]]
    turns = [name for name in same if shown[name] in {seen(target, view) for view in TURNS}]
    grids = [Grid(target, "This board"), *(Grid(board, name) for name, board in shown.items())]
    return Solution(
        {"boards": drawn(grids, small=True)},
        {"letters": blank(", ".join(same), "word", [Slip(", ".join(turns), "forgetting mirrors")])},
        [
            " ".join(
                f"{name} is {'a turn' if name in turns else 'a mirror image'}." for name in same
            )
        ],
    )


def after_games(
    start: Mapping[str, int], games: Sequence[tuple[str, str]], rewards: Mapping[str, int]
) -> dict[str, int]:
    boxes = Boxes({"first": start})
    for bead, result in games:
        boxes.reward([("first", bead)], rewards[result])
    return boxes.beads["first"]


def train_a_box(draw: Draw) -> Solution:
    """given: games, bead. answer: table, chance."""
    count = draw.by_level(3, 5, 8)
    results = draw.shuffled([*REWARDS, *(draw.pick(list(REWARDS)) for _ in range(count - 3))])
    games = [(draw.pick(OPENINGS), result) for result in results]
    # Enough beads that each one named could really have been drawn.
    start = {name: games.count((name, "Loss")) + draw.between(2, 7) for name in OPENINGS}
    after, bead = after_games(start, games, REWARDS), games[results.index("Win")][0]
    forgot = after_games(start, games, REWARDS | {"Draw": 0})
    total = sum(after.values())
    cells = [blank(after[n], slips=[Slip(forgot[n], "ignoring draws")]) for n in OPENINGS]
    old_total = Slip(Fraction(after[bead], sum(start.values())), "keeping the old total")

    def working(name: str) -> str:
        changes = (f" {REWARDS[result]:+}" for each, result in games if each == name)
        sums = "".join(changes).replace("+", "+ ").replace("-", "− ")
        return f"{name}: {start[name]}{sums} = {after[name]}." if sums else f"{name}: no change."

    return Solution(
        {
            "games": table(
                ["Game", *range(1, count + 1)],
                [["Bead", *(name for name, _ in games)], ["Result", *results]],
                align="l" + "c" * count,
            ),
            "bead": bead.lower(),
        },
        {
            "table": table(
                ["Beads", *OPENINGS], [["Before", *start.values()], ["After", *cells]], align="lccc"
            ),
            "chance": blank(Fraction(after[bead], total), slips=[old_total]),
        },
        [joined(map(working, OPENINGS)), say("That is {} of {} beads.", after[bead], total)],
    )


def whole_game(draw: Draw) -> Solution:
    """given: result. answer: table, both (the chance of the first two moves together)."""
    turns = range(1, draw.by_level(2, 3, 4) + 1)
    result = draw.by_level("Win", draw.pick(["Win", "Loss"]), draw.pick(["Draw", "Loss"]))
    start = {turn: {"drawn": draw.between(2, 6), "other": draw.between(3, 9)} for turn in turns}
    boxes = Boxes(start)
    totals = [boxes.total(turn) for turn in turns]
    boxes.reward([(turn, "drawn") for turn in turns], REWARDS[result])
    chances = [boxes.chance(turn, "drawn") for turn in turns]
    unchanged = [Fraction(start[turn]["drawn"], n) for turn, n in zip(turns, totals, strict=True)]
    cells = [
        blank(new, slips=[Slip(old, "no reward")] * (turn != turns[-1]))
        for turn, new, old in zip(turns, chances, unchanged, strict=True)
    ]
    rows: list[list[object]] = [
        ["Beads for the move that it made", *(start[turn]["drawn"] for turn in turns)],
        ["Beads in the whole box", *totals],
        ["Chance of that move afterwards", *cells],
    ]
    shares = (f"{boxes.beads[turn]['drawn']} of {boxes.total(turn)}" for turn in turns)
    return Solution(
        {"result": result.lower()},
        {
            "table": table(["Turn", *turns], rows, align="l" + "c" * len(turns)),
            "both": blank(chances[0] * chances[1], slips=[Slip(chances[0] + chances[1], "adding")]),
        },
        [f"The move and the total change together, leaving {', '.join(shares)}."],
    )


@costly
def records(machines: int = 40) -> tuple[str, ...]:
    """Real runs against a perfect player, with the last bead kept: D for a draw, L for a loss."""
    runs = (
        menace.train(menace.new_machine(keep=1), noughts.best_moves, Random(seed), RECORDED_GAMES)
        for seed in range(machines)
    )
    return tuple("".join("L" if result else "D" for result in run) for run in runs)


def read_a_record(draw: Draw) -> Solution:
    """given: nothing. answer: table, change."""
    record, size = draw.pick(records()), draw.by_level(10, 20, 25)
    last = RECORDED_GAMES - size
    starts = draw.by_level((0, last), (0, last // 2, last), range(0, RECORDED_GAMES, size))
    blocks = [record[start : start + size] for start in starts]
    shares = [Fraction(block.count("D"), size) for block in blocks]
    rows = [
        [
            f"{start + 1} to {start + size}",
            "\u2003".join(" ".join(block[n : n + 5]) for n in range(0, size, 5)),
            blank(percent(share, 0), slips=[Slip(percent(1 - share, 0), "counting losses")]),
        ]
        for start, block, share in zip(starts, blocks, shares, strict=True)
    ]
    change = "up" if shares[-1] > shares[0] else "down" if shares[-1] < shares[0] else "level"
    return Solution(
        {},
        {"table": table(["Games", "Results", "Draws"], rows, align="llc"), "change": blank(change)},
        [f"Draws out of {size}: {', '.join(str(block.count('D')) for block in blocks)}."],
    )
