"""The key and its slips agree with a pupil who has only the sheet."""

import re
from collections import Counter
from fractions import Fraction
from itertools import accumulate, count

import pytest

from dicebook.document.views import spoken
from dicebook.kit.values import Table, Word
from support import pupil
from support.books import sheets
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    numbers,
    rows_of,
)
from support.keys import read_tally, stated_number
from support.pages import number
from support.pupil import as_percent
from support.slips import check_slips, stated
from support.texts import STORY

LESSON = "the-temperature-dial"
# Only "the" has a favourite, and it has eleven followers.
ZOO = """The ant met the bat. The cow fed the dog. The eel bit the fox. The gnu saw the hen.
The owl led the yak. The zebra ran home. A boy rode the zebra back. Rain soaked the zebra."""


def greedy_path(question):
    tables = {word: read_tally(followers) for word, followers in question.of(Table)[0].rows}
    written, limit = question.of(Word)[:1], stated_number(r"added (\d+)", question)
    while len(written) <= limit and written[-1] not in pupil.CLOSERS:
        written.append(max(tables[written[-1]], key=tables[written[-1]].get))
    return written


@pytest.mark.parametrize("level", ["support", "core"])
@pytest.mark.parametrize("prose", [STORY, ZOO], ids=["story", "zoo"])
def test_a_greedy_path_has_a_favourite_to_find(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
        tables = dict(sheet["greedy"].of(Table)[0].rows)
        # A support sheet takes the first step for the pupil.
        steps = greedy_path(sheet["greedy"])[1 if level == "support" else 0 : -1]
        counts = [sorted(read_tally(tables[word]).values()) for word in steps]
        assert any(len(each) > 1 and each[-1] > each[-2] for each in counts)


def test_a_long_row_of_followers_keeps_the_commonest_and_says_so():
    (sheet,) = sheets(LESSON, ZOO, variants=1)
    listed = read_tally(dict(sheet["greedy"].of(Table)[0].rows)["the"])
    every = Counter(re.findall(r"the (\w+)", ZOO.lower()))
    assert len(listed) == 9 < len(every) and listed.items() <= every.items()
    assert min(listed.values()) >= max(every[word] for word in every.keys() - listed.keys())
    assert "lists only its 9 commonest" in sheet["greedy"].wording


@HARDER_LEVELS
def test_greedy_choice_and_temperature(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice, variants=8):
        greedy = sheet["greedy"]
        assert list(greedy.answers[0].tokens) == pupil.tokens_in([greedy_path(greedy)])

        for question in (sheet["cold"], sheet["hot"]):
            power = 1 / stated_number(r"temperature of ([\d./]*\d)", question)
            *counts, total = question.of(Table)[0].rows[0][1:]
            new = [round(each ** float(power)) for each in counts]
            assert [n**power.denominator for n in new] == [n**power.numerator for n in counts]
            chances = [pupil.as_percent(Fraction(n, sum(new)), 0) for n in new]
            assert total == sum(counts)
            assert question.answers == [*new, sum(new), *chances]


@HARDER_LEVELS
def test_cuts_and_beams(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice, variants=8):
        cut = sheet["cut"]
        weights = list(cut.of(Table)[0].rows[0][1:])
        assert weights == sorted(set(weights), reverse=True)
        squares = [n * n for n in weights] if "temperature of 0.5" in cut.wording else []
        running = list(accumulate(squares or weights))
        k, p = (
            int(stated_number(r"Top-k of (\d+)", cut)),
            stated_number(r"Top-p of (\d+)%", cut) / 100,
        )
        kept = next(n for n in count(1) if running[n - 1] >= p * running[-1])
        top_k, top_p = (Fraction(running[0], running[n - 1]) for n in (k, kept))
        assert cut.answers == [*squares, *running, top_k, kept, top_p]

        rows = sheet["beam"].of(Table)[0].rows
        both = {row: Fraction(row[1]) * Fraction(row[3]) for row in rows}
        *products, greedy, beam = sheet["beam"].answers
        assert list(map(Fraction, products)) == list(both.values())
        assert len({row[1] for row in rows}) == len(set(products)) == len(rows)
        likeliest = sorted(rows, key=lambda row: -Fraction(row[1]))
        for answer, row in ((greedy, likeliest[0]), (beam, max(likeliest[:2], key=both.get))):
            assert spoken(answer) == f"{row[0].label} → {row[2].label}"


@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_there_are_two_hundred_different_sheets(level):
    found = sheets(LESSON, level=level, variants=200)
    assert len({repr([question.shown for question in each.values()]) for each in found}) == 200


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        written = greedy_path(sheet["greedy"])
        assert sheet["greedy"].of(Word)[1].label == written[1]
        assert list(sheet["greedy"].answers[0].tokens) == pupil.tokens_in([written])

        for name, power in (("cold", 2), ("hot", 0.5)):
            rows, done = rows_of(sheet[name])
            example, *new = (round(int(row[1]) ** power) for row in rows)
            total = example + sum(new)
            assert done and example in numbers(rows[0][2]) and "2 × 2 = 4" in rows[0][2]
            assert sheet[name].of(Word) == [rows[-1][0]]
            assert sheet[name].answers == [*new, total, new[-1], total]

        cut, (counts, totals) = sheet["cut"], rows_of(sheet["cut"])[0]
        running = list(accumulate(map(int, counts[1:])))
        k, target = stated_number(r"first (\d)", cut), stated_number(r"total is (\d+)", cut)
        kept = next(n for n in count(1) if running[n - 1] >= target)
        assert int(totals[1]) == running[0] and cut.wording.count(f"is {running[0]} out of") == 2
        assert cut.answers == [*running[1:], running[int(k) - 1], kept, running[kept - 1]]

        rows, done = rows_of(sheet["beam"])
        both = [numbers(row[1])[0] * numbers(row[2])[0] for row in rows]
        greedy = max(rows, key=lambda row: numbers(row[1]))
        assert done and numbers(rows[0][3])[2:] == [both[0], 100]
        assert list(map(spoken, sheet["beam"].answers)) == [
            str(both[1]),
            greedy[0],
            rows[both.index(max(both))][0],
        ]


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        if "Top-k:" in sheet["cut"].wording:  # support
            running = accumulate(map(int, rows_of(sheet["cut"])[0][0][1:]))
            target = number(stated(r"total is (\d+)", sheet["cut"]))
            yield "cut", -2, "stopping short of the target", sum(n < target for n in running)
            return
        for name in ("cold", "hot"):
            *counts, total = sheet[name].of(Table)[0].rows[0][1:]
            power = 1 / number(stated(r"temperature of ([\d./]*\d)", sheet[name]))
            new = round(counts[0] ** float(power))
            stale = as_percent(Fraction(new, total), 0)
            yield name, len(counts) + 1, "dividing by the old total", stale

        cut = sheet["cut"]
        power = 2 if "temperature of 0.5" in cut.wording else 1
        running = list(accumulate(count**power for count in cut.of(Table)[0].rows[0][1:]))
        target = number(stated(r"Top-p of (\d+)%", cut)) / 100 * running[-1]
        yield "cut", -3, "dividing by the old total", Fraction(running[0], running[-1])
        yield "cut", -2, "stopping short of the target", sum(each < target for each in running)

        paths = sheet["beam"].of(Table)[0].rows
        for place, (_, first, _, second, _) in enumerate(paths):
            yield "beam", place, "adding the chances", f"{float(number(first) + number(second)):g}"
        best = max(paths, key=lambda path: number(path[1]) * number(path[3]))
        yield "beam", -1, "keeping a path that was dropped", f"{best[0].label} → {best[2].label}"

    check_slips(LESSON, mistakes, STORY)
