"""The chapter's examples, worked again from the bundled texts."""

from support import pupil
from support.examples import TOKENS
from support.pages import gaps, numbers, words, worked_example

LESSON = "equal-chance"


def test_the_worked_example_shares_out_readings(out):
    example, readings = worked_example(out, LESSON, "Sharing out"), pupil.readings(2)
    tokens = sorted(set(TOKENS))
    each = len(readings) // len(tokens)
    assert numbers(example, "We have {} tokens") == [len(tokens)]
    assert [words(part) for part in example.select("msup > *")] == ["6", "2"]
    assert gaps(example, "With {} throws there are 62={} readings.") == ["two", "36"]
    assert gaps(example, "can have {} of them,") == [pupil.SPELT[each]]
    assert numbers(example, "uses {}×{}={}.") == [len(tokens), each, len(tokens) * each]
    place = readings.index(*gaps(example, "you throw {}.")) // each
    group = gaps(example, "picks the group {}.")[0]
    row = words(example).split("go on to ")[1].split(".")[0]
    assert pupil.readings_in(f"{group} › {row}", 2) == readings[place * each :][:each]
    assert gaps(example, "Write {}.") == [tokens[place]]
