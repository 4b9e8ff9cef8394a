"""The keys of lessons 1 to 4 agree with a pupil who has only the sheet."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import comb, prod

import pytest

from dicebook.document.views import spoken
from dicebook.kit.cards import Cards
from dicebook.kit.exercises import parts_of
from dicebook.kit.rolling import tally_ranges
from dicebook.kit.study import Study
from dicebook.kit.values import Faces, Passage, Phrase, Rolls, Sentence, Table, Word
from dicebook.lessons.follower_tables.followers import pairs_marked
from dicebook.lessons.guess_the_next_word.guessing import teaser
from dicebook.lessons.word_frequency.frequency import bags, teaching_bag
from dicebook.lessons.word_frequency.frequency_exercises import unworked
from support import pupil
from support.books import DRAGON, edition, sheets, values_in
from support.texts import LYRICS, STORY

SETTINGS = pytest.mark.parametrize(
    ("prose", "level", "dice"),
    [
        (DRAGON, "core", "d6"),
        (DRAGON, "support", "d20"),
        (DRAGON, "stretch", "d10"),
        (STORY, "core", "d6"),
        (LYRICS, "stretch", "d6"),
    ],
    ids=["core", "support", "stretch", "story", "lyrics"],
)


def check_printed_rolls(question):
    limit = int(re.search(r"after (\d+) tokens", question.wording)[1])
    written = pupil.play_cards(*question.of(Cards), *question.of(Rolls), limit)
    assert question.answers[0].tokens == written


@SETTINGS
def test_lesson_1(prose, level, dice):
    for sheet in sheets(1, prose, level, dice):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        blanks = sheet["blanks"]
        for row, answer in zip(blanks.of(Table)[0].rows, blanks.answers, strict=True):
            after = pupil.followers_of(lines, row[1])
            best = {token for token in after if after[token] == max(after.values())}
            assert set(re.split(", | or ", spoken(answer))) == best

        tokens = [token for line in sheet["count"].of(Sentence) for token in line.tokens]
        assert sheet["count"].answers == [len(tokens), len(set(tokens))]
        if wordy := [token for token in tokens if token not in ".!?" and prose != LYRICS]:
            assert sheet["count"].slips[0] == {"forgetting the full stop": len(wordy)}

        word, follower = sheet["chance"].of(Word)[:2]
        uses, hits = pupil.tokens_in(lines).count(word), pupil.pairs_in(lines)[word, follower]
        assert sheet["chance"].answers == [uses, hits, Fraction(hits, uses)]
        backwards = pupil.pairs_in(lines)[follower, word]
        assert sheet["chance"].slips[1].get("reversing the pair", hits) == backwards


@SETTINGS
def test_lesson_2(prose, level, dice):
    for sheet in sheets(2, prose, level, dice):
        check_printed_rolls(sheet["rolls"])

        rows = pupil.read_cards(*sheet["rolls"].of(Cards))["Every turn"]
        tokens, (turns,) = sum(bool(row.token) for row in rows), sheet["tally"].of(int)
        few = set(re.split(", | or ", spoken(sheet["tally"].of(Phrase)[0])))
        assert sheet["tally"].answers == [Fraction(len(few), tokens), turns / tokens]

        added = sheet["added"]
        one, other, first, second, *asked = added.of(int)
        assert one not in (2, 4, 6, 8, 10, 12, 20, 100)  # the chapter's widget has those
        totals = Counter(a + b + 2 for a in range(one) for b in range(other))
        chances = [Fraction(totals[total], one * other) for total in asked]
        assert added.answers == [one * other, Fraction(1, one * other), *chances]
        assert added.slips[0] == {"adding the spins": one + other - 1}
        by_total = Fraction(totals[first + second], one * other)
        assert added.slips[1].get("adding the spins", added.answers[1]) == by_total

        tokens = [row for row in sheet["card"].of(Table)[0].rows if type(row[0]) is Word]
        every, each = list(product(range(1, 7), repeat=2)), 36 // len(tokens)
        runs = [every[n * each : (n + 1) * each] for n in range(len(tokens))]
        runs += filter(None, [every[each * len(tokens) :]])
        ends = [run[end] for run in runs for end in (0, -1)]
        assert sheet["card"].answers[:2] == list(divmod(36, len(tokens)))
        assert [faces.first for faces in sheet["card"].answers[2:]] == ends


@SETTINGS
def test_lesson_3(prose, level, dice):
    for sheet in sheets(3, prose, level, dice):
        check_printed_rolls(sheet["rolls"])

        tokens = pupil.tokens_in(pupil.read_lines(*sheet["shares"].of(Passage)))
        expected = []
        for token, *_ in sheet["shares"].of(Table)[0].rows:
            count = tokens.count(token)
            expected += [count, f"{count}/{len(tokens)}"]
            expected += [pupil.as_percent(Fraction(count, len(tokens)))] * (level != "support")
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


@SETTINGS
def test_lesson_4(prose, level, dice):
    for sheet in sheets(4, prose, level, dice):
        check_printed_rolls(sheet["rolls"])
        lines = pupil.read_lines(*sheet[""].of(Passage))
        pairs = pupil.pairs_in(lines)

        after = pupil.followers_of(lines, *sheet["table"].of(Word))
        tally, beads, chance = sheet["table"].answers
        assert set(spoken(tally).split(", ")) == {f"{token} {n}" for token, n in after.items()}
        assert (beads, chance) == (after.total(), Fraction(max(after.values()), after.total()))

        verdicts = []
        for sentence, _ in sheet["could-it"].of(Table)[0].rows:
            closed = [*sentence.tokens, *["END"] * (sentence.tokens[-1] not in ".!?")]
            unseen = [pair for pair in pairwise(["START", *closed]) if not pairs[pair]]
            assert len(unseen) <= 1
            verdicts.append("No: {} then {}".format(*unseen[0]) if unseen else "Yes")
        assert list(map(spoken, sheet["could-it"].answers)) == verdicts
        assert {verdict[:2] for verdict in verdicts} == {"Ye", "No"}

        lines = pupil.read_lines(Study(prose, "").hand.printed)
        pairs = pupil.pairs_in(lines)
        opening = pairwise(["START", *sheet["chance"].of(Sentence)[0].tokens])
        chances = [Fraction(pairs[a, b], pupil.followers_of(lines, a).total()) for a, b in opening]
        assert sheet["chance"].answers == [prod(chances)]


SMALL = "The frog sat on a log. The frog ate a fly. A fly sat on the frog. The log fell."


@pytest.mark.parametrize("prose", [DRAGON, STORY, SMALL], ids=["dragon", "story", "small"])
def test_what_is_to_be_counted_is_not_what_the_chapters_count(prose):
    lines = pupil.read_lines(Study(prose, "").hand.printed)
    tokens = pupil.tokens_in(lines)
    for sheet in sheets(3, prose, variants=8):
        asked = [row[0] for row in sheet["shares"].of(Table)[0].rows]
        in_the_chapter = [f"{tokens.count(token)}/{len(tokens)}" for token in asked]
        assert sheet["shares"].answers[1::3] != in_the_chapter
    for sheet in sheets(4, prose, variants=8):
        own, (word,) = pupil.read_lines(*sheet[""].of(Passage)), sheet["table"].of(Word)
        assert pupil.followers_of(own, word) != pupil.followers_of(lines, word)


def test_no_sentence_to_judge_is_one_that_chapter_4_rolls():
    def sentences_in(value):
        if isinstance(value, Sentence):
            return {value}
        return {each for part in parts_of(value) for each in sentences_in(part)}

    chapter = edition(SMALL, [4]).book.of_lesson("chapter", 4)
    shown = sentences_in(values_in(chapter.body))
    rolled = {each for each in shown if chapter.study.followers.chance_of(each.tokens)}
    asked = sentences_in([sheet["could-it"].of(Table) for sheet in sheets(4, SMALL, variants=30)])
    assert len(rolled) > 5 and len(asked) > 20 and not rolled & asked


def test_the_title_does_not_give_away_the_opening_guess():
    study = Study("We all ate my homework. We ate my pie.", "My Homework")
    assert teaser(study, "my").next == "pie"


def test_worksheet_3_avoids_the_counts_of_the_worked_example():
    study = Study(DRAGON, "Dragon")
    taught = teaching_bag(study, study.die).counts
    assert taught not in [bag.counts for bag in unworked(study, bags(study, study.die, 3), [])]


def test_a_class_tally_has_its_exact_range():
    chance = Fraction(1, 18)
    _, (_, usual), (_, inside) = tally_ranges(chance, [150]).rows
    low, high = map(int, usual.split(" to "))
    each = [comb(150, k) * chance**k * (1 - chance) ** (150 - k) for k in range(151)]
    assert sum(each[:low]) <= Fraction(1, 40) < sum(each[: low + 1])
    assert sum(each[high + 1 :]) <= Fraction(1, 40) < sum(each[high:])
    assert inside == pupil.as_percent(sum(each[low : high + 1]))


def test_only_true_followers_are_shaded_in_a_long_sentence():
    strip = pairs_marked(Study("x " * 14 + "a b a c d e.", ""), "a")
    tokens = [token for line in strip.lines for token in line]
    assert {tokens[place] for place in strip.shaded} == {"b", "c"}
