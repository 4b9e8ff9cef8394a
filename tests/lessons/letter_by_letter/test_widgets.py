"""The widgets in a real browser, held to a separate count of the plays."""

import json
from fractions import Fraction
from itertools import pairwise

from support.plays import after, plays
from support.pupil import as_percent
from support.widgets import announced, load_dice, press


def beads(letter):
    return [follower for follower, count in after(letter).items() for _ in range(count)]


def model_guesses(line):
    return [list(after(last)).index(letter) + 1 for last, letter in pairwise(" " + line)]


def test_the_map_reads_out_a_cell_chosen_from_the_lists_or_by_pressing_it(widget):
    heat = widget("letter-map")
    heat.get_by_label("Last letter").select_option("t")
    heat.get_by_label("Next letter").select_option("h")
    seen, total = after("t")["h"], len(beads("t"))
    share = as_percent(Fraction(seen, total))
    assert (
        announced(heat) == f"t is followed by h {seen:,} times out of {total:,}, which is {share}."
    )
    heat.locator(".letter-cell").nth(17 * 27 + 1).click()
    assert announced(heat).startswith("q is followed by a 0 times")
    assert heat.get_by_label("Last letter").input_value() == "q"


def test_each_bead_writes_its_own_letter(widget):
    writer, written = widget("letter-writer"), " "
    for bead in (after(" ")["t"], after("t")["h"] + 1, len(beads(" ")), 1):
        box = beads(written[-1])
        load_dice(writer, [bead], sides=len(box))
        press(writer, "One letter")
        written += box[bead - 1]
        assert f"bead {bead:,} of {len(box):,}" in announced(writer)
        assert writer.locator(".written").text_content() == written[1:]


def test_full_speed_writes_only_pairs_from_the_plays(widget):
    writer = widget("letter-writer")
    press(writer, "Full speed")
    written = writer.locator(".written").text_content()
    assert written[300:] == " …"
    assert all(letter in after(last) for last, letter in pairwise(" " + written[:300]))


def test_slow_motion_runs_until_it_is_pressed_again(widget):
    writer = widget("letter-writer")
    writer.page.clock.install(time=0)
    writer.page.clock.pause_at(3600)
    press(writer, "Slow motion")
    writer.page.clock.run_for(3700)
    press(writer, "Slow motion")
    writer.page.clock.run_for(5000)
    assert len(writer.locator(".written").text_content()) == 4


def test_hidden_lines_are_from_the_plays_and_scored_as_the_model_would_guess(widget):
    data = json.loads(widget("guess-the-letter").locator("script").text_content())
    for played in data["lines"]:
        line = "".join(letter for letter, _ in played)
        assert line in plays()
        assert [count for _, count in played] == model_guesses(line)


def test_the_guessing_game_can_be_played_by_pressing_or_typing(widget):
    game, line = widget("guess-the-letter"), "something wicked this way comes"
    press(game, "t")
    assert announced(game) == "Not t. That makes 1 guess for this letter."
    game.page.keyboard.type("t")
    assert announced(game) == "You have already tried t."
    game.page.keyboard.type(line.title())
    assert announced(game).endswith(f"You {len(line) + 1}, model {sum(model_guesses(line))}.")
    press(game, "Another line")
    assert announced(game).startswith("Line 2 of")
    game.page.keyboard.type(" parting i")
    assert "So far: “parting i”. You 10," in announced(game)


def test_the_space_bar_guesses_a_space_after_a_click(widget):
    game = widget("guess-the-letter")
    for letter in "something":
        press(game, letter)
    game.page.keyboard.press("Space")
    assert "So far: “something ”. You 10," in announced(game)
    game.get_by_role("button", name="z", exact=True).press("Enter")
    assert announced(game) == "Not z. That makes 1 guess for this letter."
    game.get_by_role("button", name="Another line").press("Space")
    assert announced(game).startswith("Line 2 of")
