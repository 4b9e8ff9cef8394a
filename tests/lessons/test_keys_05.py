"""Lesson 5's key agrees with a pupil who has only the sheet, and its chapter with the plays."""

import re
from fractions import Fraction
from itertools import pairwise

import pytest

from dicebook.document.views import plain_text
from dicebook.kit.charts import Bars, HeatMap
from dicebook.kit.values import Drawing, Passage, Phrase, Table, Word
from support.books import DRAGON, edition, sheets, values_in
from support.plays import after, plays
from support.pupil import as_percent, ring
from support.texts import STORY


@pytest.fixture(
    scope="module",
    params=[(DRAGON, "support"), (DRAGON, "core"), (DRAGON, "stretch"), (STORY, "stretch")],
    ids=["support", "core", "stretch", "story"],
)
def pack(request):
    return list(sheets(5, *request.param, variants=12))


def boxed(value):
    """The tokens that are drawn in boxes."""
    if isinstance(value, Phrase):
        return [token for part in value.parts for token in boxed(part)]
    return [str(value)] if isinstance(value, Word) else []


def true_chance(context, letter):
    return Fraction(after(context).get(letter, 0), sum(after(context).values()))


def test_a_small_sample(pack):
    for question in (sheet["sample"] for sheet in pack):
        sample = question.of(Passage)[0].text
        follower, letter = question.of(Word)[-2:]
        uses, hits = sample.count(letter), sample.count(letter + follower)
        ours = as_percent(Fraction(hits, uses), 0)
        whole = re.search(r"whole text gives (\d+%)", question.wording)[1]
        assert sample in plays() and not sample.endswith(letter)
        assert whole == as_percent(true_chance(letter, follower), 0)
        assert question.answers == [uses, hits, ours, abs(int(ours[:-1]) - int(whole[:-1]))]


def test_reading_the_table(pack):
    for question in (sheet["table"] for sheet in pack):
        (grid,) = question.of(Table)
        cell = {(row[0], b): n for row in grid.rows for b, n in zip(grid.head, row, strict=True)}
        chance = {(a, b): Fraction(cell[a, b], cell[a, "Whole row"]) for a, b in cell if len(b) < 2}
        # The chapter's map reads out every true chance.
        assert all(share != true_chance(*pair) for pair, share in chance.items() if share)
        first, second = question.of(Word)[:2]
        expected = [cell[first, second], as_percent(chance[first, second], 0)]
        if asked := re.search(r"written “(\w+)”.* that (\w) comes", question.wording, re.S):
            expected.append(as_percent(chance[asked[1][-1], asked[2]], 0))
        if "and then" in question.wording:
            third = question.of(Word)[-1]
            expected.append(as_percent(chance[first, second] * chance[second, third]))
        assert question.answers == expected


def test_merging_by_hand(pack):
    for question in (sheet["merge"] for sheet in pack):
        words = [" ".join(word) for word in question.of(Drawing)[0].data["words"]]
        rounds = len(question.of(Table)[0].head) - 1
        for done in range(rounds):
            pairs = [pair for word in words for pair in pairwise(word.split())]
            best = max(pairs, key=pairs.count)
            assert boxed(question.answers[done]) == list(best)
            assert question.answers[rounds + done] == pairs.count(best) > 1
            words = [ring(word, *best) for word in words]
        assert question.answers[-1] == len(" ".join(words).split())


def test_cutting_words(pack):
    for question in (sheet["cut"] for sheet in pack):
        listed = boxed(question.of(Phrase)[0])
        for (word, _), answer in zip(question.of(Table)[0].rows, question.answers, strict=True):
            spaced = " ".join(word)
            for left, right in zip(listed[::2], listed[1::2], strict=True):
                spaced = ring(spaced, left, right)
            assert boxed(answer) == spaced.split()
        assert "never merging a merged piece" in question.slips[-1]


def test_a_large_class_gets_different_sheets():
    found = sheets(5, variants=200)
    assert len({repr([each.answers for each in sheet.values()]) for sheet in found}) == 200


def test_the_chapter_reports_the_plays():
    chapter = edition(lessons=[5]).book.of_lesson("chapter", 5)
    values = values_in(chapter.body)
    prose = " ".join(plain_text(chapter.body).split())
    counted = f"{after('t')['h']:,} times out of {sum(after('t').values()):,}"
    assert f"{counted}. That is {as_percent(true_chance('t', 'h'), 0)}" in prose

    (heat,) = (value for value in values if isinstance(value, HeatMap))
    assert heat.cells == tuple(
        tuple(float(true_chance(a, b)) for b in heat.columns) for a in heat.rows
    )

    _, twins = (value for value in values if isinstance(value, Bars))
    for context, (_, chances) in zip(["th", "sh", "h"], twins.series, strict=True):
        assert chances[0] == true_chance(context, twins.labels[0]) and sum(chances) == 1

    spread = next(value for value in values if isinstance(value, Table))
    for size, samples, lowest, highest, close in spread.rows:
        cuts = [each for each in re.findall(f".{{{size}}}", plays()) if "t" in each[:-1]]
        shares = [Fraction(each.count("th"), each[:-1].count("t")) for each in cuts]
        near = sum(abs(share - true_chance("t", "h")) <= Fraction(1, 20) for share in shares)
        shown = (min(shares), max(shares), Fraction(near, len(cuts)))
        assert [samples, lowest, highest, close] == [len(cuts), *(as_percent(n, 0) for n in shown)]
