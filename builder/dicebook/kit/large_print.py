"""A worksheet's cards and tables, set out again for a page that holds fewer ems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicebook.kit.cards import Card, deck_of
from dicebook.kit.dealing import Cards, ColumnDealer, balanced, largest_type
from dicebook.kit.exercises import Answer, Blank, Room, parts_of
from dicebook.kit.measuring import unbreakable
from dicebook.kit.paper import ANY_PAPER, LARGE_SIZE, NARROW_FROM
from dicebook.kit.values import Phrase, Strong, Table, say
from dicebook.model.game import Game

# In points, on either paper.
PAGE_WIDTH, PAGE_HEIGHT = ANY_PAPER[0], 701
USUAL_FOOT = 54
TEXT_WIDTH = PAGE_WIDTH - 12
CHART_WIDTH = 470  # that is left wherever one stands
# In ems, as site/sheet.css has them.
INDENT = 2.1  # of a question, unless the page is narrow
CELL_PADDING = 0.45
LEAST_ROOM: dict[Room, float] = {"letter": 2, "number": 2.8, "word": 5, "phrase": 5, "line": 5}
GRID_ROOM = 1.5
SLACK = 0.05  # beside the cards
QUESTION = 569  # the area that a question's rules, throws and answer take
SURELY = 0.8  # of the room beside a question, since some have more words than others
CAPTION = 2.2  # over one part of the cards


class LargeCards(NamedTuple):
    parts: tuple[Cards, ...]  # none taller than a page
    size: int  # in points


def foot_height(size: int) -> int:
    """The page's bottom margin, which holds a line of this size."""
    return 40 + int(1.3 * size)


def page_height(size: int) -> int:
    return PAGE_HEIGHT + USUAL_FOOT - foot_height(size)


def room_beside_question(size: int) -> float:
    return PAGE_HEIGHT / size - QUESTION * size / PAGE_WIDTH


def beside_question(deck: Sequence[Card], width: float, size: int) -> Cards:
    """They are tight only if they might not otherwise stay on their question's page."""
    easy = balanced(deck, width)
    if easy.height <= SURELY * room_beside_question(size):
        return easy
    return min(easy, balanced(deck, width, tight=True), key=lambda each: each.height)


@lru_cache(maxsize=4)
def in_large_print(cards: Cards, size: int = LARGE_SIZE) -> LargeCards:
    deck = cards.whole
    size = largest_type(deck, PAGE_WIDTH, size)
    width, height = PAGE_WIDTH / size - SLACK, page_height(size) / size - CAPTION
    together = beside_question(deck, width, size)
    if together.height <= height:
        return LargeCards((together,), size)
    dealer, parts, first = ColumnDealer(deck, width, height), [], 0
    while first < len(dealer.pieces):
        if not (stacks := dealer.fill(first, height)):  # one row is taller than a page
            return LargeCards((together,), size)
        parts.append(dealer.dealt(dealer.level(first, height) if dealer.ends(stacks) else stacks))
        first = stacks[-1].end
    return LargeCards(tuple(parts), size)


def shares_a_page(game: Game) -> bool:
    """Whether all of a game's cards do, in the usual size of large print."""
    deck, width = deck_of(game), PAGE_WIDTH / LARGE_SIZE - SLACK
    if any(each.tight_width > width for each in deck):
        return False
    return balanced(deck, width, tight=True).height <= room_beside_question(LARGE_SIZE)


def least_width(cell: object, style: str) -> float:
    """A key's cell counts as its blank, so that it is laid out as the sheet is."""
    match cell:
        case Blank() | Answer():
            return GRID_ROOM if style == "grid" and cell.room == "number" else LEAST_ROOM[cell.room]
        case Strong():
            return 1.08 * least_width(cell.value, style)
        case Phrase():
            return max((least_width(part, style) for part in cell.parts), default=0)
    return max(unbreakable(cell), default=0)


def has_blank(cell: object) -> bool:
    return isinstance(cell, Blank | Answer) or any(map(has_blank, parts_of(cell)))


def narrowed(table: Table, size: int) -> Iterator[Table]:
    """A table that is too wide, as several. Each repeats the column that names the rows."""
    room = TEXT_WIDTH / size - (0 if size >= NARROW_FROM else INDENT)
    rows = [table.head, *table.rows, *filter(None, [table.foot])]
    widths = [
        CELL_PADDING + max(least_width(row[column], table.style) for row in rows)
        for column in range(len(table.head))
    ]
    if sum(widths) <= room:
        yield table
        return
    names = [] if any(has_blank(row[0]) for row in rows) else [0]
    room -= widths[0] if names else 0
    if max(widths[len(names) :], default=room + 1) > room:
        yield from as_lists(table)
        return
    run: list[int] = []
    for column in range(len(names), len(widths)):
        if sum(widths[each] for each in run) + widths[column] > room:
            yield columns_of(table, names + run)
            run = []
        run.append(column)
    yield columns_of(table, names + run)


def columns_of(table: Table, columns: Sequence[int]) -> Table:
    def kept(row: Sequence[object]) -> tuple[object, ...]:
        return tuple(row[each] for each in columns if each < len(row))

    align = "".join(table.align[each : each + 1] for each in columns)
    rows = tuple(map(kept, table.rows))
    return replace(table, head=kept(table.head), rows=rows, foot=kept(table.foot), align=align)


def as_lists(table: Table) -> Iterator[Table]:
    """Where not even two columns fit, each row is a table, with a cell to a line."""
    for row in (*table.rows, *filter(None, [table.foot])):
        first, *others = (
            say("{}: {}", head, cell) if head != "" else cell
            for head, cell in zip(table.head, row, strict=True)
            if cell != "" or head == table.head[0]
        )
        yield Table((first,), tuple((each,) for each in others), align="l")
