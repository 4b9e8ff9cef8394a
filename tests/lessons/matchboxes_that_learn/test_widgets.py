"""The widgets in a real browser, held to Python's numbers."""

from random import Random

import pytest

from dicebook.lessons.matchboxes_that_learn import menace, noughts
from dicebook.lessons.matchboxes_that_learn.grids import numbered_boxes
from support.coming_back import come_back
from support.widgets import announced, press, share_luck

LESSON = "matchboxes-that-learn"


def opened(widget, number):
    widget.get_by_role("slider").fill(str(number))
    cells = widget.locator(".menace-opened span").all_inner_texts()
    return {square: int(cell) for square, cell in enumerate(cells) if cell.isdigit()}


@pytest.mark.parametrize(("opponent", "keep"), [("random", 0), ("perfect", 0), ("perfect", 1)])
def test_practice_matches_python(widget, opponent, keep):
    page, machine = widget("menace"), menace.new_machine(keep)
    random = share_luck(page, 3)
    page.get_by_label("Opponent").select_option(opponent.title())
    page.get_by_label("Keep the last bead").set_checked(bool(keep))
    for _ in range(2):
        press(page, "Practise 100 games")
        won, drew, lost = map(
            menace.train(machine, menace.OPPONENTS[opponent], random, 100).count, (1, 0, -1)
        )
        assert announced(page).startswith(f"MENACE won {won}, drew {drew} and lost {lost}.")
    boxes = [box for turn in numbered_boxes() for box in turn]
    for number, board in boxes[:4] + boxes[4::60]:
        assert opened(page, number) == machine.beads[board]


def test_a_dead_machine_says_so_and_can_start_afresh(widget):
    def dies(seed):
        machine = menace.new_machine()
        menace.train(machine, noughts.best_moves, Random(seed), 100)
        return not machine.total(noughts.EMPTY)

    page = widget("menace")
    share_luck(page, next(filter(dies, range(99))))
    page.get_by_label("Opponent").select_option("Perfect")
    press(page, "Practise 100 games")
    press(page, "New game")
    assert "resigns" in announced(page) and "never play again" in announced(page)
    press(page, "Start afresh")
    assert opened(page, 1) == {0: 4, 1: 4, 4: 4}


def test_a_game_by_keyboard_changes_the_beads(widget):
    page, machine = widget("menace"), menace.new_machine()
    match = menace.play(machine, lambda board: noughts.free(board)[:1], Random(2))
    # The reader's moves use no luck, so the page gets only the machine's share.
    source = Random(2)
    fractions = [source.random() for _ in range(8)][::2]
    page.page.evaluate("fractions => window.queued.push(...fractions)", fractions)
    press(page, "New game")
    squares = page.locator(".menace-board button")
    squares.nth(match.boards[0].index("X")).press("Enter")
    assert announced(page) == "That square is taken."
    for board in match.boards[:-1:2]:
        squares.nth(board.index("_")).press("Enter")
        assert page.locator(".menace-board :focus").inner_text() == "O"
    assert "".join(mark or "_" for mark in squares.all_inner_texts()) == match.boards[-1]
    before = [machine.beads[box][bead] for box, bead in match.drawn]
    machine.reward(match.drawn, menace.REWARDS[match.result])
    after = [machine.beads[box][bead] for box, bead in match.drawn]
    shown = [text.split(": ")[1] for text in page.locator(".menace-used p").all_inner_texts()]
    assert shown == [f"{old} → {new}" for old, new in zip(before, after, strict=True)]


def test_the_mouse_can_open_every_box(widget):
    page = widget("menace")
    slider, mouse = page.get_by_role("slider"), page.page.mouse
    slider.scroll_into_view_if_needed()
    track = slider.bounding_box()
    slider.evaluate("s => { window.seen = [1]; s.oninput = () => seen.push(s.valueAsNumber) }")
    mouse.move(track["x"] + 1, track["y"] + track["height"] / 2)
    mouse.down()
    mouse.move(track["x"] + track["width"], track["y"], steps=int(track["width"]))
    mouse.up()
    assert page.page.evaluate("seen") == list(range(1, 305))
    for name, number in [("Next box", 304), ("Previous box", 303), ("Next box", 304)]:
        press(page, name)
        assert page.locator(".menace-opened p").inner_text().startswith(f"Box {number} ")


def test_menace_keeps_its_training_and_its_game(widget_in_tab, way):
    menace = widget_in_tab("menace", LESSON)
    menace.get_by_label("Keep the last bead").check()
    press(menace, "Practise 100 games")
    press(menace, "New game")
    left = menace.inner_text()
    come_back(menace.page, way)
    assert menace.inner_text() == left
    press(menace, "Practise 100 games")
    assert "101 to 200" in menace.inner_text()
    come_back(menace.page, way)
    assert announced(menace) == "This MENACE has learnt from 200 games."
    press(menace, "Start afresh")
    come_back(menace.page, way)
    assert "Box 1 holds 12 beads." in menace.inner_text()
