"""The key and its slips agree with a pupil who has only the sheet."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

from dicebook.kit.values import Passage, Table, Word
from support import pupil
from support.books import TEXTS_AND_LEVELS, sheets
from support.keys import spelt_number
from support.pupil import as_percent
from support.slips import check_slips
from support.texts import STORY

LESSON = "whose-words"


@TEXTS_AND_LEVELS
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


@TEXTS_AND_LEVELS
def test_copies_and_true_sentences(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
        copies = sheet["copies"]
        columns = list(zip(*copies.of(Table)[0].rows, strict=True))
        lists = [columns[1]]
        for dice in columns[2::2]:
            lists.append([lists[-1][die.first[0] - 1] for die in dice])
        expected = [word for row in zip(*lists[1:], strict=True) for word in row]
        expected.append(len(set(lists[-1])))
        if level == "stretch":
            held = spelt_number(r"fills (\w+) rows", copies.wording)
            misses = sum(min(throws) >= held for throws in product(range(6), repeat=6))
            expected.append(pupil.as_percent(Fraction(misses, 6**6)))
        assert copies.answers == expected

        lines = pupil.read_lines(*sheet["true"].of(Passage))
        true = {(line[0], line[2]) for line in lines}
        written = Counter((one[0], other[2]) for one in lines for other in lines)
        chance = Fraction(sum(written[each] for each in true), written.total())
        assert sheet["true"].answers == [len(written), len(true), chance]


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
        copied = {table[row[-2].first[0] - 1][1] for row in table}
        place = len(table) * (len(table[0]) // 2 - 1)
        yield "copies", place, "copying from list 0 every time", len(copied)
        if held := re.search(r"fills (\w+) rows", sheet["copies"].wording):
            missed = 1 - Fraction(pupil.SPELT.index(held[1]), 6)
            yield "copies", -1, "taking only one throw", as_percent(missed)

    check_slips(LESSON, mistakes, STORY)
