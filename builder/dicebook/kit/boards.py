"""A gameboard: rules, cards and writing lines, dealt onto as few sheets as will hold them.

Sizes are in ems of the rules' type, and the page is given them.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.cards import Card, card
from dicebook.kit.costly import costly
from dicebook.kit.dealing import Cards, Deck, Stack
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.measuring import broken, lines_in, width_of
from dicebook.kit.paper import ANY_PAPER, MOST_SHEETS, USUAL_SIZE, Format
from dicebook.kit.rules import Rules, rules
from dicebook.kit.study import Study
from dicebook.kit.values import Phrase
from dicebook.model.dials import Dials
from dicebook.model.excerpt import Excerpt
from dicebook.model.folding import Folding
from dicebook.model.game import Odds

ROWS_ON_A_SHEET = 260  # more than ever fit, for turning a novel away at once
LONGEST_TITLE = 24  # of a text, in ems
LARGER = 7  # the points by which the cards' type may grow

TITLES = {
    "equal": N_("The equal-chance game"),
    "frequency": N_("The frequency game"),
    "followers": N_("The follower game"),
}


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


@dataclass(frozen=True)
class BoardSheet:
    cards: Cards
    lines: int  # to write on


@dataclass(frozen=True)
class Board:
    title: str
    source: str
    code: str
    odds: Odds
    rules: Rules
    sheets: tuple[BoardSheet, ...]
    size: int  # of the type on the cards, in points
    format: Format
    passage: Excerpt | None  # unless it has the whole text
    folded: bool
    top: float  # the height of its title and rules

    def part_of(self, study: Study) -> Study:
        """As much of the text that the board was made from as is on it."""
        return study.part(self.passage)

    @property
    def title_size(self) -> float:
        """As large as leaves room beside it for the dice that it needs."""
        room = self.format.printable[0] / self.format.size - 4 - 3 * len(self.rules.dice or "no")
        return max(min(room / (1.1 * width_of(self.title) or 1), 2.1), 1)


def source_of(study: Study, title: str) -> str:
    if width_of(title) > LONGEST_TITLE:
        title = f"{next(broken(title, LONGEST_TITLE - 1))}…"
    return ngettext(
        "Counted from {text}: {count} token, {distinct} distinct.",
        "Counted from {text}: {count} tokens, {distinct} distinct.",
        study.tokens,
        text=replace(study, title=title).full_name,
        distinct=study.distinct,
    )


@dataclass(frozen=True)
class Layout:
    """A text's cards and rules, with or without its forced runs folded."""

    study: Study
    folded: bool

    @cached_property
    def folding(self) -> Folding | None:
        return Folding(self.study.game.model) if self.folded else None

    @cached_property
    def deck(self) -> list[Card]:
        game = self.study.game
        return [card(game, each, self.folding) for each in (self.folding or game.model).contexts]

    @cached_property
    def rules(self) -> Rules:
        game = self.study.game
        tables = ((each, game.table(each)) for each in (self.folding or game.model).contexts)
        return rules(game, tables, folding=self.folding)

    def top(self, width: float, title: str) -> float:
        """The height of the title, its source, the three steps, and the example with its notes."""
        how = self.rules
        lines = lines_in(source_of(self.study, title), width)
        lines += max(lines_in(step, width / 3 - SPACING.indent - 0.6) for step in how.steps)
        lines += lines_in(Phrase((_("Example."), how.example)), width - 1.6)
        lines += lines_in(" ".join(how.notes), width - 1.6) if how.notes else 0
        return SPACING.title + lines * SPACING.text + 5 * SPACING.between

    def on(self, page: tuple[float, float], base: int, size: int, title: str) -> "Dealer":
        """`base` is the size of the rules' type, and `size` of the cards'."""
        width, height = page
        room = height / base - SPACING.foot
        first, later = room - self.top(width / base, title), room - SPACING.running
        # Only a card that might not fit under the rules is split, or a card that has no others.
        tall = min(first * base, ANY_PAPER[1] * 0.54) / size if len(self.deck) > 1 else 0
        return Dealer(Deck(self.deck, width / size, tall), first, later, base / size)

    def sheets_needed(self, most: int) -> int | None:
        """In ordinary type, whatever the paper and whatever the text is called."""
        stacks = self.on(ANY_PAPER, USUAL_SIZE, USUAL_SIZE, "n " * 2 * LONGEST_TITLE).stacks(
            1, most
        )
        return len(stacks) if stacks else None


