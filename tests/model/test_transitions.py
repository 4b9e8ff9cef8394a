"""The transition table and its samples, against plain string searches."""

import re
from collections import Counter
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from dicebook.lessons.letter_by_letter.transitions import Transitions, places_of, samples
from dicebook.model.counting import followers
from dicebook.model.tokens import tokenise

LETTERS = st.text("abc", min_size=2, max_size=60)


def table_of(prose):
    return Transitions.of(followers(tokenise(prose, "letter")))


@given(LETTERS)
def test_every_pair_is_counted_once_and_rows_add_up(prose):
    table = table_of(prose)
    assert list(table.rows) == sorted(set(prose[:-1]))
    for first in table.rows:
        for second in "abc":
            assert table.count(first, second) == len(re.findall(f"{first}(?={second})", prose))
        assert sum(table.chance(first, second) for second in "abc") == 1


def test_guesses_go_down_the_row_and_then_through_the_alphabet():
    table = table_of("The thin hat, the end")
    assert table.chance("t", "h") == Fraction(3, 4)
    assert [table.guesses("t", letter) for letter in "h ae"] == [1, 2, 3, 4]
    assert table.guesses("t", "z") == len(table.rows) + 1


@given(LETTERS, st.integers(2, 12))
def test_samples_are_what_each_slice_would_count(prose, size):
    slices = re.findall("." * size, prose)
    counted = [Counter(re.findall("a(?=(.))", each)) for each in slices]
    assert samples(prose, places_of(prose, "a"), size) == list(filter(None, counted))
