"""The keys of lessons 13 and 14 agree with a pupil who has only the sheet."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import log

from dicebook.kit.values import Passage, Sentence, Table, Word
from support import pupil
from support.books import TEXTS_AND_LEVELS, edition, question, sheets


def spelt_number(pattern, wording):
    return pupil.SPELT.index(re.search(pattern, " ".join(wording.split()))[1])


@TEXTS_AND_LEVELS
def test_two_texts_and_fine_tuning(prose, level):
    for sheet in sheets(13, prose, level, variants=8):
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
    for sheet in sheets(13, prose, level, variants=8):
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


@TEXTS_AND_LEVELS
def test_the_review_quiz(prose, level):
    for sheet in sheets(14, prose, level, variants=8):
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


def test_the_opening_quiz_uses_no_word_that_the_book_must_teach():
    quiz = next(each for each in edition(lessons=[14]).book.documents if each.name == "quiz")
    questions = [question(node.children) for node in quiz.exercises]
    assert len(questions) == 8
    assert {each.answers[0] for each in questions} == set("ABC")
    jargon = "token|model|context|prompt|weight|loss|parameter|temperature|network|bias"
    assert not [each for each in questions if re.search(jargon, each.wording)]
