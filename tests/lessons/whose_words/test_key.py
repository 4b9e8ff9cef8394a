"""The key and its slips agree with a pupil who has only the sheet."""

from collections import Counter
from fractions import Fraction

from dicebook.kit.values import Passage, Table, Word
from support import pupil
from support.books import sheets
from support.frames import HARDER_TEXTS, SUPPORT_TEXTS, check_tally, numbers, rows_of, short_lines
from support.keys import spelt_number
from support.slips import check_slips
from support.texts import STORY

LESSON = "whose-words"


def copied(question):
    """The words to write in, row by row, and the last list."""
    columns = list(zip(*question.of(Table)[0].rows, strict=True))
    lists = [columns[1]]
    for dice in columns[2::2]:
        lists.append([lists[-1][die.first[0] - 1] for die in dice])
    return [word for row in zip(*lists[1:], strict=True) for word in row], lists[-1]


@HARDER_TEXTS
def test_two_texts_and_fine_tuning(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
        follower, word = sheet["two-texts"].of(Word)[:2]
        a, b = (pupil.followers_of(pupil.read_lines(p), word) for p in sheet[""].of(Passage))

        def answers(box, follower=follower):
            return [box.total(), box[follower], Fraction(box[follower], box.total())]

        assert sheet["two-texts"].answers == answers(a) + answers(b)
        assert answers(a)[2] != answers(b)[2]

        wording = sheet["fine-tune"].wording.replace("twice", "two times")
        repeats = spelt_number(r"(\w+) times over", wording) if "over" in wording else 1
        assert sheet["fine-tune"].answers == answers(sum([b] * repeats, a))


@HARDER_TEXTS
def test_copies_and_true_sentences(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
        expected, last = copied(sheet["copies"])
        assert sheet["copies"].answers == [*expected, len(set(last))]

        lines = pupil.read_lines(*sheet["true"].of(Passage))
        true = {(line[0], line[2]) for line in lines}
        written = Counter((one[0], other[2]) for one in lines for other in lines)
        chance = Fraction(sum(written[each] for each in true), written.total())
        assert sheet["true"].answers == [len(written), len(true), chance]


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    for sheet in sheets(LESSON, prose, "support", dice, variants=8):
        follower, word = sheet["two-texts"].of(Word)[:2]
        a, b = (pupil.followers_of(pupil.read_lines(p), word) for p in sheet[""].of(Passage))
        rows, _ = rows_of(sheet["two-texts"])
        check_tally(rows[0], a.total())
        check_tally(rows[1], a[follower])
        assert numbers(sheet["two-texts"].wording) == [a[follower], a.total()]
        assert sheet["two-texts"].answers == [b.total(), b[follower], b[follower], b.total()]
        hits, total = (a + b)[follower], (a + b).total()
        assert numbers(sheet["fine-tune"].wording) == [a.total(), a[follower]]
        assert sheet["fine-tune"].answers == [total, hits, hits, total]

        true = {(line[0], line[2]) for line in short_lines(sheet["true"])}
        noises, (rows, _) = sheet["true"].of(Table)[0].head[1:], rows_of(sheet["true"])
        cells = [str((row[0], noise) in true).lower() for row in rows for noise in noises]
        assert rows[0][1:] == cells[:3]
        assert sheet["true"].answers == [*cells[3:], cells.count("true"), len(cells)]

        (example, *rest), last = copied(sheet["copies"])
        assert rows_of(sheet["copies"])[0][0][3] == example
        assert sheet["copies"].answers == [*rest, len(set(last))]


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        follower, word = sheet["two-texts"].of(Word)[:2]
        texts = list(map(pupil.read_lines, sheet[""].of(Passage)))
        boxes = [pupil.followers_of(lines, word) for lines in texts]
        for place, lines, box in zip((2, 5), texts, boxes, strict=True):
            share = Fraction(box[follower], len(pupil.tokens_in(lines)))
            yield "two-texts", place, "dividing by all the tokens", share
        a, b, both = (Fraction(box[follower], box.total()) for box in (*boxes, boxes[0] + boxes[1]))
        yield "fine-tune", 2, "averaging the two chances", (a + b) / 2
        yield "fine-tune", 2, "counting text B only once", both

        lines = pupil.read_lines(*sheet["true"].of(Passage))
        true = set(map(tuple, lines))
        written = {(one[0], other[2]) for one in lines for other in lines}
        evenly = Fraction(len(true), len(written))
        yield "true", 0, "counting only the text", len(true)
        yield "true", 2, "taking every sentence as equally likely", evenly

        table = sheet["copies"].of(Table)[0].rows
        kept = {table[row[-2].first[0] - 1][1] for row in table}
        yield "copies", -1, "copying from list 0 every time", len(kept)

    check_slips(LESSON, mistakes, STORY)
