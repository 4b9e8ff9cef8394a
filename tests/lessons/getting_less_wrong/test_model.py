"""Distances between embeddings, and what the network is compared with."""

from fractions import Fraction
from itertools import combinations
from math import dist
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.lessons.getting_less_wrong import nearness, rivals
from dicebook.lessons.getting_less_wrong.nearness import flatten
from dicebook.model import counting, scoring
from dicebook.model.tokens import tokenise
from support.texts import AWKWARD


def test_rows_are_scaled_to_length_one():
    assert nearness.same_size([(3, -4), (0, 0)]) == [(0.6, -0.8), (0, 0)]


def test_neighbours_come_nearest_first():
    rows = [(6, 8), (0, 0), (0, 1), (3, 4)]
    assert nearness.neighbours(rows, 1) == [(2, 1), (3, 5), (0, 10)]


def test_rows_that_lie_in_a_plane_keep_every_distance_when_flattened():
    random = Random(1)
    plane = [(random.random(), random.random()) for _ in range(8)]
    rows = [(a + b, a - 2 * b, 5.0, 3 * a) for a, b in plane]
    flat, kept = nearness.flatten(rows, 2)
    assert sum(kept) == pytest.approx(1)
    for one, other in combinations(range(8), 2):
        assert dist(flat[one], flat[other]) == pytest.approx(dist(rows[one], rows[other]))
    assert all(max(column, key=abs) > 0 for column in zip(*flat, strict=True))


@pytest.mark.parametrize("kind", ["story", "lyrics", "chinese", "one word repeated"])
def test_counting_losses_are_those_of_the_exact_guesser(kind):
    text = tokenise(AWKWARD[kind], unit="character")
    cut, pretend = text.tokens * 9 // 10, (1, 30)
    training, held_out = scoring.hold_out(text, cut)
    for memory, losses in enumerate(rivals.counting_losses(text, cut, 6, pretend)):
        model = counting.followers(training, memory)
        guessers = [
            scoring.Guesser(model, text.distinct, Fraction(count, text.distinct), backoff=True)
            for count in pretend
        ]
        assert losses == pytest.approx([each.held_out_loss(held_out) for each in guessers])


@given(st.text("abc", max_size=12), st.text("abc", max_size=20))
def test_longest_copy_agrees_with_trying_every_stretch(written, training):
    stretches = [written[a:b] for a, b in combinations(range(len(written) + 1), 2)]
    copies = [each for each in stretches if each in training]
    assert rivals.longest_copy(written, training) == max(copies, key=len, default="")


def test_each_direction_keeps_its_share_of_the_squared_spread():
    rows = [(3, 0, 0), (-3, 0, 0), (0, 2, 0), (0, -2, 0), (0, 0, 1), (0, 0, -1)]
    _, kept = flatten(rows, 2)
    assert kept == pytest.approx([9 / 14, 4 / 14])
