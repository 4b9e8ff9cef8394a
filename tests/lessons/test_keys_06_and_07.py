"""Lessons 6 and 7 agree with a pupil who has only the page."""

import re
from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, count
from math import prod

import pytest

from dicebook.document.views import spoken
from dicebook.kit.boards import Format, board
from dicebook.kit.cards import Cards
from dicebook.kit.study import Study
from dicebook.kit.values import Passage, Phrase, Rolls, Sentence, Table, Word
from dicebook.lessons.a_longer_memory import memory
from dicebook.lessons.the_temperature_dial import temperature
from dicebook.model.dice import Die
from dicebook.model.options import Options
from dicebook.model.sampling import Recorded, play
from support import pupil
from support.books import DRAGON, ROOT, sheets
from support.texts import LYRICS, STORY

SETTINGS = pytest.mark.parametrize(
    ("prose", "level", "dice"),
    [
        (DRAGON, "core", "d6"),
        (DRAGON, "support", "d20"),
        (DRAGON, "stretch", "d10"),
        (STORY, "core", "d6"),
        (STORY, "stretch", "d6"),
        (LYRICS, "support", "d6"),
    ],
    ids=["core", "support", "stretch", "story", "story-stretch", "lyrics"],
)


def number(pattern, question):
    return Fraction(re.search(pattern, " ".join(question.wording.split()))[1])


def tally(phrase):
    return {token: int(n) for token, n in map(str.split, spoken(phrase).split(", "))}


def last_two(written):
    return " ".join(["START", *written][-2:])


@SETTINGS
def test_greedy_choice_and_temperature(prose, level, dice):
    for sheet in sheets(6, prose, level, dice, variants=8):
        greedy = sheet["greedy"]
        tables = {word: tally(followers) for word, followers in greedy.of(Table)[0].rows}
        written = greedy.of(Word)[:1]
        while len(written) <= number(r"added (\d+)", greedy) and written[-1] not in pupil.CLOSERS:
            written.append(max(tables[written[-1]], key=tables[written[-1]].get))
        assert list(greedy.answers[0].tokens) == pupil.tokens_in([written])

        for question in (sheet["cold"], sheet["hot"]):
            power = 1 / number(r"temperature of ([\d./]*\d)", question)
            *counts, total = question.of(Table)[0].rows[0][1:]
            new = [round(each ** float(power)) for each in counts]
            assert [n**power.denominator for n in new] == [n**power.numerator for n in counts]
            chances = [
                f"{n}/{sum(new)}"
                if level == "support"
                else pupil.as_percent(Fraction(n, sum(new)), 0)
                for n in new
            ]
            assert total == sum(counts)
            assert question.answers == [*new, sum(new), *chances]


@SETTINGS
def test_cuts_and_beams(prose, level, dice):
    for sheet in sheets(6, prose, level, dice, variants=8):
        cut = sheet["cut"]
        weights = list(cut.of(Table)[0].rows[0][1:])
        assert weights == sorted(set(weights), reverse=True)
        squares = [n * n for n in weights] if "temperature of 0.5" in cut.wording else []
        running = list(accumulate(squares or weights))
        k, p = int(number(r"Top-k of (\d+)", cut)), number(r"Top-p of (\d+)%", cut) / 100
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
            assert spoken(answer) == f"{row[0].label} {row[2].label}"


@SETTINGS
def test_lesson_7(prose, level, dice):
    for sheet in sheets(7, prose, level, dice, variants=8):
        lines = pupil.read_lines(*sheet[""].of(Passage))

        context = spoken(sheet["table"].of(Phrase)[0]).split()
        long, short = (
            pupil.followers_of_run(lines, context),
            pupil.followers_of_run(lines, context[-1:]),
        )
        followers, *chances = sheet["table"].answers
        assert tally(followers) == long
        assert chances == [Fraction(max(each.values()), each.total()) for each in (long, short)]

        used = []
        for prompt, _ in sheet["backoff"].of(Table)[0].rows:
            left = list(prompt.tokens)
            assert len(left) == number(r"length of (\d)", sheet["backoff"])
            while left and not pupil.followers_of_run(lines, left):
                left.pop(0)
            used.append(" ".join(left) or "none")
        assert list(map(spoken, sheet["backoff"].answers)) == used

        tokens = sheet["copy"].of(Sentence)[0].tokens
        longest = max(
            b - a
            for a, b in combinations(range(len(tokens) + 1), 2)
            if any(f" {' '.join(tokens[a:b])} " in f" {' '.join(line)} " for line in lines)
        )
        assert sheet["copy"].answers == [longest, Fraction(longest, len(tokens))]

        rolls = sheet["rolls"]
        limit = number(r"after (\d+) tokens", rolls)
        written = pupil.play_cards(*rolls.of(Cards), *rolls.of(Rolls), limit, last_two)
        assert rolls.answers[0].tokens == written


@pytest.mark.parametrize("lesson", [6, 7])
@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_there_are_two_hundred_different_sheets(lesson, level):
    found = sheets(lesson, level=level, variants=200)
    assert len({repr([question.shown for question in each.values()]) for each in found}) == 200


@pytest.mark.parametrize(
    "options",
    [Options(temperature=Fraction(1, 2)), Options(temperature=Fraction(2)), Options(context=2)],
    ids=["cold", "hot", "two-words"],
)
def test_the_boards_play_by_their_printed_rules(options):
    study = Study(DRAGON, "Dragon", options)
    columns = (column for sheet in board(study, Format()).sheets for column in sheet.cards.columns)
    cards = Cards(tuple(columns), 0)
    how = [last_two] * (options.context == 2)
    for seed in range(1, 30):
        rolls = tuple(1 + pow(seed + 1, n + 3, 101) % 6 for n in range(200))
        written = pupil.play_cards(cards, Rolls(Die(6), rolls), 14, *how)
        assert written == play(study.game, Recorded(rolls)).tokens


def test_the_measured_tables_match_a_recount():
    prose = (ROOT / "content/texts/weather.txt").read_text("utf-8")
    lines = [line.lower().replace(".", " .").split() for line in prose.splitlines()]
    study = Study(prose, "Weather")

    def turns(some, size):
        padded = (["START"] * size + line for line in some)
        return [(tuple(p[n - size : n]), p[n]) for p in padded for n in range(size, len(p))]

    for row, missing in zip(memory.measure(study).rows, memory.unseen(study), strict=True):
        rows = Counter(context for context, _ in set(turns(lines, row.length)))
        assert row.tables == len(rows)
        assert row.single == Fraction(list(rows.values()).count(1), len(rows))
        known = dict(turns([line for n, line in enumerate(lines) if n % 10], row.length))
        hidden = [context in known for context, _ in turns(lines[::10], row.length)]
        assert missing == Fraction(hidden.count(False), len(hidden))


def test_the_worked_beam_multiplies_out():
    found = temperature.search(Study("We go a x. Go a y. Go a z. Go b w. Go b w. Go c v.", "Paths"))
    assert (found.greedy.label, found.greedy_chance) == ("go a x", Fraction(1, 6))
    assert (found.best.label, found.chance) == ("go b w", Fraction(1, 3))
    for row in found.table.rows:
        factors, result = spoken(row[2]).split(" = ")
        assert pupil.as_percent(prod(map(Fraction, factors.split(" × ")))) == result
