"""In large print, a question's rules, cards and throws stay on one page."""

import re
from dataclasses import replace
from statistics import mode

import pytest

from dicebook.kit.dealing import Cards
from dicebook.kit.large_print import in_large_print, narrowed
from dicebook.kit.values import table
from support import layout, pupil
from support.books import DRAGON, edition, production, sheets, stem
from support.pdfs import glyphs_of, pages_of
from support.texts import FARM

WITH_ROLLS = ["equal-chance", "word-frequency", "follower-tables", "a-longer-memory"]
THROWS = re.compile(r"(?:[⚀-⚅] ?){6}")


@pytest.mark.parametrize(
    ("prose", "paper"), [(DRAGON, "a4"), (FARM, "letter")], ids=["a4", "letter"]
)
def test_rules_cards_and_throws_share_a_page(prose, paper):
    made = production(edition(prose, WITH_ROLLS, paper=paper, large_print=16, level="stretch"))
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


@pytest.mark.parametrize(
    ("size", "engine"), [(14, "plutoprint"), (24, "weasyprint"), (36, "plutoprint")]
)
def test_any_size_has_every_word_in_that_size_and_on_the_paper(size, engine):
    def printed(large_print, engine):
        made = production(edition(lessons=["word-frequency"], large_print=large_print))
        for path in ("worksheets/03-word-frequency", "boards/frequency"):
            path = f"site/print/{path}.pdf"
            made.outputs[path] = replace(made.outputs[path], engine=engine)
            yield made.one(path)

    def words(pdf):
        return set(re.findall(r"[a-z]{4,}", " ".join(pages_of(pdf))))

    for usual, large in zip(printed(False, "plutoprint"), printed(size, engine), strict=True):
        assert words(usual) <= words(large)
        assert mode(round(each.size) for page in glyphs_of(large) for each in page) >= size
        faults = (fault for page in layout.pages(large) for fault in page.faults())
        # In such type, a token's own outline is big enough to be taken for a card.
        assert not [each for each in faults if "its box" not in each]


def test_a_wide_table_is_split_and_loses_no_cell():
    wide = table(["Row", *range(100, 112)], [["a", *range(200, 212)]])
    assert list(narrowed(table(["Row", 1], [["a", 2]]), 36)) == [table(["Row", 1], [["a", 2]])]
    parts = list(narrowed(wide, 36))
    assert len(parts) > 1 and {each.rows[0][0] for each in parts} == {"a"}
    cells = [pair for each in parts for pair in zip(each.head[1:], each.rows[0][1:], strict=True)]
    assert cells == [(n, n + 100) for n in range(100, 112)]
