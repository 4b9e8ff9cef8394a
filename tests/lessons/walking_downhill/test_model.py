"""Gradients against trying up and down, and trained dials against counts made by hand."""

from itertools import pairwise
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.lessons.walking_downhill.descent import (
    Valley,
    box_loss,
    gradient,
    safe_step_size,
    train_table,
    try_each_dial,
)
from dicebook.model.counting import followers
from dicebook.model.scoring import softmax
from dicebook.model.tokens import tokenise

PETS = followers(tokenise("the cat sat. the dog sat. the cat ran. a dog ran."))


@given(st.lists(st.tuples(st.floats(-5, 5), st.integers(1, 9)), min_size=2, max_size=6))
def test_the_gradient_is_the_slope_that_nudging_finds(box):
    scores, counts = zip(*box, strict=True)
    for dial, slope in enumerate(gradient(scores, counts)):
        up, down = (
            box_loss([score + by * (n == dial) for n, score in enumerate(scores)], counts)
            for by in (1e-5, -1e-5)
        )
        assert slope == pytest.approx((up - down) / 2e-5, abs=1e-6)


def test_trying_each_dial_finds_the_counted_shares():
    scores = [0, 0, 0]
    while (tried := try_each_dial(scores, [6, 3, 1], 0.01)) != scores:
        scores = tried
    assert softmax(scores) == pytest.approx([0.6, 0.3, 0.1], abs=0.005)


def test_plain_steps_shrink_on_the_way_to_the_bottom():
    path = Valley(3, 4).walk(0, 2, 40)
    assert path[1] == 0.5
    assert path[-1] == pytest.approx(log(3)) == Valley(3, 4).bottom
    moves = [after - before for before, after in pairwise(path[:12])]
    assert moves == sorted(moves, reverse=True)


def test_steps_that_are_too_large_never_settle():
    *_, before, last = Valley(1, 2).walk(1, 12, 200)
    assert before < -1 and last > 1


def test_a_table_of_dials_takes_the_same_step_as_each_of_its_boxes():
    _, stepped = train_table(PETS, 8, (0, 1))
    row = stepped.chances["the",]
    counts = [{"cat": 2, "dog": 1}.get(token, 0) for token in row]
    scores = [-8 * 3 / 16 * slope for slope in gradient([0] * 7, counts)]
    assert list(row.values()) == pytest.approx(softmax(scores))


def test_a_trained_table_arrives_at_the_counted_one():
    run = train_table(PETS, safe_step_size(PETS), range(0, 3001, 100))
    assert run[0].loss == pytest.approx(log(7))
    assert all(after.loss < before.loss for before, after in pairwise(run))
    sentences = 3 / 4 * 2 / 3 / 2, 3 / 4 / 3 / 2, 3 / 4 * 2 / 3 / 2, 1 / 4 / 2
    assert 0 < run[-1].loss + sum(map(log, sentences)) / 16 < 0.002
    assert run[-1].chances["the",]["cat"] == pytest.approx(2 / 3, abs=0.002)
    assert run[-1].chances["a",]["dog"] == pytest.approx(1, abs=0.002)
    assert 0 < run[-1].chances["a",]["cat"] < 0.001
