"""Dealing cards into columns. Sizes are in ems.

Dealing here, and not in a PDF engine, lets `check` count sheets without drawing them, and makes
both engines and a browser print the same sheets.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, groupby, pairwise
from math import ceil, inf
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.cards import FRAME, GAP, LINE, ONWARD, SIDES, Card, as_context, card
from dicebook.kit.paper import USUAL_SIZE
from dicebook.kit.values import Display
from dicebook.model.game import Game
from dicebook.model.text import Tokens

GUTTER = 0.5
WIDEST = 26  # that is worth trying for a column whose rows can wrap
LEAST_LABEL = 1  # the room that a row needs beside its throws
HOLE = 9 * LINE  # a column that ends further than this above another looks like a mistake
IN_A_CHAPTER = 44  # the width that cards have there
TALL = 9 * LINE  # a card there that is taller than this may be split
NEVER = 1e6  # the height of a card in a column that is too narrow for it


@dataclass(frozen=True)
class Column:
    cards: tuple[Card, ...]
    width: float

    @property
    def height(self) -> float:
        return sum(each.height + GAP for each in self.cards)


@dataclass(frozen=True)
class Cards(Display):
    """Columns of cards, side by side in a space `width` ems wide."""

    columns: tuple[Column, ...]
    width: float

    @property
    def height(self) -> float:
        return max((column.height for column in self.columns), default=0)

    @property
    def has_hole(self) -> bool:
        return any(self.height - column.height > HOLE for column in self.columns)

    @property
    def whole(self) -> list[Card]:
        """Its cards, with any that were split put together again."""
        return list(whole_cards([self]).values())

    @property
    def widths(self) -> list[float]:
        """Each column's width once spare room is shared out, though a lone card stays modest."""
        taken = sum(column.width + GUTTER for column in self.columns) - GUTTER
        spare = min((self.width - taken) / max(len(self.columns), 1), 6)
        return [int((column.width + spare) * 100) / 100 for column in self.columns]

    @property
    def sizes(self) -> dict[str, float]:
        """For site/cards.css."""
        return {"line": LINE, "gap": GAP, "gutter": GUTTER, "side": SIDES / 2, "onward": ONWARD}


def whole_cards(dealt: Iterable[Cards]) -> dict[Tokens, Card]:
    """By their contexts, with those that were split between columns joined again."""
    found: dict[Tokens, Card] = {}
    for part in (part for cards in dealt for column in cards.columns for part in column.cards):
        first = found.get(part.context)
        found[part.context] = replace(first, rows=first.rows + part.rows) if first else part
    return found


class Piece(NamedTuple):
    """Rows of a card that stay together."""

    card: Card
    first: int
    end: int


class Stack(NamedTuple):
    """A column: the pieces from `first` up to `end`."""

    first: int
    end: int
    width: float


