"""Faces checked by brute force, over every reading of every kind of die."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import gcd

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook.errors import DicebookError
from dicebook.kit.wording import decimal, percent
from dicebook.model import faces
from dicebook.model.dice import DICE, Die, added, parse_dice
from dicebook.model.distribution import Distribution

FACES = {name: range(1, int(name[1:]) + 1) for name in DICE} | {"d10": range(10)}
COUNTS = st.lists(st.integers(1, 15), min_size=1, max_size=7).map(
    lambda counts: dict(zip("abcdefg", counts, strict=False))
)


def outcomes(table):
    """What each reading gives, found from the printed ranges alone."""
    spans, found = [*table.rows, *filter(None, [table.again])], Counter()
    for reading in product(FACES[table.die.name], repeat=table.throws):
        (span,) = [each for each in spans if each.first <= reading <= each.last]
        assert table.look_up(reading) == span
        found[span.token] += 1
    return found


@pytest.mark.parametrize("kind", DICE)
@settings(max_examples=25)
@given(counts=COUNTS)
def test_exact_odds_are_exact(kind, counts):
    found = outcomes(faces.exact(Distribution.of(counts), [DICE[kind]]))
    del found[None]
    total = sum(counts.values())
    assert {t: Fraction(n, found.total()) for t, n in found.items()} == {
        t: Fraction(n, total) for t, n in counts.items()
    }


@given(counts=COUNTS, kinds=st.sets(st.sampled_from(list(DICE)), min_size=1))
def test_exact_odds_take_the_fewest_throws_then_the_smaller_die(counts, kinds):
    needed = sum(counts.values()) // gcd(*counts.values())
    best = min(
        (Fraction(throws * sides**throws, sides**throws // needed * needed), sides)
        for sides in (int(kind[1:]) for kind in kinds)
        for throws in range(20)
        if sides**throws >= needed
    )
    table = faces.exact(Distribution.of(counts), parse_dice(kinds))
    assert (table.expected_throws, table.die.sides) == best


@pytest.mark.parametrize("kind", DICE)
@settings(max_examples=25)
@given(counts=COUNTS)
def test_nearest_odds_use_every_reading_and_are_within_one_of_the_share(kind, counts):
    table = faces.nearest(Distribution.of(counts), [DICE[kind]], None)
    found = outcomes(table)
    assert found.keys() == counts.keys()
    gaps = [
        abs(Fraction(found[t], found.total()) - Fraction(n, sum(counts.values())))
        for t, n in counts.items()
    ]
    assert table.worst_error == max(gaps) < Fraction(1, found.total())


def ranges(table):
    return [(span.token, span.first, span.last) for span in table.rows]


def test_four_three_three_by_hand():
    counts = Distribution.of({"door": 3, "robot": 4, "cat": 3})
    assert ranges(faces.exact(counts, [Die(100)])) == [
        ("robot", (1,), (40,)),
        ("cat", (41,), (70,)),
        ("door", (71,), (100,)),
    ]
    assert ranges(faces.exact(counts, [Die(20)])) == [
        ("robot", (1,), (8,)),
        ("cat", (9,), (14,)),
        ("door", (15,), (20,)),
    ]
    on_d6 = faces.exact(counts, [Die(6)])
    assert ranges(on_d6) == [
        ("robot", (1, 1), (2, 6)),
        ("cat", (3, 1), (4, 3)),
        ("door", (4, 4), (5, 6)),
    ]
    assert (on_d6.again.first, on_d6.again.last) == ((6, 1), (6, 6))


def test_largest_remainder_fills_a_d100_where_rounding_alone_does_not():
    counts = [10, 7, 5, 4, 3, 2, *[1] * 11]
    assert sum(int(decimal(Fraction(100 * count, 42), 0)) for count in counts) == 97
    widths = faces.largest_remainder(counts, 100)
    assert (widths[0], sum(widths), percent(Fraction(10, 42))) == (24, 100, "23.8%")


@pytest.mark.parametrize("kinds", [("d6", "d6"), ("d12", "d20", "d20"), ("d2", "d10", "d100")])
def test_added_dice(kinds):
    assert added(DICE[kind] for kind in kinds) == Counter(map(sum, product(*map(FACES.get, kinds))))


def test_a_d12_and_two_d20s():
    ways = added([Die(12), Die(20), Die(20)])
    assert (len(ways), ways[27] / ways[3], ways[27]) == (50, 204, ways[28])
    assert [percent(Fraction(ways[total], 4800), 2) for total in (27, 3)] == ["4.25%", "0.02%"]


def test_ties_are_alphabetical_as_in_a_dictionary():
    assert Distribution.of({"zèbre": 1, "école": 1, "eau": 1, "le": 2}).tokens == (
        "le",
        "eau",
        "école",
        "zèbre",
    )


@pytest.mark.parametrize(
    ("number", "places", "shown"),
    [
        (Fraction(5, 2), 0, "3"),
        (Fraction(1, 8), 2, "0.13"),
        (2.675, 2, "2.68"),
        (-0.001, 2, "0.00"),
        (-1234.5, 0, "−1,235"),
    ],
)
def test_rounding_is_half_up(number, places, shown):
    assert decimal(number, places) == shown


def test_naming_dice():
    assert parse_dice("D20, d6 coin") == (Die(2), Die(6), Die(20))
    with pytest.raises(DicebookError, match="'d7' is not a kind of die"):
        parse_dice("d6,d7")
