"""The widgets in a real browser, held to Python's numbers."""

from itertools import islice
from random import Random

import pytest

from dicebook.kit.study import Study
from dicebook.kit.wording import percent
from dicebook.lessons.whose_words.retraining import fine_tuned, generations
from support.books import ROOT
from support.widgets import STUDY, always_throw, announced, load_dice, press

WEATHER, SUPPORT = (
    Study((ROOT / f"content/texts/{name}.txt").read_text("utf-8"), name)
    for name in ("weather", "support")
)


@pytest.mark.parametrize(
    ("place", "extra", "key", "times"),
    [(0, STUDY, "Home", 0), (0, STUDY, "ArrowRight", 20), (1, SUPPORT, "End", 100)],
)
def test_a_mixture_has_the_chances_of_the_fine_tuned_model(widget, place, extra, key, times):
    mix, model = widget("mix-texts"), fine_tuned(WEATHER.followers, extra.text, times)
    mix.get_by_label("Second text").select_option(index=place)
    mix.get_by_role("slider").press(key)
    start = model.distribution(model.start)
    cells = mix.locator(".bars > span").all_inner_texts()
    assert cells[2::3] == [percent(start.chance(token)) for token in cells[::3]]
    assert cells[2::3] == [percent(start.chance(token)) for token in start.tokens[:6]]
    for _ in range(8):
        press(mix, "Write a sentence")
        assert model.chance_of(mix.locator(".written").inner_text().removesuffix("…").split())


def test_a_mixed_sentence_is_marked_if_it_is_cut_off(widget):
    mix, endings = widget("mix-texts"), set()
    for fraction in range(20):
        always_throw(mix, fraction / 20)
        press(mix, "Write a sentence")
        endings.add(mix.locator(".written").inner_text().split()[-1])
    assert "…" in endings and endings <= set("….!?")


def test_beads_from_the_second_text_are_underlined(widget):
    mix, old = widget("mix-texts"), len(WEATHER.text.sequences)
    beads = old + 10 * len(STUDY.text.sequences)
    for bead, underlined in [(old, 0), (old + 1, 1)]:
        load_dice(mix, [bead], sides=beads)
        press(mix, "Write a sentence")
        assert mix.locator(".written > u:first-child").count() == underlined
    assert f"has {percent(1 - old / beads, 0)} of the beads" in announced(mix)


@pytest.mark.parametrize("keep", [False, True])
def test_generations_are_those_that_python_ran(widget, keep):
    copies = widget("generations")
    copies.get_by_label("Trained on").select_option(index=int(keep))
    copies.get_by_label("Run", exact=True).select_option("3")
    for number, text in enumerate(islice(generations(STUDY.text, Random(2), keep), 10)):
        assert announced(copies).startswith(f"Generation {number} uses {text.distinct} of 18")
        lost = copies.locator("del").all_inner_texts()
        assert set(lost) == set(STUDY.text.counts) - set(text.counts)
        press(copies, "Next generation")
    press(copies, "Start again")
    assert announced(copies) == "Generation 0 uses 18 of 18 tokens."
