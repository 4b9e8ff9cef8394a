"""Temperature, top-k and top-p, against the definitions worked the slow way."""

from collections import Counter
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.kit.study import Study
from dicebook.model.dials import Dials
from dicebook.model.dice import Die
from dicebook.model.distribution import Distribution
from dicebook.model.game import Game
from support.books import DRAGON

COUNTS = st.lists(st.integers(1, 40), min_size=1, max_size=7)
SHARES = st.integers(1, 20).map(lambda n: Fraction(n, 20))
TEMPERATURES = st.integers(1, 40).map(lambda n: Fraction(n, 10))


def card(counts):
    return Distribution.of(dict(zip("abcdefg", sorted(counts, reverse=True), strict=False)))


def chances(counts, **dials):
    shaped = Dials(**dials).reshape(card(counts))
    return [shaped.chance(token) for token in shaped.tokens]


def shares(weights):
    return [Fraction(weight) / Fraction(sum(weights)) for weight in sorted(weights, reverse=True)]


def fewest_covering(weights, share):
    """The size of the smallest set of rows, of all sets, that holds this much of the weight."""
    sizes = range(1, len(weights) + 1)
    sets = (rows for size in sizes for rows in combinations(weights, size))
    return next(len(rows) for rows in sets if sum(rows) >= share * sum(weights))


def test_hand_worked_cards():
    assert chances([4, 3, 3], temperature=Fraction(1, 2)) == shares([16, 9, 9])
    assert chances([9, 4, 1], temperature=Fraction(2)) == shares([3, 2, 1])
    assert chances([18, 8, 2], temperature=Fraction(2)) == shares([3, 2, 1])
    assert chances([9, 4], temperature=Fraction(2, 3)) == shares([27, 8])
    assert chances([5, 3, 2], top_p=Fraction(4, 5)) == shares([5, 3])
    assert chances([5, 3, 2], top_p=Fraction(81, 100)) == shares([5, 3, 2])


@given(COUNTS, TEMPERATURES)
def test_any_temperature_is_a_power(counts, temperature):
    with localcontext(prec=80):
        power = Decimal(temperature.denominator) / temperature.numerator
        expected = shares([(Decimal(count).ln() * power).exp() for count in counts])
    for found, wanted in zip(chances(counts, temperature=temperature), expected, strict=True):
        assert abs(found - wanted) < Fraction(1, 10**18)


@pytest.mark.parametrize("temperature", ["1/2", "1/3", "2", "3", "2/3", "3/2"])
def test_odds_are_exact_whenever_they_are_rational(temperature):
    up, down = Fraction(temperature).denominator, Fraction(temperature).numerator
    powers = {Fraction(a, b) ** down: Fraction(a, b) for a, b in product(range(1, 28), repeat=2)}
    for counts in combinations_with_replacement([27, 18, 16, 12, 9, 8, 4, 3, 2, 1], 3):
        roots = [powers.get(Fraction(count, counts[0])) for count in counts]
        shaped = Dials(Fraction(temperature)).reshape(card(counts))
        assert shaped.rational == all(roots)
        if all(roots):
            assert list(map(shaped.chance, "abc")) == shares([root**up for root in roots])


@given(COUNTS, st.integers(1, 8), SHARES, st.integers(1, 3))
def test_the_dials_apply_in_order(counts, k, p, power):
    weights = sorted((count**power for count in counts), reverse=True)[:k]
    temperature = Fraction(1, power)
    assert chances(counts, temperature=temperature, top_k=k) == shares(weights)
    kept = weights[: fewest_covering(weights, p)]
    assert chances(counts, temperature=temperature, top_k=k, top_p=p) == shares(kept)


def test_a_cut_can_leave_rational_odds():
    for cut in ({"top_k": 2}, {"top_p": Fraction(3, 4)}):
        shaped = Dials(Fraction(2), **cut).reshape(card([9, 4, 2]))
        assert shaped.rational and shaped.chance("a") == Fraction(3, 5)


@pytest.mark.parametrize(
    "dials", [Dials(Fraction(0)), Dials(top_k=1), Dials(Fraction(0), 3, Fraction(1))]
)
def test_greedy_choice_breaks_a_tie_alphabetically(dials):
    assert dials.reshape(Distribution.of({"pear": 3, "fig": 3, "apple": 1})).tokens == ("fig",)


@pytest.mark.parametrize("sides", [2, 6, 10, 20])
def test_every_reading_of_the_cold_and_hot_games(sides):
    model, die = Study(DRAGON, "Dragon").followers, Die(sides)
    cold, hot = (Game(model.dialled(Dials(Fraction(heat))), (die,)) for heat in ("1/2", "2"))
    assert (cold.odds, hot.odds) == ("exact", "nearest")
    for context, counts in model.counts.items():
        for game, power, allowed in ((cold, 2, 0), (hot, 0.5, hot.worst_error + 1e-12)):
            table = game.table(context)
            readings = product(die.faces, repeat=table.throws)
            won = Counter(filter(None, (table.look_up(each).token for each in readings)))
            total = sum(count**power for count in counts.values())
            assert won.keys() == counts.keys()
            for token, count in counts.items():
                wanted = Fraction(count**power) / Fraction(total)
                assert abs(Fraction(won[token], won.total()) - wanted) <= allowed
