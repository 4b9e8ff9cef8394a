"""The widgets in a real browser, held to Python's numbers."""

from dicebook.kit.wording import decimal, percent
from dicebook.lessons.walking_downhill.descent import safe_step_size, train_table
from dicebook.lessons.walking_downhill.downhill import hike
from support.widgets import STUDY, announced, press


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
