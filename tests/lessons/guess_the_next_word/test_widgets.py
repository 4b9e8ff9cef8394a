"""The widgets in a real browser, held to Python's numbers."""

from support.widgets import STUDY, announced, press


def test_stepping_through_tokens(widget):
    tokens = widget("tokens")
    for _ in range(9):
        press(tokens, "Next token")
    assert announced(tokens) == "the is a repeat. 9 tokens, 8 distinct."
    press(tokens, "Show all")
    assert f"{STUDY.tokens} tokens, {STUDY.distinct} distinct" in announced(tokens)
