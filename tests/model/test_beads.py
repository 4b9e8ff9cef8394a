"""The bead rule, against counts made by hand."""

from random import Random

import pytest

from dicebook.model.beads import Boxes


class Queued(Random):
    def __init__(self, fractions):
        self.left = iter(fractions)

    def random(self):
        return next(self.left)


def test_every_bead_has_one_equal_chance():
    boxes = Boxes({"box": {"a": 2, "gone": 0, "b": 3}, "empty": {"a": 0}})
    drawn = [boxes.draw("box", Queued([(n + 0.5) / 5])) for n in range(5)]
    assert drawn == ["a", "a", "b", "b", "b"]
    assert boxes.draw("empty", Random(0)) is None


@pytest.mark.parametrize(
    ("limits", "change", "expected"),
    [({}, 3, 7), ({}, -1, 0), ({"keep": 1}, -1, 1), ({"room": 6}, 3, 4)],
)
def test_a_bead_drawn_twice_is_rewarded_twice_within_limits(limits, change, expected):
    start = {"box": {"a": 1, "b": 2}}
    boxes = Boxes(start, **limits)
    boxes.reward([("box", "a")] * 2, change)
    assert boxes.beads["box"] == {"a": expected, "b": 2}
    assert start["box"]["a"] == 1
