"""The widgets of chapters 10 and 11, used in a real browser."""

from dicebook.kit.study import Study
from dicebook.kit.wording import decimal, percent
from dicebook.lessons.walking_downhill.descent import safe_step_size, train_table
from dicebook.lessons.walking_downhill.downhill import hike
from dicebook.model.scoring import loss, softmax
from support.books import DRAGON
from support.widgets import announced, press

STUDY = Study(DRAGON, "Dragon")


def test_dragging_a_score_changes_the_loss_as_python_says(widget):
    scores = widget("scores")
    assert announced(scores) == "chips gets 87.6%, so the loss is 0.13."
    scores.get_by_label("The right token is").select_option("peas")
    slider = scores.get_by_role("slider", name="Score for rice")
    slider.fill("9")
    slider.press("ArrowRight")
    chances = softmax([8.4, 9.1, 5.2, -3.2])
    expected = f"peas gets {percent(chances[2])}, so the loss is {decimal(loss(chances[2]), 2)}."
    assert announced(scores) == expected
    assert all(percent(chance) in scores.locator(".bars").inner_text() for chance in chances)
    press(scores, "Make them equal")
    assert announced(scores) == "peas gets 25.0%, so the loss is 1.39."


def test_each_step_size_walks_as_python_walks(widget):
    walker, walk = widget("walk"), hike(STUDY)
    remarks = []
    for size in walk.step_sizes:
        walker.get_by_label("Step size").select_option(str(size))
        for label in ("Take a step", "Take 10 steps", "Take a step"):
            press(walker, label)
        dial = walk.path(size, 12)[-1]
        height, slope = decimal(walk.valley.loss(dial), 3), decimal(walk.valley.slope(dial), 2)
        expected = f"After 12 steps: dial {decimal(dial, 2)}, loss {height}, gradient {slope}."
        assert announced(walker).startswith(expected)
        remarks.append("this is the bottom" in announced(walker))
    assert remarks == [False, True, False]
    press(walker, "Start again")
    assert announced(walker).startswith(f"After 0 steps: dial {decimal(walk.start, 2)}")


def test_sliding_through_training_shows_the_real_run(widget):
    dials = widget("dial-table")
    dials.get_by_label("After").select_option("the")
    favourite = STUDY.after("the").tokens[0]
    run = train_table(STUDY.followers, safe_step_size(STUDY.followers), (0, 3000))
    for key, snapshot in zip(("Home", "End"), run, strict=True):
        dials.get_by_role("slider").press(key)
        chance = percent(snapshot.chances["the",][favourite])
        assert f"{snapshot.step:,} steps, {favourite} has {chance}." in announced(dials)
        assert f"loss is {decimal(snapshot.loss, 3)}," in announced(dials)
