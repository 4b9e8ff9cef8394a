"""Dice tables as cards, and cards dealt into columns.

Sizes are in ems, and agree with site/cards.css. Dealing here rather than in the PDF engine lets
`check` count sheets without drawing them, and makes a browser print the same sheets.
"""

import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil

from dicebook.errors import DicebookError
from dicebook.kit.language import N_, _, ngettext, pgettext
from dicebook.kit.values import Display, Faces, Word, visible
from dicebook.kit.wording import die_label
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.text import END, START, Text, Tokens
from dicebook.model.tokens import spell

OPENING = N_("★\u00a0START")
AGAIN = N_("↻\u00a0roll again")
NO_THROW = N_("always")

LINE = 1.46
FRAME = 0.92  # borders, padding and the gap below a card
SIDES = 1.15  # borders and padding, left and right together
GUTTER = 0.6

# The display face's widths, rounded up.
WIDTHS = {
    0.25: "!',.:;",
    0.3: "Iijl \u00a0",
    0.35: "()J[]`f{}",
    0.4: "rt",
    0.45: '"*-z|',
    0.5: "?Fcsvxy~",
    0.55: "#$+/<=>ELTXZ\\^_agk–",
    0.6: "0123456789ACKPSVYbehnopu",
    0.65: "BGRdq",
    0.7: "DHNOQU",
    0.75: "&w",
    0.8: "M",
    0.85: "%W",
    0.9: "m",
    1.05: "@",
}
ADVANCE = {letter: width for width, letters in WIDTHS.items() for letter in letters}


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    """A slight overestimate of the text's width in the display face."""

    def advance(letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            return 0
        if letter in ADVANCE:
            return ADVANCE[letter]
        if letter > "\u1fff":
            return 1.36 if letter >= "\U0001f000" or "⚀" <= letter <= "⚅" else 1.0
        return 0.92 if letter in "æœжшщюыфмдωψφسشصض" else 0.66

    return sum(map(advance, text))


def faces_width(faces: Faces | None) -> float:
    if faces is None:
        return width_of(_(NO_THROW))
    marks = [faces.mark(face) for reading in faces.ends for face in reading]
    framed = 0 if faces.die.sides == 6 else 0.68 * len(marks)
    return width_of("".join(marks) + faces.between) + framed


@dataclass(frozen=True)
class Row:
    faces: Faces | None  # None when there is nothing to throw for
    token: Word | None  # None for "roll again"
    stops: bool = False  # a closing mark, which is easy to miss unless the row says so

    @property
    def label(self) -> str:
        return _(AGAIN) if self.token is None else self.token.label

    @property
    def width(self) -> float:
        note = 1.3 + width_of(pgettext("on a card", "stop")) if self.stops else 0
        return width_of(self.label) + note


@dataclass(frozen=True)
class Card:
    heading: str
    hint: str  # what to throw, unless that is the usual die, once
    rows: tuple[Row, ...]
    start: bool = False
    continued: bool = False

    @cached_property
    def faces_width(self) -> float:
        return max(faces_width(row.faces) for row in self.rows) + 0.45

    @cached_property
    def heading_width(self) -> float:
        return 1.1 * width_of(self.heading) + (width_of(self.hint) + 0.6 if self.hint else 0)

    @cached_property
    def width(self) -> float:
        longest = max(row.width for row in self.rows)
        return SIDES + max(self.heading_width, self.faces_width + longest, 5)

    def heights(self, widest: float) -> list[float]:
        """The heading's height and each row's, when long words must wrap to fit `widest`."""
        if self.width <= widest:
            return [LINE + FRAME, *[LINE] * len(self.rows)]
        room = widest - SIDES
        if room < self.faces_width + 3:
            raise DicebookError(
                f"The card for “{self.heading}” needs too many throws to fit the page. Use dice "
                "with more sides, a temperature nearer 1, or --top-k to drop the rare choices."
            )
        rows = (ceil(row.width / (room - self.faces_width - 1)) for row in self.rows)
        heading = ceil(self.heading_width / (room * 0.8))
        return [heading * LINE + FRAME, *(max(lines, 1) * LINE for lines in rows)]

    def split(self, rows: int) -> tuple["Card", "Card"]:
        heading = self.heading if self.continued else _("{heading} (cont.)", heading=self.heading)
        rest = Card(heading, "", self.rows[rows:], continued=True)
        return replace(self, rows=self.rows[:rows]), rest


def heading_of(context: Tokens, game: Game) -> str:
    text = game.model.text
    remembered = [token for token in context if token != START]
    if not context:
        return _("Every turn")
    shown = spell(remembered) if text.unit == "word" else "".join(map(visible, remembered))
    if START in context and remembered:
        return f"{visible(START)} {shown}"
    return shown or _(OPENING)


def rows_of(table: DiceTable, text: Text) -> tuple[Row, ...]:
    return tuple(
        Row(
            Faces(table.die, span.first, span.last) if table.throws else None,
            None if span.token is None else Word(span.token),
            span.token not in (None, END) and text.stops(span.token or ""),
        )
        for span in (*table.rows, *filter(None, [table.again]))
    )


def card(game: Game, context: Tokens) -> Card:
    table = game.table(context)
    hint = ngettext("{count} throw", "{count} throws", table.throws) if table.throws > 1 else ""
    if len(game.dice) > 1 and table.throws:
        name = die_label(table.die)
        hint = f"{name} × {table.throws}" if table.throws > 1 else name
    return Card(
        heading_of(context, game),
        hint,
        rows_of(table, game.model.text),
        context == game.model.start,
    )


@dataclass(frozen=True)
class Column:
    cards: tuple[Card, ...]
    width: float
    height: float


@dataclass(frozen=True)
class Cards(Display):
    """Columns of cards, side by side in a space `width` ems wide."""

    columns: tuple[Column, ...]
    width: float

    @property
    def height(self) -> float:
        return max((column.height for column in self.columns), default=0)

    @property
    def widths(self) -> list[float]:
        """Each column's width once spare room is shared out, though a lone card stays modest."""
        taken = sum(column.width + GUTTER for column in self.columns) - GUTTER
        spare = min((self.width - taken) / len(self.columns), 6)
        return [int((column.width + spare) * 100) / 100 for column in self.columns]


def deal(
    deck: Iterable[Card], width: float, height: float, tall: float
) -> tuple[Cards, list[Card]]:
    """Fill a space column by column, and return the cards left over.

    Only a card taller than `tall` is ever split.
    """
    left, columns = deque(deck), list[Column]()
    room = width
    while left:
        cards, used, before = list[Card](), 0.0, left.copy()
        while left:
            heights = left[0].heights(width)
            if used + sum(heights) > height:
                fit = sum(used + sum(heights[: n + 2]) <= height for n in range(int(height / LINE)))
                if sum(heights) <= tall or fit < (3 if cards else 1):
                    break
                head, left[0] = left[0].split(fit)
                left.appendleft(head)
                heights = head.heights(width)
            cards.append(left.popleft())
            used += sum(heights)
        needed = min(max((each.width for each in cards), default=0), width)
        if not cards or needed > room:
            left = before
            break
        columns.append(Column(tuple(cards), needed, used))
        room -= needed + GUTTER
    return Cards(tuple(columns), width), list(left)


def balanced(deck: Sequence[Card], width: float, tall: float) -> Cards:
    """The whole deck in columns as short as they can be."""
    area = sum(min(each.width, width) * sum(each.heights(width)) for each in deck)
    height = max(area / width * 0.7, 4 * LINE + FRAME)
    while True:
        dealt, left = deal(deck, width, height, tall)
        if not left:
            return dealt
        height += max(LINE / 2, height / 40)


def cards(game: Game, contexts: Iterable[Sequence[str] | str] | None = None) -> Cards:
    """Some of a game's cards, or all of them, in board order, to print in a chapter or sheet."""
    order = game.model.contexts
    if contexts is not None:
        wanted = {(each,) if isinstance(each, str) else tuple(each) for each in contexts}
        if missing := wanted - set(order):
            raise DicebookError(f"The model has no card for “{' '.join(min(missing))}”.")
        order = tuple(context for context in order if context in wanted)
    return balanced([card(game, context) for context in order], width=44, tall=9 * LINE)
