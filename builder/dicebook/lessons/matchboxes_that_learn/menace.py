"""MENACE: a matchbox for every position in noughts and crosses, trained by the bead rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from dicebook.lessons.matchboxes_that_learn import noughts
from dicebook.lessons.matchboxes_that_learn.noughts import free, outcome, played, standard
from dicebook.model.beads import DRAW, LOSS, WIN, Boxes
from dicebook.model.sampling import pick

# Beads for each move, on each of the machine's turns. A fifth turn has only one square left.
START_BEADS = (4, 3, 2, 1)
REWARDS = {1: WIN, 0: DRAW, -1: LOSS}

Machine = Boxes[str, int]
# An opponent lists the squares that it might play, and takes one of them at random.
Opponent = Callable[[str], Sequence[int]]
OPPONENTS: dict[str, Opponent] = {"random": free, "perfect": noughts.best_moves}


@cache
def new_boxes() -> dict[str, dict[int, int]]:
    return {
        board: dict.fromkeys(noughts.different_moves(board), beads)
        for turn, beads in enumerate(START_BEADS)
        for board in noughts.positions(2 * turn)
    }


def new_machine(keep: int = 0) -> Machine:
    return Boxes(new_boxes(), keep)


@dataclass(frozen=True)
class Match:
    drawn: tuple[tuple[str, int], ...]  # each box that was opened, and its bead
    boards: tuple[str, ...]  # after each move
    result: int  # 1, 0 or −1, from the machine's side


def play(machine: Machine, opponent: Opponent, random: Random) -> Match:
    """One game, with the machine going first. At an empty box it resigns."""
    board, boards, drawn = noughts.EMPTY, list[str](), list[tuple[str, int]]()
    while (result := outcome(board)) is None:
        squares = free(board)
        if len(squares) == 1:
            square = squares[0]
        elif len(squares) % 2:
            box, view = standard(board)
            if (bead := machine.draw(box, random)) is None:
                return Match(tuple(drawn), tuple(boards), -1)
            drawn.append((box, bead))
            square = view[bead]
        else:
            replies = opponent(board)
            square = replies[pick(random, len(replies))]
        boards.append(board := played(board, square))
    return Match(tuple(drawn), tuple(boards), result)


def train(machine: Machine, opponent: Opponent, random: Random, games: int) -> list[int]:
    """Play and reward, again and again. Returns the results."""
    results = []
    for _ in range(games):
        match = play(machine, opponent, random)
        machine.reward(match.drawn, REWARDS[match.result])
        results.append(match.result)
    return results