@dataclass(frozen=True)
class Dealer:
    deck: Deck
    first: float  # the height that the first sheet has for cards and writing
    later: float
    scale: float  # the cards' ems in one of the rules'

    def room(self, sheet: int, lines: int = 0) -> float:
        return ((self.later if sheet else self.first) - lines * SPACING.writing) * self.scale

    def stacks(self, lines: int, most: int) -> list[list[Stack]] | None:
        """Each sheet's columns, with lines to write on at the end; or None if it takes too many."""
        deck, sheets, first = self.deck, list[list[Stack]](), 0
        while len(sheets) < most:
            with_lines = deck.fill(first, self.room(len(sheets), lines))
            if deck.ends(with_lines):
                return [*sheets, with_lines]
            full = deck.fill(first, self.room(len(sheets)))
            # If only the lines do not fit, some cards keep them company.
            sheets.append(with_lines if deck.ends(full) else full)
            first = sheets[-1][-1].end if sheets[-1] else first
        return None

    def sheets(self, stacks: list[list[Stack]], lines: int) -> tuple[BoardSheet, ...]:
        last = self.deck.level(stacks[-1][0].first, self.room(len(stacks) - 1, lines))
        found = []
        for number, cards in enumerate(map(self.deck.dealt, [*stacks[:-1], last])):
            spare = (self.room(number) - cards.height) / self.scale
            found.append(BoardSheet(cards, int(max(spare, 0) / SPACING.writing + 1e-6)))
        return tuple(found)


def layouts(study: Study, most: int) -> list[Layout]:
    """Those that could fit so many sheets, the plainer first."""
    rows = most * ROWS_ON_A_SHEET
    if study.distinct > 2 * rows:
        return []
    model = study.game.model
    sizes = list(map(len, model.counts.values()))
    # Folding hides a token that has no rival, and only the dials can hide the others.
    if sum(sizes) > 8 * rows or (model.dials == Dials() and sum(sizes) - sizes.count(1) > rows):
        return []
    folds = study.options.unit == "word" and model.memory
    return [Layout(study, False), Layout(study, True)] if folds else [Layout(study, False)]


def fits(study: Study, sheets: int) -> bool:
    return any(each.sheets_needed(sheets) for each in reversed(layouts(study, sheets)))


def best_layout(study: Study) -> Layout:
    """Folded only if that saves a sheet. Neither the paper nor large print changes the game."""
    best, most = None, MOST_SHEETS
    for each in layouts(study, MOST_SHEETS):
        if most and (needed := each.sheets_needed(most)):
            best, most = each, needed - 1
    if best is None:
        raise DicebookError(
            f"{study.name} would take over {MOST_SHEETS} sheets. Choose a shorter passage."
        )
    return best


@costly
def lay_out(study: Study, format: Format, title: str = "") -> Board:
    """A board of exactly this text, in the largest type that costs no extra sheet."""
    layout, size, lines = best_layout(study), format.size, 1
    dealer = layout.on(format.printable, format.size, size, study.title)
    stacks = dealer.stacks(lines, 5 * MOST_SHEETS)
    if stacks is None:
        raise DicebookError(f"A card of {study.name} is too big for the page in this type.")
    # Three lines to write on are better than one, and larger type is better still.
    widest = max(each.least_width for each in layout.deck)
    for larger in range(size, size + LARGER + 1):
        if larger > format.size and widest * larger > format.printable[0]:
            break
        other = layout.on(format.printable, format.size, larger, study.title)
        if not (roomy := other.stacks(3, len(stacks))):
            break
        dealer, stacks, size, lines = other, roomy, larger, 3
    return Board(
        title or _(TITLES[study.game.model.kind]),
        source_of(study, study.title),
        study.code,
        study.game.odds,
        layout.rules,
        dealer.sheets(stacks, lines),
        size,
        format,
        study.passage,
        layout.folded,
        layout.top(format.printable[0] / format.size, study.title),
    )
