"""A table of several throws as branches: each throw picks within what the one before picked."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from dicebook.model.dice import Reading
from dicebook.model.faces import DiceTable


class Branch(NamedTuple):
    """The first throws show `path`, and the next is from `low` to `high`. Any more do not matter.

    No token means "roll again".
    """

    path: Reading
    low: int
    high: int
    token: str | None


def branches(table: DiceTable) -> Iterator[Branch]:
    """In the order of their readings, each of which is on exactly one branch."""
    faces, ends = table.die.faces, [*table.ends, table.readings]
    tokens = [*table.distribution.tokens, None]

    def within(path: Reading, first: int, size: int) -> Iterator[Branch]:
        """`size` readings follow each face of the next throw. They begin at the place `first`."""
        face = 0
        while face < len(faces):
            place = first + face * size
            row = bisect_right(ends, place)
            whole = min((ends[row] - place) // size, len(faces) - face)
            if whole:
                yield Branch(path, faces[face], faces[face + whole - 1], tokens[row])
            else:
                yield from within((*path, faces[face]), place, size // len(faces))
            face += whole or 1

    return within((), 0, table.readings // len(faces))
