"""Prompts, and backing off when the model has no table for one."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.errors import DicebookError
from dicebook.kit.prompts import no_table, prompt_tokens
from dicebook.model.options import Options
from dicebook.model.sampling import Recorded, play, seeded

LINES = ["the cat sat down .", "the dog sat up .", "a cat sat still .", "the cat ran ."]
TEXT = Options().tokenise(" ".join(LINES))


def game(context, **options):
    return Options(context=context, **options).game(TEXT)


def longest_match(written, longest):
    """The longest ending of what is written that the text has, and what came after it there."""
    for length in range(longest, 0, -1):
        ending = (["<start>"] * length + list(written))[-length:]
        lines = [["<start>"] * length + line.split() for line in LINES]
        after = Counter(
            line[n]
            for line in lines
            for n in range(length, len(line))
            if line[n - length : n] == ending
        )
        if after:
            return tuple(ending), after
    return (), Counter(" ".join(LINES).split())


@given(
    st.lists(st.sampled_from(["the", "a", "cat", "dog", "sat", "yak"]), max_size=5),
    st.integers(1, 4),
    st.integers(0, 99),
)
def test_every_turn_uses_the_longest_context_that_has_a_table(prompt, context, seed):
    rolled = play(game(context), seeded(Random(seed)), 30, prompt, backoff=True)
    assert rolled.ending == "stop"
    for n, turn in enumerate(rolled.turns):
        expected = longest_match(rolled.tokens[: len(prompt) + n], context)
        assert (turn.context, turn.table.distribution.weights) == expected


def test_without_backoff_an_unseen_prompt_is_stuck():
    rolled = play(game(2), Recorded([]), prompt=["a", "dog"])
    assert (rolled.ending, rolled.tokens) == ("no table", ("a", "dog"))


def test_the_dials_still_apply_after_backing_off():
    cold = game(3, temperature=Fraction(1, 2))
    turn = play(cold, seeded(Random(1)), 1, ["yak", "cat"], backoff=True).turns[0]
    assert turn.table.distribution.weights == {"sat": 4, "ran": 1}


@pytest.mark.parametrize(
    ("prompt", "tokens"),
    [
        ("The  Cat,", ("the", "cat")),
        ("It rained. The dog", ("the", "dog")),
        ("Where is the cat?", ()),
        (" ", ()),
    ],
)
def test_a_prompt_is_its_unfinished_sentence(prompt, tokens):
    assert prompt_tokens(prompt, Options(), TEXT) == tokens


def test_a_prompt_with_no_word_is_refused():
    with pytest.raises(DicebookError, match="has no word to continue"):
        prompt_tokens(",,,", Options(), TEXT)


@pytest.mark.parametrize(
    ("prompt", "why", "instead"),
    [
        ("a dog", "never come together", "the table for “dog”"),
        ("yak sat", "“yak” is nowhere", "the table for “sat”"),
        ("the yak", "“yak” is nowhere", "plain word frequencies"),
        ("cat", "nothing in the training text begins that way", "the table for “cat”"),
    ],
)
def test_a_missing_table_is_explained(prompt, why, instead):
    explanation = no_table(game(2).model, tuple(prompt.split()))
    assert why in explanation and explanation.endswith(f"Backing off uses {instead}.")


def test_only_the_end_of_a_prompt_needs_a_table():
    assert no_table(game(2).model, ("yak", "the", "cat")) == ""
