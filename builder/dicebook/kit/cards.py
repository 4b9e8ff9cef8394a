"""Dice tables as cards. Sizes are in ems, and the page is given them: see `Cards.sizes`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile
from math import ceil
from operator import eq
from typing import Literal, NamedTuple

from dicebook.kit.language import N_, _, ngettext, pgettext
from dicebook.kit.measuring import BOLD, SPACE, broken, faces_width, width_of
from dicebook.kit.values import Faces, Word, visible
from dicebook.kit.wording import die_label
from dicebook.model.branches import branches
from dicebook.model.dice import Reading
from dicebook.model.faces import DiceTable
from dicebook.model.folding import Folding
from dicebook.model.game import Game
from dicebook.model.text import END, START, Tokens
from dicebook.model.tokens import spell

OPENING = N_("★\u00a0START")
AGAIN = N_("↻\u00a0roll again")
NO_THROW = N_("always")
# Translators: on a card, in place of a throw whose face does not matter.
ANY = N_("any")

LINE = 1.33
FRAME = 0.5  # a card's borders and padding, above and below together
GAP = 0.4  # below it
SIDES = 1.05  # its borders and padding, left and right together
ONWARD = 0.8  # the mark between one throw and the next
LONG_LABEL = 60
BOX = 0.45  # round a token
CHANCE = 3  # a percentage after a row's throws


class LabelLine(NamedTuple):
    plain: str
    bold: str = ""


class Stretch(NamedTuple):
    """Part of a line's plain words."""

    text: str
    style: Literal["boxed", "upright", "italic"]


@dataclass(frozen=True)
class Row:
    """The throws in `path` pick its group, and `pick` is the faces that pick it from the group."""

    tokens: Tokens  # none for "roll again", and several if a run is folded into it
    pick: Faces | None = None  # None when there is nothing to throw for
    path: Reading = ()
    spare: int = 0  # further throws, whose faces do not matter
    stops: bool = False  # at a closing mark, which is easy to miss unless the row says so
    folded: bool = False  # so its last token is bold
    shared: int = 0  # how much of its path the row above has shown
    lines: tuple[LabelLine, ...] = ()  # once it has been dealt
    hit: bool = False  # picked out, on a slide
    # A gamebook's row has the model's chance. Its label's styles are counted without the spaces.
    chance: str = ""
    boxed: int = 0  # the characters of the token that is thrown for
    upright: int | None = None  # those before the italics

    @property
    def token(self) -> Word | None:
        return Word(self.tokens[0]) if self.tokens else None

    @property
    def label(self) -> str:
        return spell(map(visible, self.tokens)) if self.tokens else _(AGAIN)

    @property
    def faces(self) -> Faces | None:
        """All its readings, from the first to the last."""
        if self.pick is None:
            return None
        die, (low, *high) = self.pick.die, self.pick.ends
        first = (*self.path, *low, *[die.faces[0]] * self.spare)
        last = (*self.path, *(high[0] if high else low), *[die.faces[-1]] * self.spare)
        return Faces(die, first, last)

    def holds(self, reading: Reading) -> bool:
        return self.faces is None or self.faces.ends[0] <= reading <= self.faces.ends[-1]

    @property
    def steps(self) -> list[Faces]:
        """The path, a throw at a time."""
        return [Faces(self.pick.die, (face,)) for face in self.path] if self.pick else []

    def throws_width(self, step: float) -> float:
        """`step` is the width of each throw in its path."""
        chance = CHANCE if self.chance else 0
        if self.pick is None:
            return width_of(_(NO_THROW)) + chance
        spare = ONWARD + width_of(_(ANY)) if self.spare else 0
        return step * len(self.path) + faces_width(self.pick) + spare + chance

    def stretches(self, lines: tuple[LabelLine, ...]) -> Iterator[list[Stretch]]:
        """Each line's plain words, in their styles."""
        before = 0
        for line in lines:
            ends = [place + 1 for place, letter in enumerate(line.plain) if letter != " "]
            upright = len(ends) + before if self.upright is None else self.upright
            a, b = ([0, *ends][min(max(n - before, 0), len(ends))] for n in (self.boxed, upright))
            found = (
                Stretch(line.plain[:a], "boxed"),
                Stretch(line.plain[a:b], "upright"),
                Stretch(line.plain[b:], "italic"),
            )
            yield [each for each in found if each.text]
            before += len(ends)

    @cached_property
    def words(self) -> Tokens:
        return tuple(map(visible, self.tokens)) or (_(AGAIN),)

    @cached_property
    def note_width(self) -> float:
        return 0.6 + width_of(pgettext("on a card", "stop")) if self.stops else 0

    @cached_property
    def widths(self) -> tuple[float, ...]:
        """Of each word, the last with its note."""
        *plain, last = map(width_of, self.words)
        if self.boxed:
            plain[0] += BOX
        return (*plain, last * (BOLD if self.bold else 1) + self.note_width + 0.01)

    @property
    def below(self) -> bool:
        """Whether it has been dealt with its words under its throws."""
        return self.lines[:1] == (LabelLine(""),)

    @property
    def bold(self) -> bool:
        """Whether its last word is."""
        return self.folded or self.stops

    @cached_property
    def width(self) -> float:
        return sum(self.widths) + SPACE * (len(self.widths) - 1)

    @property
    def long(self) -> bool:
        return self.width > LONG_LABEL

    def wrapped(self, room: float) -> tuple[LabelLine, ...]:
        return wrapped(self.words, self.widths, self.bold, room)


