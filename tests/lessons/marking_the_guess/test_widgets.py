"""The widgets in a real browser, held to Python's numbers."""

from dicebook.kit.wording import decimal, percent
from dicebook.model.scoring import loss, softmax
from support.widgets import announced, press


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
