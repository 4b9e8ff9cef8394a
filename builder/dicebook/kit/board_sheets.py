"""A gameboard: rules, cards and writing lines, dealt onto as few sheets as will hold them.

Sizes are in ems of the rules' type, and the page is given them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from typing import Literal, NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.cards import Card
from dicebook.kit.dealing import Cards, ColumnDealer, Stack, largest_type
from dicebook.kit.language import ENGLISH, _, current, speaking
from dicebook.kit.measuring import BOLD, lines_in, width_of
from dicebook.kit.paper import ANY_PAPER, MOST_SHEETS, NARROW_FROM, USUAL_SIZE, Format
from dicebook.kit.rules import Rules
from dicebook.kit.study import Study
from dicebook.kit.values import Phrase
from dicebook.kit.wording import die_label
from dicebook.model.excerpt import Excerpt
from dicebook.model.game import Odds

LONGEST_TITLE = 24  # of a text, in ems
LEAST_SHARE = 0.3  # of a sheet, that is worth giving to cards under the last of the rules
LARGER = 7  # the points by which the cards' type may grow
# Lines to write on: how many are worth a point of type, and beyond how many they add nothing.
LINES_PER_POINT, AMPLE_LINES = 4, 8
THIRDS = (1 / 3, 1 / 3, 1 / 3)
# Other ways for three steps to share a page's width, if a translation has made one of them long.
SHARES = [tuple(n / 12 for n in e) for e in product(range(3, 7), repeat=3) if sum(e) == 12]


class Spacing(NamedTuple):
    """For site/board.css."""

    title: float = 2.5
    text: float = 1.32  # a line of the rules
    between: float = 0.5  # their parts
    indent: float = 2.3  # of a step, for its number
    running: float = 2.4  # the head of each later sheet
    writing: float = 2.2  # a line to write on
    foot: float = 1.6


SPACING = Spacing()


class RulesPart(NamedTuple):
    """On a narrow page the rules stand one above another, and run on from sheet to sheet."""

    kind: Literal["title", "source", "step", "example", "note"]
    wording: object
    height: float
    number: int = 0  # of a step


Opening = tuple[tuple[RulesPart, ...], ...]  # for each sheet that has any


def foot_of(size: int) -> float:
    return SPACING.foot + (SPACING.text if size >= NARROW_FROM else 0)


@dataclass(frozen=True)
class BoardSheet:
    cards: Cards
    lines: int  # to write on


@dataclass(frozen=True)
class Board:
    title: str
    source: str
    rules: Rules
    sheets: tuple[BoardSheet, ...]
    size: int  # of the type on the cards, in points
    format: Format
    top: float  # the height of its title and rules
    opening: Opening = ()  # in their place, on a narrow page
    shares: tuple[float, ...] = THIRDS  # of the page's width, for its steps
    code: str = ""
    odds: Odds = "exact"
    passage: Excerpt | None = None  # unless it has the whole text
    folded: bool = False
    english: tuple[str, ...] = ()  # what its source quotes, if that and its cards are foreign

    def part_of(self, study: Study) -> Study:
        """As much of the text that the board was made from as is on it."""
        return study.part(self.passage)

    def title_size(self, beside: float = 0) -> float:
        """As large as leaves room for the dice that it needs, and so many points `beside`."""
        room = (self.format.printable[0] - beside) / self.format.size
        needs = " + ".join(map(die_label, self.rules.dice)) or _("no dice")
        room -= max(4 + 3 * (len(self.rules.dice) or 2), 2.5 + BOLD * width_of(needs))
        return max(min(room / (1.1 * width_of(self.title) or 1), 2.1), 1)


def is_translated() -> bool:
    return bool(current.get().catalogue)


@dataclass(frozen=True)
class Design(ABC):
    """Cards and rules, to be dealt onto sheets."""

    @property
    @abstractmethod
    def deck(self) -> list[Card]: ...

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @abstractmethod
    def source(self, title: str = "") -> str:
        """Where the odds come from. `title` stands in for that of a text."""

    def step_lines(self, width: float, shares: tuple[float, ...]) -> int:
        steps = zip(self.rules.steps, shares, strict=True)
        return max(lines_in(step, width * share - SPACING.indent - 0.6) for step, share in steps)

    def shares(self, width: float) -> tuple[float, ...]:
        if not is_translated():
            return THIRDS
        return min(SHARES, key=lambda each: (self.step_lines(width, each), max(each)))

    def top(self, width: float, title: str) -> float:
        """The height of the title, its source, the three steps, and the example with its notes."""
        how = self.rules
        lines = lines_in(self.source(title), width)
        lines += self.step_lines(width, self.shares(width))
        lines += lines_in(Phrase((_("Example."), how.example)), width - 1.6)
        lines += lines_in(" ".join(how.notes), width - 1.6) if how.notes else 0
        return SPACING.title + lines * SPACING.text + 5 * SPACING.between

    def parts(self, width: float, heading: str) -> Iterator[RulesPart]:
        def height(wording: object, room: float) -> float:
            return lines_in(wording, room) * SPACING.text + SPACING.between

        how, source = self.rules, self.source()
        yield RulesPart("title", heading, SPACING.title + height(heading, width / 1.15))
        for number, step in enumerate(how.steps, 1):
            yield RulesPart("step", step, height(step, width - SPACING.indent), number)
        example = Phrase((_("Example."), " ", how.example))
        yield RulesPart("example", how.example, height(example, width - 0.8))
        yield from (RulesPart("note", each, height(each, width)) for each in how.notes)
        yield RulesPart("source", source, height(source, width))

    def opening(self, format: Format, heading: str) -> Opening:
        width, height = (each / format.size for each in format.printable)
        sheets: list[list[RulesPart]] = [[]]
        for part in self.parts(width, heading):
            if sum(each.height for each in (*sheets[-1], part)) > height - foot_of(format.size):
                sheets.append([])
            sheets[-1].append(part)
        return tuple(map(tuple, sheets))

    def after(self, opening: Opening, format: Format, size: int) -> "SheetDealer":
        """For a narrow page, whose cards start on the last sheet of its rules or the next."""
        (width, height), base = format.printable, format.size
        room = height / base - foot_of(base)
        first = room - sum(each.height for each in opening[-1])
        columns = ColumnDealer(self.deck, width / size, (room - SPACING.writing) * base / size)
        return SheetDealer(columns, first if first > LEAST_SHARE * room else 0, room, base / size)

    def on(self, page: tuple[float, float], base: int, size: int, title: str) -> "SheetDealer":
        """`base` is the size of the rules' type, and `size` of the cards'."""
        width, height = page
        room = height / base - SPACING.foot
        first, later = room - self.top(width / base, title), room - SPACING.running
        # Only a card that might not fit under the rules is split, or a card that has no others.
        tall = min(first * base, ANY_PAPER[1] * 0.54) / size if len(self.deck) > 1 else 0
        return SheetDealer(ColumnDealer(self.deck, width / size, tall), first, later, base / size)

    def sheets_needed(self, most: int) -> int | None:
        """In ordinary type, whatever the paper and whatever the text is called.

        Every language gets the English board's game, if giving up its line to write on is enough.
        """
        dealer = self.on(ANY_PAPER, USUAL_SIZE, USUAL_SIZE, "n " * 2 * LONGEST_TITLE)
        if not (stacks := dealer.tight.stacks(0 if is_translated() else 1, most)):
            return None
        if not is_translated():
            return len(stacks)
        with speaking(ENGLISH):
            english = replace(self).sheets_needed(most)
        return english and max(english, len(stacks))

    def board(self, format: Format, title: str) -> Board:
        """In the largest type that costs no extra sheet."""
        lines, most = 1, MOST_SHEETS * max(5, format.size**2 // 40)
        size = largest_type(self.deck, format.printable[0], format.size)
        opening = self.opening(format, title) if format.narrow else ()

        @cache
        def dealer_for(size: int) -> SheetDealer:
            if opening:
                return self.after(opening, format, size)
            return self.on(format.printable, format.size, size, "")

        def fewest(size: int) -> SheetDealer:
            """Large print is better on another sheet than tight."""
            return dealer_for(size) if format.large_print else dealer_for(size).tight

        # The cards' type is made smaller only if one row would be taller than a page.
        while not (stacks := fewest(size).stacks(lines, most)):
            if size == USUAL_SIZE:
                raise DicebookError(f"A card of “{title}” is too big for the page.")
            size -= 1
        if is_translated() and (fewer := fewest(size).stacks(0, len(stacks) - 1)):
            stacks, lines = fewer, 0
        # Cards are tight only to save a sheet.
        if easy := dealer_for(size).stacks(lines, len(stacks)):
            fitting = {size: (dealer_for(size), easy, lines)}
        else:
            fitting = {size: (dealer_for(size).tight, stacks, lines)}
        # Three lines to write on are better than one, and larger type is better still.
        widest = max(each.least_width for each in self.deck)
        for larger in range(size, size + LARGER + 1):
            if larger > size and widest * larger > format.printable[0]:
                break
            if not (roomy := dealer_for(larger).stacks(3, len(stacks))):
                break
            stacks, fitting[larger] = roomy, (dealer_for(larger), roomy, 3)

        @cache
        def dealt(size: int) -> tuple[BoardSheet, ...]:
            return SheetDealer.sheets(*fitting[size])

        def merit(size: int) -> tuple[bool, int]:
            """One point is a fair price for closing a hole, or for much more room to write."""
            last = dealt(size)[-1]
            return not last.cards.has_hole, LINES_PER_POINT * size + min(last.lines, AMPLE_LINES)

        size = max(sorted(fitting, reverse=True)[:2], key=merit)
        blank = (BoardSheet(Cards((), 0), 0) for _sheet in opening[1:])
        sheets = (*blank, *dealt(size))
        width = format.printable[0] / format.size
        top, shares = self.top(width, ""), self.shares(width)
        return Board(title, self.source(), self.rules, sheets, size, format, top, opening, shares)


@dataclass(frozen=True)
class SheetDealer:
    columns: ColumnDealer
    first: float  # the height that the first sheet has for cards and writing
    later: float
    scale: float  # the cards' ems in one of the rules'

    @cached_property
    def tight(self) -> "SheetDealer":
        return replace(self, columns=replace(self.columns, tight=True))

    def room(self, sheet: int, lines: int = 0) -> float:
        return ((self.later if sheet else self.first) - lines * SPACING.writing) * self.scale

    def stacks(self, lines: int, most: int) -> list[list[Stack]] | None:
        """Each sheet's columns, with lines to write on at the end; or None if it takes too many."""
        columns, sheets, first = self.columns, list[list[Stack]](), 0
        while len(sheets) < most:
            with_lines = columns.fill(first, self.room(len(sheets), lines))
            if columns.ends(with_lines):
                return [*sheets, with_lines]
            full = columns.fill(first, self.room(len(sheets)))
            # If only the lines do not fit, some cards keep them company.
            sheets.append(with_lines if columns.ends(full) else full)
            first = sheets[-1][-1].end if sheets[-1] else first
        return None

    def sheets(self, stacks: list[list[Stack]], lines: int) -> tuple[BoardSheet, ...]:
        last = self.columns.level(stacks[-1][0].first, self.room(len(stacks) - 1, lines))
        found = []
        for number, cards in enumerate(map(self.columns.dealt, [*stacks[:-1], last])):
            spare = (self.room(number) - cards.height) / self.scale
            found.append(BoardSheet(cards, int(max(spare, 0) / SPACING.writing + 1e-6)))
        return tuple(found)
