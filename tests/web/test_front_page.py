"""The front page's widget, clicked in a real browser."""

from dicebook.model.sampling import Recorded, play
from support.widgets import STUDY, announced, as_written, load_dice, press


def test_the_front_page_rolls_what_python_rolls(widget):
    rolls = [4, 1, 2, 5, 3, 3, 2, 6, 1, 2, 2, 1, 1, 1, 1, 1]
    front = widget("first-roll")
    load_dice(front, rolls)
    press(front, "Roll a sentence")
    assert announced(front) == as_written(play(STUDY.game, Recorded(rolls)))
