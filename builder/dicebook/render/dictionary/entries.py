"""An entry as lines of type: its heading, and then a row for each range of throws."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from itertools import islice
from typing import NamedTuple

from dicebook.kit.cards import AGAIN
from dicebook.kit.dictionary import MORE, Dictionary, Entry, label
from dicebook.model.text import END
from dicebook.render.dictionary.direction import mostly_leftward
from dicebook.render.dictionary.sheet import Sheet
from dicebook.render.dictionary.typesetting import (
    ACCENT,
    SANS,
    SANS_BOLD,
    SANS_ITALIC,
    SOFT,
    WARM,
    WARM_TINT,
    QuickStyle,
    Run,
    Typecase,
    together,
)

TIGHTEST = 0.86  # a word that just misses its line is narrowed, but by no more than this


class Block(NamedTuple):
    entry: Entry
    lines: list[str]
    rows: Sequence[int]  # the line on which each row starts
    again: int  # how many of the last lines say "roll again"


class Setter:
    """Sets entries to the width of a column. A leftward script has each line mirrored."""

    def __init__(self, book: Dictionary, case: Typecase, size: float, leading: float) -> None:
        self.size, self.leading, self.gap = size, leading, 0.4 * size
        self.text = book.study.text
        self.leftward = mostly_leftward(self.text.counts)
        self.arrow = "←" if self.leftward else "→"
        self.plain = QuickStyle(case, SANS, size)
        self.bold = QuickStyle(case, SANS_BOLD, size + 0.5)
        self.figures = QuickStyle(case, SANS, size, ACCENT)
        self.aside = cache(QuickStyle(case, SANS_ITALIC, size, SOFT))
        self.again = QuickStyle(case, SANS_BOLD, size, WARM)(AGAIN)
        self.pointer = self.figures(self.arrow)
        self.range = cache(self.figures)
        self.token = cache(self._token)
        self.width = 0.0
        self.placed_range: Callable[[str], str] = self._placed_range
        self.placed_token: Callable[[str | None, float], str] = self._placed_token

    def for_width(self, width: float) -> "Setter":
        """A setter that shares this one's measured words."""
        made = copy(self)
        made.width = width
        made.placed_range = cache(made._placed_range)
        made.placed_token = cache(made._placed_token)
        return made

    def _token(self, token: str | None) -> Run:
        if token is None:
            return self.again
        if token == END or not self.text.stops(token):
            return self.plain(label(token))
        runs = [self.bold(token), self.plain(" "), self.aside("stop")]  # a dot is easy to miss
        return together(runs[::-1] if self.leftward else runs)

    def place(self, x: float, run: Run) -> str:
        """The run, x from the start of the line. The pen returns, so lines can go anywhere."""
        if self.leftward:
            x = self.width - x - run.width
        return f"{x:.1f} 0 Td {run.operators} {-x:.1f} 0 Td " if x else f"{run.operators} "

    def after(self, x: float, run: Run) -> str:
        """The run at x, narrowed if need be, or "" if it will not fit."""
        room = self.width - x
        if run.width <= room:
            return self.place(x, run)
        return self.place(x, run.squeezed(room)) if run.width * TIGHTEST <= room else ""

    def _placed_range(self, throws: str) -> str:
        return self.place(0, self.range(throws))

    def _placed_token(self, token: str | None, x: float) -> str:
        run = self.token(token)
        return self.place(x, run) if x + run.width <= self.width else ""

    def wrapped(self, style: QuickStyle, text: str, x: float = 0) -> list[str]:
        return [self.place(x, style(line)) for line in style.wrap(text, self.width - x)]

    def below(self, token: str | None, x: float) -> list[str]:
        """A token on lines of its own."""
        run = self.token(token)
        if line := self.after(max(min(x, self.width - run.width), self.size), run):
            return [line]
        return self.wrapped(self.plain, label(token or AGAIN), self.size)

    def crowded_row(self, throws: str, token: str | None, indent: float) -> list[str]:
        first, run = self.range(throws), self.token(token)
        x = max(first.width + self.gap, min(indent, self.width - run.width))
        if beside := self.after(x, run):
            return [self.placed_range(throws) + beside]
        if first.width <= self.width:
            return [self.placed_range(throws), *self.below(token, indent)]
        return [*self.wrapped(self.figures, throws), *self.below(token, indent)]

    def heading(self, entry: Entry) -> list[str]:
        name = self.bold(entry.heading)
        if entry.dice:
            dice = self.aside(entry.dice)
            ending = self.place(self.width - dice.width, dice)
            room = self.width - dice.width - self.gap
            if name.width * TIGHTEST <= room:
                return [self.place(0, name.squeezed(room) if name.width > room else name) + ending]
            return [*self.alone(entry, name), ending]
        token, arrow = entry.tokens[0], self.pointer
        x = name.width + self.gap / 2
        if beside := self.after(x + arrow.width + self.gap / 2, self.token(token)):
            return [self.place(0, name) + self.place(x, arrow) + beside]
        x = self.size + arrow.width + self.gap / 2
        pointer = self.place(self.size, arrow)
        if beside := self.after(x, self.token(token)):
            return [*self.alone(entry, name), pointer + beside]
        first, *rest = self.wrapped(self.plain, label(token), x)
        return [*self.alone(entry, name), pointer + first, *rest]

    def alone(self, entry: Entry, name: Run) -> list[str]:
        line = self.after(0, name)
        return [line] if line else self.wrapped(self.bold, entry.heading)

    def continued(self, entry: Entry) -> list[str]:
        """What heads a column that an entry runs into."""
        name = self.bold.within(entry.heading, self.width)
        notes = [self.aside(f"{MORE} {entry.dice}".strip()), self.aside(MORE)]
        for note in notes:
            if name.width + self.gap + note.width <= self.width:
                return [self.place(0, name) + self.place(self.width - note.width, note)]
        return [self.place(0, name), self.place(self.width - notes[0].width, notes[0])]

    def indent(self, entry: Entry) -> float:
        return round(max(map(self.range, entry.ranges)).width + self.gap, 1)

    def block(self, entry: Entry) -> Block:
        lines = self.heading(entry)
        if not entry.dice:
            return Block(entry, lines, (), 0)
        indent, rows = self.indent(entry), []
        for throws, token in zip(entry.ranges, (*entry.tokens, None), strict=False):
            rows.append(len(lines))
            if beside := self.placed_token(token, indent):
                lines.append(self.placed_range(throws) + beside)
            else:
                lines += self.crowded_row(throws, token, indent)
        return Block(entry, lines, rows, len(lines) - rows[-1] if entry.again else 0)

    def widths(self, entries: Sequence[Entry], every: int) -> Iterator[float]:
        """The room that every so-manyth row would like, or its heading if that is wider."""
        rows = ((entry, row) for entry in entries for row in range(len(entry.tokens)))
        for entry, row in islice(rows, 0, None, every):
            lead = self.range(entry.ranges[row]) if entry.dice else self.pointer
            width = lead.width + self.gap + self.token(entry.tokens[row]).width
            yield max(width, self.bold(entry.heading).width + 3 * self.size)

    def draw(self, sheet: Sheet, x: float, y: float, lines: list[str], again: int) -> None:
        """Lines whose top is at y."""
        if again:
            top = y + (len(lines) - again) * self.leading
            sheet.tint(x - 1, top, self.width + 2, again * self.leading, WARM_TINT)
        sheet.lines(x, y + self.leading / 2 + 0.3 * self.size, self.leading, lines)
