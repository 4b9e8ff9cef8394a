"""The widgets in a real browser, held to Python's numbers."""

import pytest

from dicebook.lessons.applause import applause
from dicebook.lessons.applause.rating import BeadModel
from support.coming_back import come_back
from support.widgets import STUDY, announced, press, share_luck

LESSON = "applause"


def beads_after(widget, word):
    widget.get_by_label("Open the box for").select_option(word)
    cells = widget.locator(".applause-box .bars > span").all_inner_texts()
    return {token: int(n.split()[0]) for token, n in zip(cells[::3], cells[2::3], strict=True)}


@pytest.mark.parametrize(("place", "name"), list(enumerate(["fan", "long", "coin"])))
def test_a_rater_runs_as_in_python(widget, place, name):
    page, writer = widget("applause"), BeadModel(STUDY.followers)
    random = share_luck(page, 4)
    page.get_by_label("Rater", exact=True).select_option(index=place)
    for rounds in (25, 50, 75):
        press(page, "Run 25 rounds")
        writer.train(applause.rater_named(name, applause.taste(STUDY), random), random, 25)
        variety = len({writer.write(random) for _ in range(50)})
        assert f"After {rounds} rounds, a sample of 50 has {variety} different" in announced(page)
    assert beads_after(page, "my") == writer.boxes.beads["my"]


def test_rating_by_hand(widget):
    page, writer = widget("applause"), BeadModel(STUDY.followers)
    random = share_luck(page, 5)
    press(page, "Write a sentence")
    for applauded in (True, False, False, True):
        sentence = writer.write(random)
        assert f"It writes: {' '.join(sentence)}" in announced(page)
        press(page, "Applaud" if applauded else "Stay silent")
        writer.rate(sentence, applauded)
    for word in ("the", "my", "granny"):
        assert beads_after(page, word) == writer.boxes.beads[word]
    press(page, "Start afresh")
    assert beads_after(page, "my") == STUDY.after("my").weights


def test_applause_keeps_its_beads(widget_in_tab, way):
    applause = widget_in_tab("applause", LESSON)
    press(applause, "Run 25 rounds")
    left = applause.locator(".bars, ul").all_inner_texts()
    come_back(applause.page, way)
    assert applause.locator(".bars, ul").all_inner_texts() == left
    assert announced(applause) == "The boxes have learnt from 25 rounds."
