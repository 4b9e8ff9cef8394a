"""A matchbox machine small enough for pencil and paper.

Two players take one or two counters in turn, and whoever takes the last one wins.
"""

from collections.abc import Iterator
from random import Random

from dicebook.model.beads import LOSS, WIN, Boxes
from dicebook.model.sampling import pick

COUNTERS = 7
TAKES = (1, 2)
ROOM = 6  # a place for each face of an ordinary die

# The machine goes first, so it never sees a pile that is just one short.
PILES = (COUNTERS, *range(COUNTERS - 2, 1, -1))
FRESH = dict.fromkeys(TAKES, 1)


def winning_take(pile: int) -> int:
    """What leaves a multiple of three, or 0 if the pile is one already."""
    return pile % 3


def games(random: Random, expert: bool) -> Iterator[bool]:
    """Whether a new machine wins each game. An empty box is refilled.

    A partner who is no expert plays at random, but never misses the last counter.
    """
    machine = Boxes(dict.fromkeys(PILES, FRESH), room=ROOM)
    while True:
        pile, drawn, won = COUNTERS, [], False
        while pile:
            take = 1
            if pile > 1:
                while (bead := machine.draw(pile, random)) is None:
                    machine.beads[pile] = dict(FRESH)
                drawn.append((pile, take := bead))
            pile -= take
            if not pile:
                won = True
            elif winning_take(pile) and (expert or pile in TAKES):
                pile -= winning_take(pile)
            else:
                pile -= TAKES[pick(random, len(TAKES))]
        machine.reward(drawn, WIN if won else LOSS)
        yield won


def games_to_streak(random: Random, expert: bool, streak: int) -> int:
    """How many games pass until it has won `streak` in a row."""
    results, played, running = games(random, expert), 0, 0
    while running < streak:
        played, running = played + 1, running + 1 if next(results) else 0
    return played
