"""The chapter's examples, worked again from the bundled texts."""

from support import pupil
from support.pages import gaps, rows, words, worked_example

LESSON = "matchboxes-that-learn"


def test_the_worked_example_rewards_a_win(out):
    example = worked_example(out, LESSON, "One lucky win")
    gain = pupil.SPELT.index(*gaps(example, "gains {} beads."))
    boxes = [
        (int(words(board.rect.find_next("text"))), sum(int(words(n)) for n in board.select("text")))
        for board in example.select("svg:has(rect)")
    ]
    assert len(boxes) == 3
    assert rows(example) == [
        [name, *(f"{picked + more} of {total + more}" for picked, total in boxes)]
        for name, more in (("Before", 0), ("After", gain))
    ]
