"""In large print, a question's rules, cards and throws stay on one page."""

import re

import pytest

from dicebook.kit.dealing import Cards
from dicebook.kit.large_print import in_large_print
from support import pupil
from support.books import DRAGON, edition, production, sheets, stem
from support.pdfs import pages_of
from support.texts import FARM

WITH_ROLLS = ["equal-chance", "word-frequency", "follower-tables", "a-longer-memory"]
THROWS = re.compile(r"(?:[⚀-⚅] ?){6}")


@pytest.mark.parametrize(
    ("prose", "paper"), [(DRAGON, "a4"), (FARM, "letter")], ids=["a4", "letter"]
)
def test_rules_cards_and_throws_share_a_page(prose, paper):
    made = production(edition(prose, WITH_ROLLS, paper=paper, large_print=True, level="stretch"))
    for lesson in WITH_ROLLS:
        pages = pages_of(made.one(f"site/print/worksheets/{stem(lesson)}.pdf"))
        (page,) = (each for each in pages if "Use the throws in order" in each)
        cards = page.split("left over.")[1]
        assert "Every turn" in cards or "START" in cards
        assert THROWS.search(cards), lesson


@pytest.mark.parametrize("lesson", WITH_ROLLS)
def test_large_print_has_the_same_cards(lesson):
    def odds(cards):
        return {heading: pupil.odds_on(rows) for heading, rows in pupil.read_cards(cards).items()}

    for sheet in sheets(lesson, FARM, "stretch"):
        (cards,) = sheet["rolls"].of(Cards)
        for size in (14, 16, 24, 36):
            columns = [e for part in in_large_print(cards, size).parts for e in part.columns]
            assert odds(Cards(tuple(columns), 0)) == odds(cards)
