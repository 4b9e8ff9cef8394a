"""The widgets in a real browser, held to Python's numbers."""

from functools import partial
from itertools import product

import pytest

from support.books import DRAGON, edition, part_of
from support.dials import expected, load_luck, shown, turn_to, written
from support.widgets import announced, press

LESSON = "the-temperature-dial"


def passage():
    return part_of(edition(DRAGON, [LESSON]), "chapter", LESSON).hand


@pytest.fixture
def dials(widget):
    return partial(widget, "sampling-dials", LESSON)


def test_the_chances_after_are_pythons(dials):
    widget, study = dials(), passage()
    for word in ("my", "and"):
        widget.get_by_label("Followers of").select_option(word)
        for setting in product(["0", "0.1", "0.5", "1", "2"], [None, 3], [None, 50]):
            chosen = turn_to(widget, *setting)
            assert shown(widget) == expected(study.after(word), chosen), setting
    assert "goes from 33.3% to 50.0%. Rows in play: 2 of 3." in announced(widget)


def test_five_sentences_follow_the_dials(dials):
    widget = dials()
    model = passage().followers.dialled(turn_to(widget, "1.7", 4, 90))
    luck = load_luck(widget)
    press(widget, "Write five sentences")
    lines = widget.locator(".written").all_inner_texts()
    assert lines == [written(model, (), luck, 14) for _ in range(5)]
