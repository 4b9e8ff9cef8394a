"""The chapter's examples, worked again from the bundled texts."""

from fractions import Fraction

from support import pupil
from support.examples import TOKENS
from support.pages import gaps, numbers, rows, worked_example

LESSON = "word-frequency"


def test_the_worked_example_turns_counts_into_faces(out):
    example, readings = worked_example(out, LESSON, "From counts to faces"), pupil.readings(2)
    tokens = gaps(example, "They are {}, {} and {},")
    counts = list(map(TOKENS.count, tokens))
    each, spare = divmod(len(readings), sum(counts))
    assert numbers(example, "counts are {}, {} and {}.") == counts
    assert numbers(example, "They come to {}.") == [sum(counts)]
    assert numbers(example, "twice gives {}.") == [len(readings)]
    assert numbers(example, "{} goes into {} twice, with {} left") == [sum(counts), 36, spare]
    assert numbers(example, "each count by {}.") == [each] == [2]
    expected = []
    for token, count in zip(tokens, counts, strict=True):
        owned, readings = readings[: count * each], readings[count * each :]
        expected.append([token, str(count), str(len(owned)), f"{owned[0]} to {owned[-1]}"])
    expected.append(["↻ roll again", "", str(spare), f"{readings[0]} to {readings[-1]}"])
    assert rows(example) == expected
    assert numbers(example, f"{tokens[0]} owns {{}} of the {{}}") == [counts[0] * each, 36 - spare]
    check = [counts[0], sum(counts), Fraction(counts[0], sum(counts))]
    assert numbers(example, "count is {} out of {}. Both make {}.") == check
