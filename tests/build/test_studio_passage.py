"""All that the studio makes comes from one passage. No browser is needed to see that."""

import json
import re

import pytest

from dicebook.build.studio import Studio
from dicebook.kit.values import Rolls
from dicebook.model.sampling import Recorded, play
from support.books import question
from support.texts import AWKWARD, STORY


def studio(prose, **chosen):
    return Studio(json.dumps({"prose": prose, "dice": ["d6"], **chosen}))


@pytest.mark.parametrize("model", ["followers", "frequency", "equal"])
def test_board_sheet_roll_and_findings_share_a_passage(model):
    made = studio(STORY + AWKWARD["novel"][:3000], model=model)
    passage = made.printed.passage
    assert passage.is_excerpt and made.sheet.hand.text == passage.text
    report = made.answer("check")
    assert passage.full_name in made.answer("board")
    assert passage.full_name in dict(report["findings"])["Passage"]
    assert passage.name in report["note"]
    for page in ("worksheet", "key"):
        html = made.answer(page)
        assert html.count(passage.name) == html.count("“Our text”") > 0
    rolled = {word for _ in range(30) for word in made.answer("roll")["sentence"].split()}
    assert rolled <= passage.text.counts.keys()


@pytest.mark.parametrize("dice", [["d6"], ["d6", "d20"], ["d2", "d100"]])
def test_printed_rolls_are_for_the_boards_one_card(dice):
    made = studio(STORY, model="frequency", dice=dice)
    asked, game = question(made.sheet.exercises[-1].children), made.printed.game
    (rolls,), (sentence,) = asked.of(Rolls), asked.answers
    assert play(game, Recorded(rolls.faces), 5).tokens == sentence.tokens


def test_if_the_sheet_needs_the_spare_text_everything_uses_it():
    made = studio("Nothing here repeats itself.")
    for page in ("board", "worksheet", "key"):
        assert "The Dragon Ate My Homework" in made.answer(page)
    assert "repeats" not in made.answer("roll")["sentence"]
    report = made.answer("check")
    assert "two different tokens" in report["note"] and "The Dragon" in report["note"]
    assert not report["findings"] and "“repeats”" in " ".join(report["advice"])


@pytest.mark.parametrize("kind", ["story", "novel", "one endless sentence", "lyrics"])
def test_its_advice_names_only_what_it_can_do(kind):
    report = json.dumps(studio(AWKWARD[kind]).answer("check"))
    assert not re.search(r"--|dictionary|docx|more sheets|context|temperature", report)