@dataclass(frozen=True)
class ColumnDealer:
    cards: Sequence[Card]
    width: float  # of the page
    tall: float  # only a card taller than this is ever split
    tight: bool = False  # whether cards may be as narrow as their `tight_width`

    @cached_property
    def pieces(self) -> list[Piece]:
        found = []
        for each in self.cards:
            if each.room_at(self.width) < LEAST_LABEL:
                raise DicebookError(
                    f"The card for “{each.heading}” needs too many throws to fit the page. Use "
                    "dice with more sides, a temperature nearer 1, or --top-k to drop rare choices."
                )
            rows = len(each.rows)
            width = min(max(WIDEST, each.least_width), self.width)
            lines = sum(len(each.lines_of(row, width)) for row in each.rows)
            # No part of a card is left with a single row, unless its rows are very long.
            least = 2 if lines < 3 * rows else 1
            cuts = range(least, rows - least + 1) if (lines + 1) * LINE > self.tall else ()
            found += [Piece(each, *ends) for ends in pairwise([0, *cuts, rows])]
        return found

    def least_width(self, piece: Piece) -> float:
        return min(piece.card.tight_width if self.tight else piece.card.least_width, self.width)

    @cached_property
    def tops(self) -> dict[float, list[float]]:
        """For each width worth trying, how far down one endless column each piece would start."""
        least = [self.least_width(piece) for piece in self.pieces]
        widest = max(*least, min(max(each.width for each in self.cards), WIDEST))
        steps = range(ceil(2 * min(least)), ceil(2 * widest) + 1)
        widths = {min(n / 2, self.width) for n in steps if n < 28 or n % 2 == 0 or n == steps[-1]}
        return {width: [0, *accumulate(self.heights(width))] for width in sorted(widths)}

    def heights(self, width: float) -> Iterator[float]:
        for piece in self.pieces:
            each, first, end = piece
            if width >= each.width:
                yield (end - first) * LINE + (0 if first else LINE + FRAME + GAP)
            elif width >= self.least_width(piece):
                room, rows = each.room_at(width), each.rows[first:end]
                lines = sum(1 if r.width <= room else len(each.lines_of(r, width)) for r in rows)
                yield lines * LINE + (0 if first else head_height(each, width))
            else:
                yield NEVER

    def column_from(self, first: int, width: float, height: float) -> Stack:
        tops, piece = self.tops[width], self.pieces[first]
        room = height - (head_height(piece.card.continued, width) if piece.first else 0)
        return Stack(first, max(bisect_right(tops, tops[first] + room) - 1, first), width)

    def fill(self, first: int, height: float) -> list[Stack]:
        """The columns that get furthest through the deck, and of those the narrowest."""
        best: dict[float, list[Stack]] = {0: []}  # by the width used
        reached, found = first - 1, list[Stack]()
        while best and reached < len(self.pieces):
            stacks = best.pop(used := min(best))
            if (end := stacks[-1].end if stacks else first) <= reached:
                continue
            reached, found = end, stacks
            for width in self.tops if end < len(self.pieces) else ():
                if used + width > self.width:
                    break
                stack, rival = self.column_from(end, width, height), best.get(used + width + GUTTER)
                if stack.end > (rival[-1].end if rival else end):
                    best[used + width + GUTTER] = [*stacks, stack]
        return found

    def ends(self, stacks: Sequence[Stack]) -> bool:
        return bool(stacks) and stacks[-1].end == len(self.pieces)

    def level(self, first: int, most: float) -> list[Stack]:
        """The rest of the deck, which must fit this height, in short columns that seldom wrap."""
        heights = [most - n * LINE / 2 for n in reversed(range(int(2 * most / LINE)))]
        lowest = bisect_left(heights, True, key=lambda each: self.ends(self.fill(first, each)))
        shortest = self.fill(first, heights[lowest])
        if all(p.card.width <= s.width for s in shortest for p in self.pieces[s.first : s.end]):
            return shortest
        # The columns may grow by a line, if that saves wrapping two rows.
        tried = [(self.tidiest(first, each), each) for each in heights[lowest : lowest + 13 : 3]]
        return min(tried, key=lambda each: each[0][0] + 1.5 * each[1])[0][1]

    def tidiest(self, first: int, height: float) -> tuple[float, list[Stack]]:
        """The least that the rest of the deck's heights can add up to, and in which columns."""

        @cache
        def rest(start: int, room: float) -> tuple[float, list[Stack]]:
            best, narrower = (inf if start < len(self.pieces) else 0, list[Stack]()), None
            for width, tops in self.tops.items() if best[0] else ():
                if width > room:
                    break
                stack = self.column_from(start, width, height)
                taken = round(tops[stack.end] - tops[start], 2)
                if taken and (stack.end, taken) != narrower:
                    total, others = rest(stack.end, room - width - GUTTER)
                    best = min(best, (total + taken, [stack, *others]))
                narrower = stack.end, taken
            return best

        return rest(first, self.width)

    def dealt(self, stacks: Sequence[Stack]) -> Cards:
        bare = Cards(tuple(Column((), stack.width) for stack in stacks), self.width)
        columns = (
            Column(tuple(self.cards_in(stack, width)), stack.width)
            for stack, width in zip(stacks, bare.widths, strict=True)
        )
        return Cards(tuple(columns), self.width)

    def cards_in(self, stack: Stack, width: float) -> Iterator[Card]:
        for _, run in groupby(self.pieces[stack.first : stack.end], lambda piece: id(piece.card)):
            first, *others = run
            whole = first.card.continued if first.first else first.card
            yield whole.dealt(
                slice(first.first, (others or [first])[-1].end), max(width, stack.width)
            )


def head_height(each: Card, width: float) -> float:
    return len(each.heading_at(width)) * LINE + FRAME + GAP


def largest_type(deck: Sequence[Card], points: float, wanted: int) -> int:
    """The size wanted, unless a row has so many throws that it would not fit across the page."""
    ems = SIDES + max((each.faces_width for each in deck), default=0) + LEAST_LABEL + 0.1
    return max(min(wanted, int(points / ems)), USUAL_SIZE)


def balanced(
    deck: Sequence[Card], width: float = IN_A_CHAPTER, tall: float = TALL, tight: bool = False
) -> Cards:
    """The whole deck in columns as short as they can be."""
    if not deck:
        return Cards((), width)
    dealer = ColumnDealer(deck, width, tall, tight)
    return dealer.dealt(dealer.level(0, min(tops[-1] for tops in dealer.tops.values()) + LINE))


def side_by_side(deck: Sequence[Card]) -> Cards:
    """With only the very tallest split."""
    return balanced(deck, tall=99 * LINE)


def cards(game: Game, contexts: Iterable[Sequence[str] | str] | None = None) -> Cards:
    """Some of a game's cards, or all of them, in board order, to print in a chapter or sheet."""
    order = game.model.contexts
    if contexts is not None:
        wanted = set(map(as_context, contexts))
        if missing := wanted - set(order):
            raise DicebookError(f"The model has no card for “{' '.join(min(missing))}”.")
        order = tuple(context for context in order if context in wanted)
    return balanced([card(game, context) for context in order])
