"""The chapter's examples, worked again from the bundled texts."""

from collections import Counter
from fractions import Fraction

from dicebook.kit.study import Study
from dicebook.lessons.a_longer_memory import memory
from support import pupil
from support.books import ROOT
from support.examples import WEATHER, ranked
from support.pages import gaps, rows, worked_example

LESSON = "a-longer-memory"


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


def test_the_worked_example_backs_off(out):
    example = worked_example(out, LESSON, "Backing off")
    context = gaps(example, "context length of 4. Its prompt is “{} {} {} {}”.")
    expected = []
    while not (box := pupil.followers_of_run(WEATHER, context)):
        expected.append([str(len(context)), " ".join(context), "no table"])
        context = context[1:]
    top = ", ".join(f"{token} {box[token]}" for token in ranked(box)[:3])
    expected.append([str(len(context)), " ".join(context), f"{top}, and {len(box) - 3} others"])
    assert rows(example) == expected
