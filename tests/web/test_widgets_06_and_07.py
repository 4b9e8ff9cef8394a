"""The dials in a real browser, held to Python's numbers."""

from fractions import Fraction
from itertools import accumulate, product

import pytest

from dicebook.kit.playground import abbreviations
from dicebook.kit.prompts import no_table, prompt_tokens
from dicebook.kit.study import Study
from dicebook.kit.wording import percent
from dicebook.lessons.a_longer_memory.memory import backing_off
from dicebook.model.counting import followers
from dicebook.model.dials import Dials
from dicebook.model.options import Options
from support.books import DRAGON, ROOT
from support.widgets import announced, press

TEXTS = {"Nursery Rhymes": "rhymes", "Weather Reports": "weather", "Support Replies": "support"}
LUCK = [(n * 0.6180339887) % 1 for n in range(1, 200)]


@pytest.fixture
def dials(out, visit):
    def on(lesson, **options):
        (page,) = (out / "site").glob(f"{lesson:02}-*.html")
        return visit(page, **options).locator('[data-widget="sampling-dials"]')

    return on


def text_called(title):
    return Study((ROOT / f"content/texts/{TEXTS[title]}.txt").read_text("utf-8"), title).text


def turn_to(widget, temperature, k, p):
    for name, value in (("Temperature", temperature), ("Top-k", k or 11), ("Top-p", p or 100)):
        widget.get_by_role("slider", name=name).fill(str(value))
    return Dials(Fraction(temperature), k, p and Fraction(p, 100))


def shown(widget):
    cells = widget.locator(".bars").last.locator("> span").all_inner_texts()
    return dict(zip(cells[::3], cells[2::3], strict=True))


def expected(plain, dials):
    chances = {token: dials.reshape(plain).chance(token) for token in plain.tokens[:10]}
    return {
        token: (percent(chance) if chance >= 0.0005 else "tiny") if chance else "cut"
        for token, chance in chances.items()
    }


def load_luck(widget):
    widget.page.evaluate("luck => { window.queued = luck }", LUCK)
    return iter(LUCK)


def written(model, prompt, luck, limit):
    tokens = tuple(prompt)
    while len(tokens) < len(prompt) + limit:
        after = list(backing_off(model, tokens))[-1][1]
        point = next(luck) * after.total
        ends = zip(after.tokens, accumulate(after.weights.values()), strict=True)
        tokens += (next(token for token, end in ends if point < end),)
        if model.text.stops(tokens[-1]):
            return " ".join(tokens)
    return " ".join((*tokens, "…"))


def build_prompt(widget, prompt):
    press(widget, "Clear")
    widget.get_by_label("Next words").fill(prompt)
    widget.get_by_label("Next words").press("Enter")


def prompt_shown(widget):
    return tuple(widget.locator(".dial-prompt .box").all_inner_texts())


def test_the_chances_after_are_pythons(dials):
    widget, study = dials(6), Study(DRAGON, "Dragon")
    for word in ("my", "and"):
        widget.get_by_label("Followers of").select_option(word)
        for setting in product(["0", "0.1", "0.5", "1", "2"], [None, 3], [None, 50]):
            chosen = turn_to(widget, *setting)
            assert shown(widget) == expected(study.after(word), chosen), setting
    assert "goes from 33.3% to 50.0%. Rows in play: 2 of 4." in announced(widget)


def test_five_sentences_follow_the_dials(dials):
    widget = dials(6)
    model = Study(DRAGON, "Dragon").followers.dialled(turn_to(widget, "1.7", 4, 90))
    luck = load_luck(widget)
    press(widget, "Write five sentences")
    lines = widget.locator(".written").all_inner_texts()
    assert lines == [written(model, (), luck, 14) for _ in range(5)]


@pytest.mark.parametrize("title", TEXTS)
def test_every_dial_at_once(dials, title):
    widget, text = dials(7), text_called(title)
    widget.get_by_label("Training text").select_option(title)
    widget.get_by_label("Back off").check()
    for length, prompt, setting in [
        (1, "this is the", ("0", None, None)),
        (2, "tomorrow will be", ("0.5", 3, None)),
        (3, "tell me a joke", ("2", None, 80)),
        (4, "we are sorry", ("1.3", 5, 95)),
    ]:
        widget.get_by_role("slider", name="Context length").fill(str(length))
        widget.get_by_label("Ready-made prompt").select_option(prompt)
        chosen, model = turn_to(widget, *setting), followers(text, length)
        plain = list(backing_off(model, tuple(prompt.split())))[-1][1]
        assert shown(widget) == expected(plain, chosen)
        luck = load_luck(widget)
        press(widget, "Continue")
        line = written(model.dialled(chosen), prompt.split(), luck, 30)
        assert widget.locator(".written").inner_text() == line
        copied = tuple(line.split()) in text.sequences
        assert ("That whole sentence is in" in widget.inner_text()) == copied


def test_a_missing_table_is_explained_as_python_explains_it(dials):
    widget, model = dials(7), followers(text_called("Nursery Rhymes"), 2)
    for prompt in ("lamb kettle", "lamb", "Walrus lamb", "the constructor"):
        build_prompt(widget, prompt)
        explanation = no_table(model, tuple(prompt.lower().split()))
        assert announced(widget).startswith(f"{explanation} Tick “Back off”")
        press(widget, "Continue")
        assert not widget.locator(".written").count()
    press(widget, "Remove last")
    assert announced(widget) == "The model has a table for “the” at the start."


def test_a_typed_phrase_gives_the_prompt_that_python_would(dials):
    widget, text = dials(7), text_called("Nursery Rhymes")
    for typed in [
        "  Mary had   a LITTLE ",
        "“Twinkle, twinkle,little” (star)",
        "the walrus’s well-fed cafe\u0301 cost 3.50",
        "Jack fell down. And Jill",
        "where is my order?",
        "the lamb—the 猫来",
        "<b> <start> {context}",
    ]:
        build_prompt(widget, typed)
        assert prompt_shown(widget) == prompt_tokens(typed, Options(), text), typed
        assert ("closing mark" in announced(widget)) == (". " in typed or "?" in typed)


def test_the_full_stop_of_an_abbreviation_does_not_close_the_prompt():
    study = Study("Mr. Fox met Dr. Owl. So did I. We left.", "Fox")
    assert abbreviations(study) == ["dr", "mr"]


def test_continue_takes_words_that_were_typed_but_not_added(dials):
    widget = dials(7)
    press(widget, "Clear")
    widget.get_by_label("Next words").fill("Mary had")
    press(widget, "Continue")
    assert widget.locator(".written").inner_text().startswith("mary had a ")
    assert not widget.get_by_label("Next words").input_value()


def test_typing_no_word_leaves_the_prompt_alone(dials):
    widget = dials(7, viewport={"width": 360, "height": 700})
    entry = widget.get_by_label("Next words")
    entry.fill("<>, *")
    entry.press("Enter")
    assert announced(widget).startswith("There is no word in what you typed")
    assert prompt_shown(widget) == ("this", "is", "the")
    assert entry.evaluate("entry => entry === document.activeElement")
    offered = entry.evaluate("entry => [...entry.list.options].map((option) => option.value)")
    assert set(offered) == set(text_called("Nursery Rhymes").counts) - set(".!?")
    assert widget.page.evaluate("document.documentElement.scrollWidth") <= 360
