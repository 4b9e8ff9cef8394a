"""Noughts and crosses. A board is nine characters, row by row, and crosses go first."""

from functools import cache
from operator import itemgetter

CROSS, NOUGHT, FREE = "X", "O", "_"
EMPTY = FREE * 9

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

# A view says which square of the real board is seen in each place.
View = tuple[int, ...]
QUARTER_TURN = itemgetter(6, 3, 0, 7, 4, 1, 8, 5, 2)
MIRROR = itemgetter(2, 1, 0, 5, 4, 3, 8, 7, 6)


def turnings(view: View) -> list[View]:
    views = [view]
    for _ in range(3):
        views.append(QUARTER_TURN(views[-1]))
    return views


TURNS = turnings(tuple(range(9)))
VIEWS = (*TURNS, *map(MIRROR, TURNS))


def seen(board: str, view: View) -> str:
    return "".join(itemgetter(*view)(board))


@cache
def standard(board: str) -> tuple[str, View]:
    """Of a board's eight views, the one that sorts first. Symmetric boards all share it."""
    return min((seen(board, view), view) for view in VIEWS)


@cache
def free(board: str) -> tuple[int, ...]:
    return tuple(square for square in range(9) if board[square] == FREE)


@cache
def played(board: str, square: int) -> str:
    mark = CROSS if len(free(board)) % 2 else NOUGHT
    return board[:square] + mark + board[square + 1 :]


@cache
def outcome(board: str) -> int | None:
    """1 if crosses have won, −1 if noughts have, 0 for a draw, and None while play goes on."""
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != FREE:
            return 1 if board[a] == CROSS else -1
    return None if FREE in board else 0


def different_moves(board: str) -> list[int]:
    """The free squares, leaving out any that is a turn or a mirror image of an earlier one."""
    unchanged = [view for view in VIEWS if seen(board, view) == board]
    return [square for square in free(board) if all(view[square] >= square for view in unchanged)]


@cache
def positions(marks: int) -> tuple[str, ...]:
    """Every unfinished board with this many marks, counting symmetric boards once."""
    if not marks:
        return (EMPTY,)
    after = {standard(played(board, n))[0] for board in positions(marks - 1) for n in free(board)}
    return tuple(sorted(board for board in after if outcome(board) is None))


@cache
def worth(board: str) -> int:
    """The outcome if neither player makes a mistake from here on."""
    if (result := outcome(board)) is not None:
        return result
    best = max if len(free(board)) % 2 else min
    return best(worth(standard(played(board, square))[0]) for square in free(board))


@cache
def best_moves(board: str) -> tuple[int, ...]:
    """The moves that give nothing away."""
    box, view = standard(board)
    return tuple(view[n] for n in free(box) if worth(standard(played(box, n))[0]) == worth(box))
