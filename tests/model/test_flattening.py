import pytest

from dicebook.lessons.getting_less_wrong.nearness import flatten


def test_each_direction_keeps_its_share_of_the_squared_spread():
    rows = [(3, 0, 0), (-3, 0, 0), (0, 2, 0), (0, -2, 0), (0, 0, 1), (0, 0, -1)]
    _, kept = flatten(rows, 2)
    assert kept == pytest.approx([9 / 14, 4 / 14])
