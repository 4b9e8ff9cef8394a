"""The widgets in a real browser, held to Python's numbers."""

import re

from support import pupil
from support.widgets import STUDY, announced, load_dice, press, row_hit


def test_a_frequency_roll_lands_where_python_says(widget):
    roller, table = widget("frequency-roll"), STUDY.on_dice(STUDY.frequency).table(())
    for reading in [(1, 4, 6), (1, 5, 1), (6, 2, 6), (6, 3, 1)]:
        load_dice(roller, reading)
        press(roller, "Roll")
        token = table.look_up(reading).token
        assert announced(roller).endswith(f"write {token}." if token else "roll again.")
        assert roller.locator(".hit bdi").inner_text().endswith(token or "roll again")
        assert "-".join(map(str, reading)) in pupil.readings_in(row_hit(roller), 3)
    press(roller, "Roll 1,000 times")
    assert 9 < float(re.search(r"came up ([\d.]+)%", announced(roller))[1]) < 16
