"""Entries poured into columns, under guide words."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from dicebook.kit.cards import OPENING
from dicebook.kit.dictionary import Dictionary, Entry
from dicebook.render.dictionary.embedding import deflated
from dicebook.render.dictionary.entries import Block, Setter
from dicebook.render.dictionary.sheet import MARGIN, PAPERS, Sheet, text_width
from dicebook.render.dictionary.typesetting import (
    ACCENT,
    SANS,
    SANS_BOLD,
    SERIF_BOLD,
    SOFT,
    TINT,
    Style,
    Typecase,
)

TOP = MARGIN + 19  # below the guide words
GUTTER = 8
MOST_COLUMNS = 6
FITTING = 0.85  # the share of rows that a column is made wide enough for
SHORT_BOOK = 4000  # rows, up to which there is room for larger type
LONG_ENTRY = 200  # rows
KEPT_WHOLE = 5  # lines, up to which an entry is never split
BANNER = 22  # the height of a section's letter
FRONT_PAGES = 2


class Bookmark(NamedTuple):
    title: str
    page: int


class Layout:
    """The size of type and number of columns that suit a dictionary."""

    def __init__(self, book: Dictionary, case: Typecase, paper: str) -> None:
        self.book, self.case, self.paper = book, case, paper
        # Other scripts need more size to be legible, and more room above and below.
        initials = Counter(token[0] for token in book.study.text.counts if token[0].isalpha())
        native = sum(count for letter, count in initials.items() if case.own(SANS).has(letter))
        foreign = 2 * native < initials.total()
        rows = sum(len(entry.tokens) for entry in book.entries)
        size = 10 if rows <= SHORT_BOOK else 9 if foreign else 8
        leading = size * (1.45 if foreign else 1.3 if size > 8 else 1.175)
        self.setter = Setter(book, case, size, leading)
        self.for_columns = cache(self._for_columns)
        self.columns = self.columns_for(book.entries, every=rows // 1000 + 1)
        self.bottom = PAPERS[paper][1] - MARGIN
        self.spacing = 0.3 * size
        self.sectioned = book.sectioned

    def pitch(self, columns: int) -> float:
        return (text_width(self.paper) + GUTTER) / columns

    def _for_columns(self, columns: int) -> Setter:
        return self.setter.for_width(self.pitch(columns) - GUTTER)

    def columns_for(self, entries: Sequence[Entry], every: int) -> int:
        widths = sorted(self.setter.widths(entries, every))
        wanted = max(widths[int(FITTING * len(widths))], 9 * self.setter.size)
        return max(1, min(MOST_COLUMNS, int(self.pitch(1) / (wanted + GUTTER))))

    def columns_from(self, entry: Entry) -> int:
        """A page that a long entry will fill has fewer columns, if its ranges need the room."""
        if len(entry.tokens) < LONG_ENTRY:
            return self.columns
        return min(self.columns, self.columns_for([entry.part(0, 2 * LONG_ENTRY)], every=3))


class Pages:
    """The pages of one volume, filled an entry at a time."""

    def __init__(self, layout: Layout, first: Entry) -> None:
        self.layout = layout
        self.finished: list[bytes] = []
        self.bookmarks: list[Bookmark] = []
        self.section = ""
        self.open_page(layout.columns_from(first))

    def open_page(self, columns: int) -> None:
        self.columns, self.pitch = columns, self.layout.pitch(columns)
        self.setter = self.layout.for_columns(columns)
        number = FRONT_PAGES + len(self.finished) + 1
        self.sheet = Sheet(self.layout.paper, number, self.setter.leftward)
        self.entries: list[Entry] = []
        self.column, self.y = 0, float(TOP)

    @property
    def x(self) -> float:
        column = self.columns - 1 - self.column if self.sheet.leftward else self.column
        return self.sheet.left + column * self.pitch

    def next_column(self, block: Block, start: int) -> tuple[Block, int]:
        """Returns the block and its next line, set afresh if the columns change in width."""
        if self.column + 1 < self.columns:
            self.step_across()
            return block, start
        before, row = self.columns, bisect_left(block.rows, start)
        rest = block.entry.part(row) if row else block.entry
        mid_row = start and start not in block.rows
        self.close_page()
        self.open_page(before if mid_row else self.layout.columns_from(rest))
        if self.columns == before:
            return block, start
        block = self.setter.block(rest)
        return block, block.rows[0] if start else 0

    def step_across(self) -> None:
        self.column, self.y = self.column + 1, TOP
        x = self.x - GUTTER / 2 + self.pitch * self.sheet.leftward
        self.sheet.stroke((x, TOP), (x, self.layout.bottom))

    def close_page(self) -> None:
        sheet, case = self.sheet, self.layout.case
        guide, y = Style(case, SANS_BOLD, 11), MARGIN + 10
        first, last = self.entries[0].heading, self.entries[-1].heading
        left, right = (last, first) if sheet.leftward else (first, last)
        sheet.text(sheet.left, y, guide.within(left, 0.45 * sheet.width))
        sheet.text(sheet.centre, y, Style(case, SANS, 10, SOFT)(str(sheet.number)), 0.5)
        sheet.text(sheet.right, y, guide.within(right, 0.45 * sheet.width), 1)
        sheet.rule(TOP - 4, ACCENT, 0.8)
        self.finished.append(deflated(sheet.content))
        if not self.layout.sectioned:
            title = first if first == last else f"{first} – {last}"
            self.bookmarks.append(Bookmark(title, sheet.number))

    def banner(self, section: str) -> None:
        letter = len(section) == 1
        title = section.upper() if letter and len(section.upper()) == 1 else section
        self.bookmarks.append(Bookmark(title, self.sheet.number))
        if section == OPENING:  # its entry says as much
            return
        width = self.setter.width
        style = Style(self.layout.case, *((SERIF_BOLD, 15) if letter else (SANS_BOLD, 8)), ACCENT)
        self.sheet.tint(self.x, self.y + 1, width, BANNER - 3, TINT)
        self.sheet.text(self.x + width / 2, self.y + 10.5 + style.size / 3, style(title), 0.5)
        self.y += BANNER

    def fitting(self, block: Block, start: int, above: float) -> int:
        """How many lines from `start` to put in this column, below something `above` high."""
        room = int((self.layout.bottom - self.y - above) / self.setter.leading + 1e-6)
        if len(block.lines) - start <= room:
            return len(block.lines) - start
        # Break between rows, but leave neither the heading nor the last row on its own.
        row = min(bisect_right(block.rows, start + room) - 1, len(block.rows) - 2)
        whole = len(block.lines) <= KEPT_WHOLE or row < 1
        count = 0 if whole else max(block.rows[row] - start, 0)
        return count or (room if self.y == TOP else 0)  # a single word may outgrow a column

    def add(self, entry: Entry) -> None:
        block, start = self.setter.block(entry), 0
        opens = self.layout.sectioned and entry.section != self.section
        self.section = entry.section
        if not self.fitting(block, 0, BANNER * opens):
            block, start = self.next_column(block, start)
        if opens:
            self.banner(entry.section)
        heading: list[str] = []
        while True:
            count = self.fitting(block, start, len(heading) * self.setter.leading)
            count = count or 1  # under a banner, the top of such a word
            lines = heading + block.lines[start : start + count]
            start += count
            ended = start == len(block.lines)
            self.setter.draw(self.sheet, self.x, self.y, lines, min(block.again * ended, count))
            self.entries.append(entry)
            self.y += len(lines) * self.setter.leading + self.layout.spacing
            if ended:
                return
            block, start = self.next_column(block, start)
            heading = self.setter.continued(entry)


def paginate(layout: Layout, entries: Iterator[Entry]) -> tuple[list[bytes], list[Bookmark]]:
    first = next(entries)
    pages = Pages(layout, first)
    for entry in chain([first], entries):
        pages.add(entry)
    pages.close_page()
    return pages.finished, pages.bookmarks
