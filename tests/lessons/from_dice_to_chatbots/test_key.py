"""The key and its slips agree with a pupil who has only the sheet."""

from collections import Counter
from fractions import Fraction
from math import log, log10

from dicebook.kit.values import Passage, Sentence, Table, Word
from support import pupil
from support.books import TEXTS_AND_LEVELS, sheets
from support.keys import spelt_number
from support.pages import number
from support.slips import check_slips, fixed, stated
from support.texts import STORY

LESSON = "from-dice-to-chatbots"


@TEXTS_AND_LEVELS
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
        assert (
            sheet["chances"].answers == expected[: {"support": 2, "core": 3, "stretch": 4}[level]]
        )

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


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        word, follower = sheet["chances"].of(Word)[:2]
        box, uses = pupil.followers_of(lines, word), pupil.tokens_in(lines).count(follower)
        chance = Fraction(box[follower], box.total())
        yield "chances", 1, "dividing by the wrong word", Fraction(box[follower], uses)
        yield "chances", 2, "squaring the chance", chance**2
        yield "chances", 3, "using log, not ln", fixed(-log10(chance))

        for place, (_, up, down, _) in enumerate(sheet["downhill"].of(Table)[0].rows):
            uphill = "up" if number(up) > number(down) else "down"
            yield "downhill", place, "raising the loss", uphill

        context = pupil.SPELT.index(stated(r"context of (\w+)", sheet["rows"]))
        yield "rows", 0, "multiplying by the context", sheet["rows"].of(int)[0] * context

        (shown,), (day,) = sheet["pair"].of(Table), sheet["pair"].of(Word)
        beads = Counter(dict(zip(shown.head[1:], shown.rows[0][1:], strict=True))) + Counter([day])
        yield "pair", 1, "taking no bead away", Fraction(beads[day], beads.total())

    check_slips(LESSON, mistakes, STORY)
