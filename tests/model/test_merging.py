"""Learning word pieces, against counts by hand and a slow version that works on strings."""

import re
from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from dicebook.lessons.letter_by_letter.byte_pairs import Merge, cut, learn

WORDS = st.dictionaries(st.text("abc", min_size=1, max_size=8), st.integers(1, 4), max_size=8)


def slowly(words):
    """Every merge and the final spelling, recounting the whole text each round."""
    lines, merges = [" ".join(word) for word, times in words.items() for _ in range(times)], []
    while True:
        pairs = [pair for line in lines for pair in pairwise(line.split())]
        best = max(pairs, key=pairs.count, default=None)
        if pairs.count(best) < 2:
            return merges, {line.replace(" ", ""): tuple(line.split()) for line in lines}
        merges.append((*best, pairs.count(best)))
        lines = [re.sub(rf"\b{best[0]} {best[1]}\b", "".join(best), line) for line in lines]


@given(WORDS)
def test_learning_and_cutting_agree_with_recounting(words):
    merges, spelt = slowly(words)
    learned = list(learn(words))
    assert learned == merges
    assert {word: cut(word, learned) for word in words} == spelt


def test_a_count_by_hand():
    merges = list(learn(Counter(["sing", "ring", "thing", "thin"])))
    assert merges == [("i", "n", 4), ("in", "g", 3), ("t", "h", 2)]
    assert cut("nothing", merges) == ("n", "o", "th", "ing")


def test_a_tie_goes_to_the_pair_met_first():
    assert next(learn({"zoab": 2})).piece == "zo"


def test_the_order_of_merges_decides_the_cut():
    merges = [Merge("h", "e", 2), Merge("t", "h", 2)]
    assert cut("the", merges) == ("t", "he")
    assert cut("the", merges[::-1]) == ("th", "e")


@given(WORDS, st.text("abcd", max_size=12))
def test_any_word_can_be_spelt(words, word):
    assert "".join(cut(word, learn(words))) == word
