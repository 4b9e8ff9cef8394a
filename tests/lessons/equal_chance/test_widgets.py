"""The widgets in a real browser, held to Python's numbers."""

from support.widgets import announced, load_dice, press


def test_added_dice_show_exact_chances_and_count_real_throws(widget):
    dice = widget("added-dice")
    load_dice(dice, [3, 4] * 3 + [1, 1] * 7)
    press(dice, "Throw 10 times")
    assert "7 has a chance of 16.67%" in announced(dice)
    assert "7 came up 30.00%" in announced(dice)
    for name, kind in [("First die", "d20"), ("Second die", "d12"), ("Third die", "d20")]:
        dice.get_by_label(name).select_option(kind)
    assert announced(dice) == "50 totals. A total of 27 has a chance of 4.25%, and 3 has 0.02%."
