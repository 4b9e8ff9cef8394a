"""The widgets in a real browser, held to Python's numbers."""

from dicebook.kit.pairs import left_to_count
from dicebook.model.sampling import Recorded, play
from support import pupil
from support.widgets import STUDY, announced, as_written, load_dice, press, row_hit


def heading(context):
    return " ".join(context).replace("<start>", "START") or "Every turn"


def spelt(reading):
    return "-".join(map(str, reading))


def dice_in(place):
    return [dice.get_attribute("aria-label") for dice in place.get_by_role("img").all()]


def test_the_window_counts_pairs(widget):
    window = widget("window")
    press(window, "Next pair")
    assert announced(window) == "the is followed by dragon. This pair has now been seen once."
    window.get_by_role("slider").press("End")
    assert announced(window) == "pudding is followed by .. This pair has now been seen once."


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
            if turn.context and turn.context[0] in left_to_count(STUDY):
                assert "is on the board" in opened.inner_text()
                assert not opened.locator(".card").count()
                continue
            assert opened.locator(".hit bdi").inner_text() == turn.token
            assert opened.locator(".head").inner_text() == heading(turn.context)
            if turn.table.throws:
                reading = turn.readings[-1]
                assert dice_in(button) == [spelt(reading)]
                assert spelt(reading) in pupil.readings_in(row_hit(opened), len(reading))
            else:
                assert "needs no throw" in opened.inner_text()


def test_the_chapter_shows_a_throw_and_its_row_before_anything_is_pressed(widget):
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
