"""Which sentences go on a board."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from dicebook.kit.paper import Format
from dicebook.kit.passages import board, passage_of
from dicebook.kit.study import Study
from support.books import DRAGON
from support.texts import AWKWARD, STORIES

ANIMALS = ["HEN", "FOX", "OWL", "CAT", "DOG", "PIG"]
FRONT = "\n\n".join(
    [
        "CONTENTS",
        *(f"THE {a} AND THE {b}." for a in ANIMALS for b in ANIMALS),
        *(f"The {a.title()} and the Moon .... {n}" for n, a in enumerate(ANIMALS)),
        "Copyright 2020 by the school. Printed in the town by the school.",
        "Chapter 1. The dog and the ball",
    ]
)


def lines_on(prose, **format):
    return passage_of(Study(prose, "Ours"), Format(**format)).text.sequences


@pytest.mark.parametrize("story", STORIES)
def test_an_ordinary_story_meets_the_targets(story):
    lines, cards, random = lines_on(STORIES[story]), {}, Random(1)
    for word, follower in (pair for line in lines for pair in pairwise(("", *line))):
        cards.setdefault(word, []).append(follower)
    choices = [Counter(each) for each in cards.values() if len(set(each)) > 1]
    assert len(choices) >= 14 and sum(len(set(each.values())) > 1 for each in choices) >= 4
    rolled = []
    for _ in range(2000):
        words = [""]
        while words[-1] in cards:
            words.append(random.choice(cards[words[-1]]))
        rolled.append(tuple(words[1:]))
    assert 6 <= sum(map(len, rolled)) / len(rolled) <= 14
    assert sum(each not in lines for each in rolled) >= 0.8 * len(rolled)


@pytest.mark.parametrize("story", [STORIES["trip"], "We saw a hen. The hen saw us. We ran."])
def test_headings_contents_and_credits_are_never_chosen(story):
    lines = lines_on(f"{FRONT}\n\n{story}")
    assert len(lines) >= 3 and set(lines) <= set(Study(story, "").text.sequences)
    assert all(line[-1] in ".!?" for line in lines)


@pytest.mark.parametrize(
    "change",
    [str.upper, lambda prose: re.sub("[.!?] ?", "\n", prose)],
    ids=["in capitals", "with no full stops"],
)
def test_a_story_is_not_taken_for_headings(change):
    assert len(lines_on(change(STORIES["space"]))) >= 10


def test_a_text_that_fits_is_used_whole_and_folded_only_if_it_must_be():
    assert not board(Study(DRAGON, ""), Format()).folded
    made = board(Study(STORIES["bed"][:480].rpartition(".")[0] + ".", ""), Format())
    assert made.passage is None and made.folded and len(made.sheets) == 1


@pytest.mark.parametrize("prose", [STORIES["bed"], AWKWARD["novel"]], ids=["story", "novel"])
def test_paper_type_size_and_title_never_change_the_game(prose):
    formats = [Format(), Format("letter"), Format("letter", large_print=16)]
    boards = [board(Study(prose, title), each) for each in formats for title in ("A", "Long " * 40)]
    assert len({(each.passage, each.folded) for each in boards}) == 1
    assert [len(each.sheets) for each in boards[:4]] == [1] * 4 and len(boards[-1].sheets) > 1


def test_more_sheets_hold_more():
    study = Study(AWKWARD["novel"], "")
    one, three = (board(study, Format(sheets=each)) for each in (1, 3))
    assert len(three.sheets) == 3
    assert three.part_of(study).tokens > 2 * one.part_of(study).tokens


def test_taking_a_sentence_away_never_adds_a_sheet():
    sentences = re.findall(r"[^.!?]+[.!?]", STORIES["space"])[:12]
    format = Format("letter", sheets=4)
    assert len(board(Study(" ".join(sentences), ""), format).sheets) == 1
    for n in range(1, len(sentences)):
        for fewer in (sentences[:n], sentences[:n] + sentences[n + 1 :]):
            assert len(board(Study(" ".join(fewer), ""), format).sheets) == 1


def test_a_long_list_of_contents_in_small_letters_is_never_chosen():
    entries = [f"The {a} and the {b}".capitalize() for a in ANIMALS for b in ANIMALS]
    story = "We saw a hen. The hen saw us. We ran to read the letter I wrote."
    assert lines_on("\n\n".join(["Contents", *entries, story])) == Study(story, "").text.sequences
