"""The key and its slips agree with a pupil who has only the sheet."""

import json
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import prod

import pytest

from dicebook.document.tree import Widget, walk
from dicebook.document.views import spoken
from dicebook.kit.exercises import LEVELS, parts_of
from dicebook.kit.values import Drawing, Passage, Sentence, Table, Word
from support import pupil
from support.books import DRAGON, edition, part_of, sheets, values_in
from support.examples import DRAGON_LINES
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    check_first_turn,
    numbers,
    rows_of,
    short_lines,
    tally_followers,
    work_out,
)
from support.keys import check_printed_rolls, lines_counted
from support.slips import (
    ADDED,
    REVERSED,
    STOP,
    WASTED,
    check_slips,
    leaders,
    misplays,
    tallied,
    unstopped,
)
from support.texts import FARM, SMALL, STORY

LESSON = "follower-tables"


@HARDER_LEVELS
def test_the_key_agrees_with_a_pupil(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice):
        check_printed_rolls(sheet["rolls"])
        lines = pupil.read_lines(*sheet[""].of(Passage))
        pairs = pupil.pairs_in(lines)

        after = pupil.followers_of(lines, *sheet["table"].of(Word))
        tally, *counts = sheet["table"].answers
        assert set(spoken(tally).split(", ")) == {f"{token} {n}" for token, n in after.items()}
        assert counts == [after.total(), max(after.values()), after.total()]

        verdicts = []
        for sentence, _ in sheet["could-it"].of(Table)[0].rows:
            closed = [*sentence.tokens, *["END"] * (sentence.tokens[-1] not in ".!?")]
            unseen = [pair for pair in pairwise(["START", *closed]) if not pairs[pair]]
            assert len(unseen) <= 1
            verdicts.append("No: {} → {}".format(*unseen[0]) if unseen else "Yes")
        assert list(map(spoken, sheet["could-it"].answers)) == verdicts
        assert {verdict[:2] for verdict in verdicts} == {"Ye", "No"}

        opening = pairwise(["START", *sheet["chance"].of(Sentence)[0].tokens])
        chances = [Fraction(pairs[a, b], pupil.followers_of(lines, a).total()) for a, b in opening]
        assert sheet["chance"].answers == [prod(chances)]


@pytest.mark.parametrize(
    "prose", [DRAGON, STORY, SMALL, FARM], ids=["dragon", "story", "small", "farm"]
)
def test_the_table_to_be_built_is_not_one_that_the_chapter_counts(prose):
    chapter = part_of(edition(prose, [LESSON]), "chapter", LESSON)
    data = {widget.id: json.loads(widget.data) for widget in walk(chapter.body, Widget)}
    values = values_in(chapter.body)
    (beads,) = (each.data["boxes"] for each in values if isinstance(each, Drawing))
    headings = [spoken(each.head[0]) for each in values if isinstance(each, Table)]
    slid_over = [token for line in data["window"]["lines"] for token in line]
    for level in LEVELS:
        for sheet in sheets(LESSON, prose, level, variants=6):
            lines, (word,) = pupil.read_lines(chapter.hand.printed), sheet["table"].of(Word)
            assert word not in beads and f"After {word}" not in headings
            assert word not in [box["word"] for box in data["fill-a-box"]["boxes"]]
            assert word in data["three-models"]["closed"]
            assert slid_over.count(word) < pupil.tokens_in(lines).count(word)


def test_no_sentence_to_judge_is_one_that_the_chapter_rolls():
    def sentences_in(value):
        if isinstance(value, Sentence):
            return {value}
        return {each for part in parts_of(value) for each in sentences_in(part)}

    chapter = part_of(edition(DRAGON, [LESSON]), "chapter", LESSON)
    shown = sentences_in(values_in(chapter.body))
    rolled = {each for each in shown if chapter.study.followers.chance_of(each.tokens)}
    asked = sentences_in([sheet["could-it"].of(Table) for sheet in sheets(LESSON, variants=30)])
    assert len(rolled) > 5 and len(asked) > 20 and not rolled & asked


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    whole = lines_counted(LESSON, prose, dice)
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        check_printed_rolls(sheet["rolls"])
        check_first_turn(sheet["rolls"])

        after, counts = tally_followers(sheet["table"], whole)
        total = after.total()
        assert sheet["table"].answers == [*counts, total, max(after.values()), total]

        rows, done = rows_of(sheet["could-it"])
        verdicts = [rows[0][1], *sheet["could-it"].answers]
        for lines in (short_lines(sheet["could-it"]), whole):
            seen = (pupil.pairs_in(lines)[tuple(row[0].split(" → "))] for row in rows)
            assert verdicts == ["Yes" if count else "No" for count in seen]
        assert done and set(verdicts[1:]) == {"Yes", "No"}

        rows, games = rows_of(sheet["chance"])[0], numbers(sheet["chance"].wording)[0]
        for pair, chance, *_ in rows:
            word, token = pair.split(" → ")
            after = pupil.followers_of(whole, word)
            assert numbers(chance) == [after[token], after.total()]
        halfway, left = work_out(rows)
        assert [numbers(row[2])[0] for row in rows] == [games, halfway]
        assert sheet["chance"].answers == [left, left]


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED, WASTED])
        (word,) = sheet["table"].of(Word)
        wordy = Counter(unstopped(pupil.followers_of(DRAGON_LINES, word).elements()))
        yield "table", 0, "reversing the pair", tallied(leaders(DRAGON_LINES, word))
        yield "table", -3, STOP, wordy.total()
        opening = pairwise(["START", *sheet["chance"].of(Sentence)[0].tokens])
        boxes = [(pupil.followers_of(DRAGON_LINES, a), b) for a, b in opening]
        yield "chance", 0, "adding the chances", sum(Fraction(x[b], x.total()) for x, b in boxes)

    check_slips(LESSON, mistakes)
