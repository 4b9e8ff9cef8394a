"""Softmax and loss, against published figures and sums worked by hand."""

from fractions import Fraction
from math import inf, log

import pytest

from dicebook.kit.wording import decimal, percent
from dicebook.model.counting import count, equal, followers, frequency
from dicebook.model.scoring import Guesser, average_loss, hold_out, loss, softmax, training_loss
from dicebook.model.tokens import tokenise

PETS = tokenise("the cat sat. the dog sat. the cat ran. a dog ran.")
VERSE = tokenise("she sells sea shells on the sea shore, so she says", "character")


def test_softmax_of_four_scores():
    chances = softmax([8.4, 6.1, 5.2, -3.2])
    assert [percent(chance) for chance in chances] == ["87.6%", "8.8%", "3.6%", "0.0%"]


def test_softmax_depends_only_on_the_gaps_however_large_the_scores():
    assert softmax([5001, 5000, 4998]) == pytest.approx(softmax([1, 0, -2]))


def test_loss_of_the_chance_given_to_the_right_word():
    losses = [decimal(loss(Fraction(chance, 100)), 2) for chance in (99, 87, 50, 1)]
    assert losses == ["0.01", "0.14", "0.69", "4.61"]
    assert (loss(1), loss(0), decimal(loss(Fraction(1, 65)), 4)) == (0, inf, "4.1744")


def test_each_model_marks_a_sentence():
    def chances(model):
        return [mark.chance for mark in Guesser(model, 7).marks(["the", "cat", "sat", "."])]

    assert chances(equal(PETS)) == [Fraction(1, 7)] * 4
    assert chances(frequency(PETS)) == [Fraction(seen, 16) for seen in (3, 2, 2, 4)]
    assert chances(followers(PETS)) == [Fraction(3, 4), Fraction(2, 3), Fraction(1, 2), 1]


def test_training_loss_is_the_loss_of_marking_every_token():
    for model in (frequency(PETS), followers(PETS), followers(PETS, 2)):
        assert training_loss(model) == pytest.approx(Guesser(model, 7).loss_on(PETS))


def test_a_masked_token_is_context_but_is_not_marked():
    marks = Guesser(followers(PETS), 7).marks(["the", "cat", "sat", "."])
    assert average_loss(marks) == pytest.approx(log(4) / 4)
    assert average_loss(marks, masked=2) == pytest.approx(log(2) / 2)


def test_an_unseen_pair_has_endless_loss_until_it_is_smoothed():
    training, held_out = hold_out(PETS, 3)
    assert Guesser(followers(training), 7).held_out_loss(held_out) == inf
    by_hand = (log(10) + log(7) + log(8) + log(8 / 2)) / 4
    assert Guesser(followers(training), 7, 1).held_out_loss(held_out) == pytest.approx(by_hand)


@pytest.mark.parametrize("kind", ["equal", "frequency", "followers"])
@pytest.mark.parametrize("backoff", [False, True])
@pytest.mark.parametrize("context", [("the", "cat"), ("dog", "cat"), ("a", "a")])
def test_smoothed_chances_add_up_to_one(kind, backoff, context):
    model = count(kind, hold_out(PETS, 3)[0], 2)
    guesser = Guesser(model, PETS.distinct, Fraction(1, 10), backoff)
    assert sum(guesser.chance(context[: model.memory], token) for token in PETS.counts) == 1


@pytest.mark.parametrize("memory", [0, 1, 2, 3])
def test_held_out_characters_have_their_true_context(memory):
    prose, cut = "".join(VERSE.sequences[0]), 37
    losses = []
    for place in range(cut, len(prose)):
        context = prose[place - memory : place]
        seen = [prose[at] for at in range(memory, cut) if prose[at - memory : at] == context]
        ends_training = memory > 0 and prose[:cut].endswith(context)
        total = len(seen) + ends_training + VERSE.distinct
        losses.append(-log((seen.count(prose[place]) + 1) / total))
    training, held_out = hold_out(VERSE, cut)
    guesser = Guesser(followers(training, memory), VERSE.distinct, 1)
    assert guesser.held_out_loss(held_out) == pytest.approx(sum(losses) / len(losses))
