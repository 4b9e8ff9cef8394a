"""The chapter's examples, worked again from the bundled texts."""

from itertools import pairwise

from support import pupil
from support.examples import DRAGON_LINES
from support.pages import rows, words, worked_example

LESSON = "applause"


def test_the_worked_example_applauds_a_sentence(out):
    example = worked_example(out, LESSON, "One round")
    expected = []
    for word, bead in pairwise(["START", *words(example.select_one(".sentence")).split()]):
        box = pupil.followers_of(DRAGON_LINES, word)
        beads = (f"{box[bead] + more} of {box.total() + more}" for more in (0, 3))
        expected.append([word, bead, *beads])
    assert rows(example) == expected
