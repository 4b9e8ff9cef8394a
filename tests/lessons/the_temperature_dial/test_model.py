"""Greedy choice and beam search, against hand counts and against trying every path."""

from fractions import Fraction
from itertools import product

import pytest

from dicebook.lessons.the_temperature_dial.beams import Greedy, Path, beam_search, greedy
from dicebook.model.counting import followers
from dicebook.model.tokens import tokenise
from support.books import DRAGON
from support.texts import LYRICS


def model(prose, memory=1):
    return followers(tokenise(prose), memory)


def test_greedy_choice_ends_or_loops():
    assert greedy(model("a cat sat. a cat ran. a dog ran.")) == Greedy(("a", "cat", "ran", "."))
    looping = "it is on and on and on."
    assert greedy(model(looping)) == Greedy(("it", "is", "on"), ("and", "on"))
    assert greedy(model(looping), ("and",)) == Greedy((), ("on", "and"))
    assert not greedy(model(looping, 4)).loop


def test_a_beam_finds_what_greedy_choice_misses():
    trained = model("a x. a y. a z. b w. b w.")
    assert beam_search(trained, 1, 2)[-1][0] == Path(("a", "x"), Fraction(1, 5))
    assert beam_search(trained, 2, 2)[-1][0] == Path(("b", "w"), Fraction(2, 5))


def test_a_narrow_beam_can_drop_the_best_path():
    trained = model("a p. a q. a r. a s. b t. b u. b v. c w. c w.")
    assert beam_search(trained, 2, 2)[-1][0].chance == Fraction(1, 9)
    assert beam_search(trained, 3, 2)[-1][0] == Path(("c", "w"), Fraction(2, 9))


@pytest.mark.parametrize("prose", [DRAGON, LYRICS], ids=["dragon", "lyrics"])
def test_a_beam_of_one_is_greedy(prose):
    trained = model(prose)
    for (word,) in trained.contexts[1:]:
        found = greedy(trained, (word,))
        expected = (found.opening + found.loop * 6)[:6]
        assert beam_search(trained, 1, 6, (word,))[-1][0].tokens == expected


def test_a_wide_enough_beam_tries_every_path():
    trained = model("go on. go go on. on we go! we go on and on. go.")
    text, expected = trained.text, {}
    for tokens in product(text.counts, repeat=4):
        length = next((n for n, token in enumerate(tokens, 1) if text.stops(token)), 4)
        if chance := trained.chance_of(tokens[:length]):
            expected[tokens[:length]] = chance
    paths = beam_search(trained, 10_000, 4)[-1]
    assert {path.tokens: path.chance for path in paths} == expected
    assert [path.chance for path in paths] == sorted(expected.values(), reverse=True)
    assert sum(expected.values()) == 1
