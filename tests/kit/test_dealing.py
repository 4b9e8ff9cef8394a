"""Dealing cards into columns, against every way of doing it."""

from itertools import combinations, pairwise, product

import pytest

from dicebook.build.cache import Cache
from dicebook.build.languages import language_of
from dicebook.kit.board_sheets import SPACING
from dicebook.kit.boards import Layout
from dicebook.kit.dealing import GUTTER, ColumnDealer, balanced
from dicebook.kit.language import speaking
from dicebook.kit.paper import Format
from dicebook.kit.passages import board
from dicebook.kit.study import Study
from support import spanish
from support.books import BUNDLED, DRAGON
from support.texts import STORIES, novel

AGAIN = pytest.mark.parametrize(
    ("tag", "again"), [("en", "↻\u00a0roll again"), ("es", "↻\u00a0vuelve a tirar")]
)


@pytest.mark.parametrize("format", [Format(), Format("letter", True), Format(sheets=3)])
@pytest.mark.parametrize("prose", [STORIES["trip"], novel(60)], ids=["story", "novel"])
def test_every_row_is_dealt_once_in_order_and_within_its_sheet(prose, format):
    made = board(study := Study(prose, ""), format)
    dealt = []
    for number, sheet in enumerate(made.sheets):
        cards, above = sheet.cards, SPACING.running if number else made.top
        others = above + sheet.lines * SPACING.writing + SPACING.foot
        assert cards.height * made.size + others * format.size <= format.printable[1] + 0.01
        assert (sum(each + GUTTER for each in cards.widths) - GUTTER) * made.size <= (
            format.printable[0] + 0.01
        )
        for card in (card for column in cards.columns for card in column.cards):
            dealt += [(card.heading.removesuffix(" (cont.)"), row) for row in card.rows]
    deck = Layout(made.part_of(study), made.folded).deck
    assert [(heading, row.faces, row.tokens) for heading, row in dealt] == [
        (card.heading, row.faces, row.tokens) for card in deck for row in card.rows
    ]
    for _, row in dealt:
        assert " ".join(line.plain + line.bold for line in row.lines) == row.label


@pytest.mark.parametrize("height", [18, 21, 24, 30])
@pytest.mark.parametrize("story", STORIES)
def test_columns_are_found_whenever_any_would_do(story, height):
    deck = ColumnDealer(Layout(Study(STORIES[story][:500], ""), True).deck[1:8], 24, 99)
    count = len(deck.pieces)

    def holds(ends, widths):
        sizes = zip(pairwise(ends), widths, strict=True)
        heights = (deck.tops[width][b] - deck.tops[width][a] for (a, b), width in sizes)
        return sum(widths) + GUTTER * (len(widths) - 1) <= 24 and max(heights) <= height

    possible = any(
        holds((0, *cuts, count), widths)
        for columns in (1, 2, 3)
        for cuts in combinations(range(1, count), columns - 1)
        for widths in product([w for w in deck.tops if w < 25 - 6 * (columns - 1)], repeat=columns)
    )
    assert deck.ends(deck.fill(0, height)) == possible == deck.ends(deck.tidiest(0, height)[1])


def test_spare_height_is_spent_on_unwrapping_rows():
    deck = ColumnDealer(Layout(Study(STORIES["trip"][:620], ""), True).deck, 48, 99)
    lowest = next(n / 2 for n in range(2, 400) if deck.ends(deck.fill(0, n / 2)))

    def lines(stacks):
        cards = (card for column in deck.dealt(stacks).columns for card in column.cards)
        return sum(len(row.lines) for card in cards for row in card.rows)

    assert lines(deck.level(0, lowest + 8)) < lines(deck.fill(0, lowest))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_books_own_board_has_no_hole_and_no_broken_row(paper):
    (sheet,) = board(Study(DRAGON, ""), Format(paper)).sheets
    heights = [column.height for column in sheet.cards.columns]
    assert min(heights) > 0.75 * max(heights) and sheet.lines >= 6
    assert not any(card.wraps for card in sheet.cards.whole)


def again_rows(cards):
    """The lines of each row that has no token."""
    rows = (row for card in cards.whole for row in card.rows if not row.tokens)
    return {tuple(line.plain for line in row.lines) for row in rows}


@AGAIN
@pytest.mark.parametrize("prose", [DRAGON, spanish.STORY], ids=["dragon", "dragón"])
def test_roll_again_stands_on_one_line_beside_its_throws(prose, tag, again):
    with speaking(language_of(BUNDLED, tag, Cache())):
        deck = Layout(study := Study(prose, ""), True).deck
        dealt = [board(study, Format()).sheets[0].cards, *(balanced(deck, n) for n in (20, 30, 44))]
        assert all(again_rows(cards) == {(again,)} for cards in dealt)


@AGAIN
@pytest.mark.parametrize("story", STORIES)
def test_a_full_board_keeps_roll_again_whole_and_takes_no_extra_sheet(story, tag, again):
    with speaking(language_of(BUNDLED, tag, Cache())):
        (sheet,) = board(Study(STORIES[story], ""), Format("letter")).sheets
        assert again_rows(sheet.cards) <= {(again,), ("", again)}
