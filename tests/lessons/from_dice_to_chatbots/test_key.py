"""The key and its slips agree with a pupil who has only the sheet."""

from collections import Counter
from fractions import Fraction
from math import log, log10

from dicebook.kit.values import Passage, Sentence, Table, Word
from support import pupil
from support.books import sheets
from support.frames import (
    HARDER_TEXTS,
    SUPPORT_TEXTS,
    check_tally,
    numbers,
    rows_of,
    short_lines,
)
from support.keys import lines_counted, spelt_number
from support.pages import number
from support.slips import check_slips, fixed, stated
from support.texts import STORY

LESSON = "from-dice-to-chatbots"


@HARDER_TEXTS
def test_the_review_quiz(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        word, follower = sheet["chances"].of(Word)[:2]
        tokens, box = pupil.tokens_in(lines), pupil.followers_of(lines, word)
        expected = [
            Fraction(tokens.count(follower), len(tokens)),
            Fraction(box[follower], box.total()),
            Fraction(box[follower] ** 2, sum(count**2 for count in box.values())),
            f"{-log(box[follower] / box.total()):.2f}",
        ]
        assert sheet["chances"].answers == expected[: {"core": 3, "stretch": 4}[level]]

        tried = [
            (name, float(up), float(down))
            for name, up, down, _ in sheet["downhill"].of(Table)[0].rows
        ]
        turns = ["up" if up < down else "down" for _, up, down in tried]
        gaps = sorted((round(abs(up - down), 2), name) for name, up, down in tried)
        assert gaps[-1][0] > gaps[-2][0]
        assert sheet["downhill"].answers == [*turns, gaps[-1][1]]

        vocabulary, read = sheet["rows"].of(int)
        rows = vocabulary ** spelt_number(r"context of (\w+)", sheet["rows"].wording)
        assert sheet["rows"].answers == [rows, rows - read]
        assert rows > read

        pair = sheet["pair"]
        (shown,), (winner, loser) = pair.of(Table), pair.of(Sentence)
        beads = Counter(dict(zip(shown.head[1:], shown.rows[0][1:], strict=True)))
        after = beads + Counter(winner.tokens[2:3]) - Counter(loser.tokens[2:3])
        (day,) = pair.of(Word)
        assert pair.answers == [Fraction(each[day], each.total()) for each in (beads, after)]

        assert {"True", "False"} <= set(sheet["ideas"].answers)


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    whole = lines_counted(LESSON, prose, dice)
    for sheet in sheets(LESSON, prose, "support", dice, variants=8):
        chances = sheet["chances"]
        (word, follower), lines = (
            (each.label for each in chances.of(Word)[:2]),
            short_lines(chances),
        )
        box, uses = pupil.followers_of(lines, word), pupil.tokens_in(lines).count(follower)
        assert box == pupil.followers_of(whole, word)
        assert uses == pupil.tokens_in(whole).count(follower)
        check_tally(rows_of(chances)[0][0], box.total())
        assert chances.answers == [uses, box[follower]] * 2
        assert numbers(chances.wording)[-3::2] == [len(pupil.tokens_in(whole)), box.total()]

        rows, done = rows_of(sheet["downhill"])
        example, *turns = ("up" if float(row[1]) < float(row[2]) else "down" for row in rows)
        assert done and rows[0][3] == example
        steepest = max(rows, key=lambda row: abs(float(row[1]) - float(row[2])))
        assert sheet["downhill"].answers == [*turns, steepest[0]]

        vocabulary, filled = sheet["rows"].of(int)
        assert sheet["rows"].answers == [vocabulary**2, vocabulary**2 - filled]

        (shown,), (day,) = sheet["pair"].of(Table), sheet["pair"].of(Word)
        beads = dict(zip(shown.head[1:], shown.rows[0][1:], strict=True))
        assert numbers(sheet["pair"].wording) == [beads[day], sum(beads.values())]
        assert len(beads) == 2 and sheet["pair"].answers == [beads[day] + 1, sum(beads.values())]


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        lines = pupil.read_lines(*sheet[""].of(Passage), *sheet["chances"].of(Passage))
        word, follower = sheet["chances"].of(Word)[:2]
        box, uses = pupil.followers_of(lines, word), pupil.tokens_in(lines).count(follower)
        chance = Fraction(box[follower], box.total())
        yield "chances", 1, "dividing by the wrong word", Fraction(box[follower], uses)
        yield "chances", 2, "squaring the chance", chance**2
        yield "chances", 3, "using log, not ln", fixed(-log10(chance))

        rows, done = rows_of(sheet["downhill"])
        for place, (_, up, down, _) in enumerate(rows[done:]):
            uphill = "up" if number(up) > number(down) else "down"
            yield "downhill", place, "raising the loss", uphill

        context = pupil.SPELT.index(stated(r"context of (\w+)", sheet["rows"]))
        yield "rows", 0, "multiplying by the context", sheet["rows"].of(int)[0] * context

        (shown,), (day,) = sheet["pair"].of(Table), sheet["pair"].of(Word)
        beads = Counter(dict(zip(shown.head[1:], shown.rows[0][1:], strict=True))) + Counter([day])
        yield "pair", 1, "taking no bead away", Fraction(beads[day], beads.total())

    check_slips(LESSON, mistakes, STORY)
