"""The widgets of chapters 1 to 4, clicked in a real browser."""

import re

from dicebook.kit.study import Study
from dicebook.model.sampling import Recorded, play
from support.books import DRAGON
from support.widgets import announced, load_dice, press

STUDY = Study(DRAGON, "Dragon")


def as_written(played):
    return " ".join(played.tokens if played.ending == "stop" else (*played.tokens, "…"))


def heading(context):
    return " ".join(context).replace("<start>", "START") or "Every turn"


def spelt(*readings):
    return " to ".join("-".join(map(str, each)) for each in dict.fromkeys(readings))


def dice_in(place):
    return [dice.get_attribute("aria-label") for dice in place.get_by_role("img").all()]


def test_the_front_page_rolls_what_python_rolls(widget):
    rolls = [4, 1, 2, 5, 3, 3, 2, 6, 1, 2, 2, 1, 1, 1, 1, 1]
    front = widget("first-roll")
    load_dice(front, rolls)
    press(front, "Roll a sentence")
    assert announced(front) == as_written(play(STUDY.game, Recorded(rolls)))


def test_stepping_through_tokens(widget):
    tokens = widget("tokens")
    for _ in range(9):
        press(tokens, "Next token")
    assert announced(tokens) == "the is a repeat. 9 tokens, 8 distinct."
    press(tokens, "Show all")
    assert f"{STUDY.tokens} tokens, {STUDY.distinct} distinct" in announced(tokens)


def test_added_dice_show_exact_chances_and_count_real_throws(widget):
    dice = widget("added-dice")
    load_dice(dice, [3, 4] * 3 + [1, 1] * 7)
    press(dice, "Throw 10 times")
    assert "7 has a chance of 16.67%" in announced(dice)
    assert "7 came up 30.00%" in announced(dice)
    for name, kind in [("First die", "d20"), ("Second die", "d12"), ("Third die", "d20")]:
        dice.get_by_label(name).select_option(kind)
    assert announced(dice) == "50 totals. A total of 27 has a chance of 4.25%, and 3 has 0.02%."


def test_a_frequency_roll_lands_where_python_says(widget):
    roller, table = widget("frequency-roll"), STUDY.on_dice(STUDY.frequency).table(())
    for reading in [(1, 4, 6), (1, 5, 1), (6, 2, 6), (6, 3, 1)]:
        load_dice(roller, reading)
        press(roller, "Roll")
        token = table.look_up(reading).token
        assert announced(roller).endswith(f"write {token}." if token else "roll again.")
        assert roller.locator(".hit bdi").inner_text().endswith(token or "roll again")
    press(roller, "Roll 1,000 times")
    assert 9 < float(re.search(r"came up ([\d.]+)%", announced(roller))[1]) < 16


def test_the_window_counts_pairs(widget):
    window = widget("window")
    press(window, "Next pair")
    assert announced(window) == "the is followed by dragon. This pair has now been seen once."
    window.get_by_role("slider").press("End")
    assert announced(window) == "exploded is followed by !. This pair has now been seen 3 times."


def test_only_true_followers_go_in_the_box(widget):
    box = widget("fill-a-box")
    press(box, "ate")
    assert "comes before my" in announced(box)
    for button in box.locator(".pressable button").all():
        button.click()
    after = STUDY.after("my").weights
    beads = [token for token, count in after.items() for _ in range(count)]
    assert sorted(box.locator(".bead").all_inner_texts()) == sorted(beads)


def test_three_models_roll_what_python_rolls(widget):
    rolls = [1 + (n * n + n // 5) % 6 for n in range(400)]
    models = widget("three-models")
    load_dice(models, rolls)
    press(models, "Roll all three")
    throw = Recorded(rolls)
    games = map(STUDY.on_dice, (STUDY.equal, STUDY.frequency, STUDY.followers))
    plays = [play(game, throw) for game in games]
    assert models.locator(".written").all_inner_texts() == list(map(as_written, plays))
    for model, played in enumerate(plays):
        buttons = models.get_by_role("group").nth(model).get_by_role("button").all()
        opened = models.locator(".looked-up").nth(model)
        for button, turn in zip(buttons, played.turns, strict=True):
            button.press("Enter")
            assert opened.locator(".hit bdi").inner_text() == turn.token
            assert opened.locator(".head").inner_text() == heading(turn.context)
            if turn.table.throws:
                reading = turn.readings[-1]
                row = turn.table.look_up(reading)
                assert dice_in(button) == [spelt(reading)]
                assert dice_in(opened.locator(".hit")) == [spelt(row.first, row.last)]
            else:
                assert "needs no throw" in opened.inner_text()


def test_chapter_4_shows_a_throw_and_its_row_before_anything_is_pressed(widget):
    models = widget("three-models")
    for opening in (0, 1):
        models.get_by_label("Model 3 begins").select_option(index=opening)
        chosen = models.locator('[aria-current="true"]')
        assert dice_in(chosen)
        assert chosen.locator(".box").inner_text() == models.locator(".hit bdi").inner_text()
        tokens = models.get_by_role("group").last.locator(".box").all_inner_texts()
        assert tokens == models.locator(".written").last.inner_text().removesuffix("…").split()


def test_only_a_sentence_that_was_cut_off_is_marked(widget):
    models, endings = widget("three-models"), set()
    for _ in range(12):
        press(models, "Roll all three")
        for line in models.locator(".written").all_inner_texts():
            *tokens, last = line.split()
            assert last in ".!" or (last == "…" and len(tokens) == 14 and tokens[-1] not in ".!")
            endings.add(last)
    assert endings == {".", "!", "…"}
