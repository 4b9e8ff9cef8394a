"""Two ways to coach a trained model with beads: preference pairs, and marked practice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from dicebook.model.beads import LOSS, WIN, Boxes
from dicebook.model.counting import Model
from dicebook.model.text import Tokens

Sum = tuple[int, int]


def preferring(model: Model, chosen: Tokens, rejected: Tokens) -> Model:
    """Add a bead for each step of the chosen reply, and take one for each step of the other.

    Steps that the two share cancel out. The last bead of a kind is never taken.
    """
    boxes = Boxes(model.counts, keep=1)
    for reply, change in ((chosen, 1), (rejected, -1)):
        steps = model.steps(model.text.closed(reply))
        boxes.reward(((context, token) for context, token, _ in steps), change)
    return replace(model, counts=boxes.beads)


def answer_boxes(sums: Sequence[Sum]) -> Boxes[Sum, int]:
    """A box for each sum, with one bead for every total that any of them has."""
    totals: Mapping[int, int] = dict.fromkeys(sorted(map(sum, sums)), 1)
    return Boxes(dict.fromkeys(sums, totals))


def chance_right(boxes: Boxes[Sum, int], sums: Sequence[Sum]) -> Fraction:
    return sum((boxes.chance(each, sum(each)) for each in sums), Fraction(0)) / len(sums)


def practise(boxes: Boxes[Sum, int], sums: Sequence[Sum], random: Random) -> Iterator[Fraction]:
    """The chance of a right answer, before each of endless rounds that try every sum once."""
    while True:
        yield chance_right(boxes, sums)
        for each in sums:
            # The right bead is never taken away, so a box is never empty.
            if (guess := boxes.draw(each, random)) is not None:
                boxes.reward([(each, guess)], WIN if guess == sum(each) else LOSS)
