"""The key and its slips agree with a pupil who has only the sheet."""

import json
from fractions import Fraction
from itertools import product

import pytest

from dicebook.document.tree import Widget, walk
from dicebook.document.views import spoken
from dicebook.kit.study import Study
from dicebook.kit.values import Faces, Passage, Table, Word
from dicebook.lessons.word_frequency.frequency import bags, teaching_bag
from dicebook.lessons.word_frequency.frequency_exercises import unworked
from support import pupil
from support.books import DRAGON, edition, part_of, sheets, values_in
from support.examples import TOKENS
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    check_first_turn,
    numbers,
    rows_of,
    short_lines,
    work_out,
)
from support.keys import check_printed_rolls, lines_counted
from support.slips import ADDED, REVERSED, STOP, check_slips, fixed, misplays, unstopped
from support.texts import FARM, STORY

LESSON = "word-frequency"


@HARDER_LEVELS
def test_the_key_agrees_with_a_pupil(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice):
        check_printed_rolls(sheet["rolls"])

        tokens = pupil.tokens_in(pupil.read_lines(*sheet["shares"].of(Passage)))
        expected = []
        for token, *_ in sheet["shares"].of(Table)[0].rows:
            count = tokens.count(token)
            expected += [count, f"{count}/{len(tokens)}"]
            expected += [pupil.as_percent(Fraction(count, len(tokens)))]
        assert sheet["shares"].answers == expected

        first, last = sheet["faces"].of(Faces)
        readings = list(product(range(first.first[0], last.first[0] + 1), repeat=len(first.first)))
        counts = [row[1] for row in sheet["faces"].of(Table)[0].rows[:-1]]
        widths = [count * (len(readings) // sum(counts)) for count in counts]
        expected = []
        for width in [*widths, len(readings) - sum(widths)]:
            owned, readings = readings[:width], readings[width:]
            expected += [width, Faces(first.die, owned[0], owned[-1]) if owned else "none"]
        assert sheet["faces"].answers == expected

        (table,), (token,) = sheet["rounding"].of(Table), sheet["rounding"].of(Word)
        column = table.head.index(token, 1)
        share, rounded = (Fraction(row[column], sum(row[1:])) for row in table.rows)
        verdict = "too often" if rounded > share else "too seldom"
        assert sheet["rounding"].answers == [
            pupil.as_percent(share),
            pupil.as_percent(rounded),
            verdict,
        ]

        total, count, turns = sheet["tally"].of(int)
        assert sheet["tally"].answers == [str(count * turns // total)]


@pytest.mark.parametrize("prose", [DRAGON, STORY, FARM], ids=["dragon", "story", "farm"])
def test_what_is_to_be_counted_is_not_what_the_chapters_count(prose):
    chapter = part_of(edition(prose, [LESSON]), "chapter", LESSON)
    values, (roller,) = values_in(chapter.body), walk(chapter.body, Widget)
    counted = {row[0] for each in values if isinstance(each, Table) for row in each.rows}
    counted |= {
        *json.loads(roller.data)["tallied"],
        *(each for each in values if isinstance(each, Word)),
    }
    for sheet in sheets(LESSON, prose, variants=8):
        asked = {row[0] for row in sheet["shares"].of(Table)[0].rows}
        stated = {row[0] for row in sheet["faces"].of(Table)[0].rows}
        stated |= {*sheet["rounding"].of(Table)[0].head, *sheet["tally"].of(Word)}
        assert len(asked) > 1 and not asked & counted and not asked & stated


def test_the_worksheet_avoids_the_counts_of_the_worked_example():
    study = Study(DRAGON, "Dragon")
    taught = teaching_bag(study, study.die).counts
    assert taught not in [bag.counts for bag in unworked(study, bags(study, study.die, 3), [])]


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    whole = lines_counted(LESSON, prose, dice)
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        check_printed_rolls(sheet["rolls"])
        check_first_turn(sheet["rolls"])

        shares, tokens = sheet["shares"], pupil.tokens_in(whole)
        rows, done = rows_of(shares)
        example, *counts = (pupil.tokens_in(short_lines(shares)).count(row[0]) for row in rows)
        assert done and [example, *counts] == [tokens.count(row[0]) for row in rows]
        assert f"{rows[0][0]} is {rows[0][2]} out of {len(tokens)} " in shares.wording
        assert int(rows[0][2]) == example and shares.answers == [*counts, counts[0]]

        first, last = sheet["faces"].of(Faces)
        readings = list(product(range(first.first[0], last.first[0] + 1), repeat=len(first.first)))
        (each,), (rows, done) = sheet["faces"].of(int) or [1], rows_of(sheet["faces"])
        widths, expected = [int(row[1]) * each for row in rows[:-1]], []
        for width in [*widths, len(readings) - sum(widths)]:
            owned, readings = readings[:width], readings[width:]
            expected += [width, Faces(first.die, owned[0], owned[-1]) if owned else "none"]
        assert rows[0][2:] == list(map(spoken, expected[:2]))
        assert sheet["faces"].answers == expected[2:]

        (table, _), (token,) = sheet["rounding"].of(Table), sheet["rounding"].of(Word)
        rows, column = rows_of(sheet["rounding"], 1)[0], table.head.index(token, 1)
        assert [numbers(row[1]) for row in rows] == [
            [row[column], sum(row[1:])] for row in table.rows
        ]
        fair, rounded = work_out(rows)
        assert sheet["rounding"].answers == [
            rounded,
            "too often" if rounded > fair else "too seldom",
        ]

        total, turns = sheet["tally"].of(int)
        count = tokens.count(sheet["tally"].of(Word)[0])
        assert sheet["tally"].answers == [str(count * turns // total)]


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED])
        wordy = unstopped(pupil.tokens_in(pupil.read_lines(*sheet["shares"].of(Passage))))
        for place, (token, *cells) in enumerate(sheet["shares"].of(Table)[0].rows):
            yield "shares", place * len(cells) + 1, STOP, f"{wordy.count(token)}/{len(wordy)}"
        each = Fraction(sheet["tally"].of(int)[-1], len(set(TOKENS)))
        yield "tally", 0, "using Model 1", fixed(each, 1).removesuffix(".0")

    check_slips(LESSON, mistakes)
