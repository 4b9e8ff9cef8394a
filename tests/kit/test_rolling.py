"""What a class can expect from many throws."""

from fractions import Fraction
from math import comb

from dicebook.kit.rolling import tally_ranges
from support import pupil


def test_a_class_tally_has_its_exact_range():
    chance = Fraction(1, 18)
    _, (_, usual), (_, inside) = tally_ranges(chance, [150]).rows
    low, high = map(int, usual.split(" to "))
    each = [comb(150, k) * chance**k * (1 - chance) ** (150 - k) for k in range(151)]
    assert sum(each[:low]) <= Fraction(1, 40) < sum(each[: low + 1])
    assert sum(each[high + 1 :]) <= Fraction(1, 40) < sum(each[high:])
    assert inside == pupil.as_percent(sum(each[low : high + 1]))