@lru_cache(maxsize=1 << 14)
def wrapped(
    words: Tokens, widths: tuple[float, ...], bold: bool, room: float
) -> tuple[LabelLine, ...]:
    """Lines are broken here, so that every engine and browser gives a row the same height."""
    lines: list[list[str]] = []
    used = room
    for word, width in zip(words, widths, strict=True):
        pieces = [word] if width <= room else list(broken(word, room / BOLD))
        for piece in pieces:
            if used + SPACE + width > room:
                lines.append([])
                used = -SPACE
            lines[-1].append(piece)
            used += SPACE + width
    plain = len(lines) - (len(pieces) if bold else 0)
    return tuple(
        LabelLine(spell(line))
        if n < plain
        else LabelLine(spell(line).removesuffix(line[-1]), line[-1])
        for n, line in enumerate(lines)
    )


@dataclass(frozen=True)
class Card:
    heading: str
    hint: str  # what to throw, unless that is the usual die, once
    rows: tuple[Row, ...]
    start: bool = False
    step_width: float = 0  # of each throw in a row's path
    faces_width: float = 0  # of all the throws in a row
    heading_lines: tuple[str, ...] = ()  # once it has been dealt
    context: Tokens = ()

    @property
    def hint_width(self) -> float:
        return width_of(self.hint) + 0.6 if self.hint else 0

    @cached_property
    def tight_width(self) -> float:
        """At which "roll again" may have to go under its throws."""
        rows = (max(row.widths) + (self.faces_width if row.tokens else 0) for row in self.rows)
        return SIDES + max(1.1 * width_of(self.heading) + self.hint_width + 0.01, *rows, 5)

    @cached_property
    def least_width(self) -> float:
        """At which every row starts beside its throws."""
        rows = self.faces_width + max(max(row.widths) for row in self.rows)
        return max(self.tight_width, SIDES + rows)

    @cached_property
    def width(self) -> float:
        """At which nothing wraps."""
        return max(self.least_width, SIDES + self.faces_width + max(row.width for row in self.rows))

    @property
    def height(self) -> float:
        return LINE * (len(self.heading_lines) + sum(len(row.lines) for row in self.rows)) + FRAME

    @property
    def wraps(self) -> bool:
        return any(len(row.lines) > 1 for row in self.rows)

    @property
    def continued(self) -> "Card":
        heading = _("{heading} (cont.)", heading=self.heading)
        return replace(self, heading=heading, hint="", start=False)

    def cut_to(self, most: int) -> "Card":
        """The part with its first hit, of even parts, so that the row's place there is no clue."""
        if (total := len(self.rows)) <= most:
            return self
        hit = next((n for n, row in enumerate(self.rows) if row.hit), 0)
        parts = ceil(total / most)
        end = next(n for n in range(1, parts + 1) if total * n // parts > hit)
        rows = self.rows[total * (end - 1) // parts : total * end // parts]
        return replace(self, heading=_("{heading} (part)", heading=self.heading), rows=rows)

    def ever_shorter(self, least: int) -> Iterator["Card"]:
        """Whole, then in halves, in thirds and so on, down to so many rows."""
        total = len(self.rows)
        lengths = (ceil(total / parts) for parts in range(1, max(total // least, 1) + 1))
        return map(self.cut_to, dict.fromkeys(lengths))

    def heading_at(self, width: float) -> tuple[str, ...]:
        room = (width - SIDES - self.hint_width) / 1.1
        return (
            (self.heading,) if width_of(self.heading) <= room else tuple(broken(self.heading, room))
        )

    def room_at(self, width: float) -> float:
        """For a row's label."""
        return width - SIDES - self.faces_width

    def lines_of(self, row: Row, width: float) -> tuple[LabelLine, ...]:
        """Words go under their throws to keep one of them whole, or to save a long row lines."""
        room, whole = self.room_at(width), width - SIDES
        saves = row.long and len(row.wrapped(whole)) + 1 < len(row.wrapped(room))
        if saves or room < max(row.widths) - 0.005 <= whole:
            return (LabelLine(""), *row.wrapped(whole))
        return row.wrapped(room)

    def dealt(self, rows: slice, width: float) -> "Card":
        """Some of its rows, set to a width."""
        done, above = [], Reading()
        for row in self.rows[rows]:
            shared = sum(takewhile(bool, map(eq, row.path, above)))
            done.append(replace(row, shared=shared, lines=self.lines_of(row, width)))
            above = row.path
        return replace(self, rows=tuple(done), heading_lines=self.heading_at(width))


def heading_of(context: Tokens, game: Game) -> str:
    text = game.model.text
    remembered = [token for token in context if token != START]
    if not context:
        return _("Every turn")
    shown = spell(remembered) if text.unit == "word" else "".join(map(visible, remembered))
    if START in context and remembered:
        return f"{visible(START)} {shown}"
    return shown or _(OPENING)


def row_for(game: Game, context: Tokens, token: str | None, folding: Folding | None) -> Row:
    """Without its throws."""
    if token is None:
        return Row(())
    tokens = folding.run(context, token) if folding else (token,)
    stops = tokens[-1] != END and game.model.text.stops(tokens[-1])
    return Row(tokens, stops=stops, folded=folding is not None)


def with_throws(table: DiceTable, row_for: Callable[[str | None], Row]) -> Iterator[Row]:
    if not table.throws:
        yield row_for(table.distribution.tokens[0])
        return
    for path, low, high, token in branches(table):
        row, pick = row_for(token), Faces(table.die, (low,), (high,))
        yield replace(row, pick=pick, path=path, spare=table.throws - len(path) - 1)


def throws_hint(table: DiceTable, name_the_die: bool) -> str:
    if name_the_die and table.throws:
        name = die_label(table.die)
        return f"{name} × {table.throws}" if table.throws > 1 else name
    return ngettext("{count} throw", "{count} throws", table.throws) if table.throws > 1 else ""


def card_with(rows: tuple[Row, ...], heading: str, hint: str, start: bool, context: Tokens) -> Card:
    step = max((faces_width(each) + ONWARD for row in rows for each in row.steps), default=0)
    throws = max(row.throws_width(step) for row in rows) + 0.4
    return Card(heading, hint, rows, start, step, throws, context=context)


def card(game: Game, context: Tokens, folding: Folding | None = None) -> Card:
    table = game.table(context)
    return card_with(
        tuple(with_throws(table, lambda token: row_for(game, context, token, folding))),
        heading_of(context, game),
        throws_hint(table, len(game.dice) > 1),
        context == game.model.start,
        context,
    )


def carded_contexts(game: Game, folding: Folding | None) -> Sequence[Tokens]:
    """The contexts that have cards, in board order."""
    return (folding or game.model).contexts


def deck_of(game: Game, folding: Folding | None = None) -> list[Card]:
    return [card(game, context, folding) for context in carded_contexts(game, folding)]


def as_context(context: Sequence[str] | str) -> Tokens:
    """A chapter names a card by its one word, or by a list of them."""
    return (str(context),) if isinstance(context, str) else tuple(context)
