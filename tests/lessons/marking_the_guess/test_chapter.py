"""The chapter's examples, worked again from the bundled texts."""

from fractions import Fraction
from itertools import pairwise
from math import log

from support.examples import DRAGON_LINES, TOKENS, chance
from support.pages import numbers, rows, worked_example

LESSON = "marking-the-guess"


def test_the_worked_example_marks_three_models(out):
    example = worked_example(out, LESSON, "Marking three models")
    expected, losses = [], []
    for word, token in pairwise(["START", *(row[0] for row in rows(example))]):
        equal, share = Fraction(1, len(set(TOKENS))), Fraction(TOKENS.count(token), len(TOKENS))
        chances = [equal, share, chance(DRAGON_LINES, word, token)]
        losses.append([-log(each) for each in chances])
        expected.append([token, *(x for c in chances for x in (str(c), f"{-log(c):.2f}"))])
    assert rows(example) == expected
    averages = [sum(column) / len(column) for column in zip(*losses, strict=True)]
    assert rows(example, "tfoot")[0][2::2] == [f"{each:.2f}" for each in averages]
    assert numbers(example, "Model {} has the lowest") == [averages.index(min(averages)) + 1]
