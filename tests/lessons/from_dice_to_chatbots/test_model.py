"""Preference pairs, marked practice, and the size of a full table."""

from fractions import Fraction
from itertools import islice, pairwise, product
from random import Random

import pytest

from dicebook.kit.study import Study
from dicebook.lessons.from_dice_to_chatbots import chatbots
from dicebook.lessons.from_dice_to_chatbots.coaching import (
    answer_boxes,
    chance_right,
    practise,
    preferring,
)

SUMS = list(product(range(1, 7), repeat=2))


def test_a_pair_changes_only_the_steps_where_its_replies_differ():
    model = Study("We can help. We can wait. We can wait. We will go.", "Replies").followers
    tuned = preferring(model, ("we", "can", "help", "."), ("we", "can", "wait", "."))
    assert tuned.counts["can",] == {"help": 2, "wait": 1}
    assert tuned.counts["we",] == model.counts["we",] == {"can": 3, "will": 1}
    assert model.counts["can",] == {"help": 1, "wait": 2}


def test_a_pair_never_takes_the_last_bead():
    model = Study("Say yes. Say no.", "Replies").followers
    tuned = preferring(model, ("say", "yes", "."), ("say", "no", "."))
    assert tuned.chance_of(("say", "no", ".")) == Fraction(1, 3)


def test_one_try_at_a_sum_has_two_outcomes():
    def after_one_try(seed):
        return next(islice(practise(answer_boxes(SUMS), [(3, 4)], Random(seed)), 1, None))

    assert set(map(after_one_try, range(80))) == {Fraction(4, 14), Fraction(1, 10)}


def test_practice_improves_only_the_sums_that_are_tried():
    boxes = answer_boxes(SUMS)
    curve = list(islice(practise(boxes, SUMS[:20], Random(3)), 40))
    assert curve[0] == chance_right(boxes, SUMS[20:]) == Fraction(1, 11)
    assert all(earlier <= later for earlier, later in pairwise(curve))
    assert curve[-1] > 0.95


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (324, "324"),
        (50_000**2, "2.5 billion"),
        (50_000**3, "125 trillion"),
        (50_000**4, "6.25 million trillion"),
        (10**24, "1 trillion trillion"),
    ],
)
def test_large_numbers_in_words(number, said):
    assert chatbots.in_words(number) == said


@pytest.mark.parametrize("vocabulary", [2, 10, 18, 1000, 50_000])
def test_digits_are_counted_without_the_number(vocabulary):
    for context in (1, 3, 500):
        assert chatbots.digits(vocabulary, context) == len(str(vocabulary**context))
