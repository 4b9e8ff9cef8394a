"""Entries dealt into columns, under guide words. Heights are in points."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape

from dicebook.kit.cards import OPENING
from dicebook.kit.dictionary import OTHER, Dictionary, DictionaryEntry
from dicebook.kit.language import _
from dicebook.kit.paper import PRINTABLE, Format
from dicebook.render.dictionary.entries import HEADING, TIGHT, SetEntry, Setter, Stanza
from dicebook.render.dictionary.widths import Typecase

BINDING = 17  # beyond the usual margin, which makes 18 mm
MOST_COLUMNS = 6
FITTING = 0.85  # the share of rows that a column is made wide enough for
SHORT_BOOK = 4000  # rows, up to which there is room for larger type
LONG_ENTRY = 200  # rows
KEPT_WHOLE = 5  # lines, up to which an entry is never split


class DictionaryLayout:
    """The size of type and number of columns that suit a dictionary. Its template reads these."""

    binding, heading, tight = BINDING, HEADING, TIGHT

    def __init__(self, book: Dictionary, case: Typecase, format: Format) -> None:
        self.case, self.setter, self.sectioned = case, Setter(book, case), book.sectioned
        # Other scripts need more size to be legible, and more room above and below.
        initials = Counter(token[0] for token in book.study.text.counts if token[0].isalpha())
        native = sum(count for letter, count in initials.items() if case.has(letter))
        foreign = 2 * native < initials.total()
        rows = sum(len(entry.tokens) for entry in book.entries)
        usual = 10 if rows <= SHORT_BOOK else 9 if foreign else 8
        self.size = format.size if format.large_print else usual
        self.leading = round(self.size * (1.45 if foreign else 1.3 if self.size > 8 else 1.175), 2)
        self.gutter = self.size if format.large_print else 8
        self.spacing = 0.3 * self.size
        self.guide = format.size  # of the guide words
        self.banner = 2 * self.guide
        self.top = self.guide + 8
        self.width = PRINTABLE[format.paper][0] - BINDING
        self.height = PRINTABLE[format.paper][1] - self.top
        self.columns = self.columns_for(book.entries, every=rows // 1000 + 1)

    def measure(self, columns: int) -> float:
        """A column's width, in ems."""
        return ((self.width + self.gutter) / columns - self.gutter) / self.size

    def columns_for(self, entries: Sequence[DictionaryEntry], every: int) -> int:
        widths = sorted(self.setter.widths(entries, every))
        wanted = max(widths[int(FITTING * len(widths))], 9) * self.size
        return max(1, min(MOST_COLUMNS, int((self.width + self.gutter) / (wanted + self.gutter))))

    def columns_from(self, entry: DictionaryEntry) -> int:
        """A page that a long entry will fill has fewer columns, if its ranges need the room."""
        if len(entry.tokens) < LONG_ENTRY:
            return self.columns
        return min(self.columns, self.columns_for([entry.part(0, 2 * LONG_ENTRY)], every=3))

    def guide_word(self, heading: str) -> str:
        return self.case.bold.within(heading, 0.44 * self.width / self.guide)


@dataclass
class DictionaryPage:
    across: int  # how many columns it has room for
    columns: list[list[Stanza]] = field(default_factory=lambda: [[]])
    first: str = ""
    last: str = ""
    sections: list[str] = field(default_factory=list)  # the titles of those that begin on it


class PageFiller:
    """Fills the pages of one volume, an entry at a time."""

    def __init__(self, layout: DictionaryLayout) -> None:
        self.layout, self.setter = layout, layout.setter
        self.pages: list[DictionaryPage] = []
        self.section = ""

    def deal(self, entries: Iterable[DictionaryEntry]) -> list[DictionaryPage]:
        for entry in entries:
            if not self.pages:
                self.open_page(self.layout.columns_from(entry))
            self.add(entry)
        return self.pages

    def open_page(self, across: int) -> None:
        self.page, self.width, self.y = DictionaryPage(across), self.layout.measure(across), 0.0
        self.pages.append(self.page)

    def next_column(self, block: SetEntry, start: int) -> tuple[SetEntry, int]:
        """Returns the entry and its next line, set afresh if the columns change in width."""
        before = self.page.across
        if len(self.page.columns) < before:
            self.page.columns.append([])
            self.y = 0
            return block, start
        row = bisect_left(block.rows, start)
        rest = block.entry.part(row) if row else block.entry
        mid_row = start and start not in block.rows
        self.open_page(before if mid_row else self.layout.columns_from(rest))
        if self.page.across == before:
            return block, start
        block = self.setter.set(rest, self.width)
        return block, block.rows[0] if start else 0

    def open_section(self, section: str) -> None:
        if section in (OPENING, OTHER):
            title = _(section)
        else:
            title = section.upper() if len(section.upper()) == 1 else section
        self.page.sections.append(title)
        if section != OPENING:  # whose entry says as much
            shown = escape(self.layout.case.bold.within(title, self.width))
            self.page.columns[-1].append(Stanza("signs" if section == OTHER else "initial", shown))
            self.y += self.layout.banner

    def fitting(self, block: SetEntry, start: int, above: float) -> int:
        """How many lines from `start` to put in this column, below something `above` high."""
        layout, length = self.layout, block.length
        room = int((layout.height - self.y - layout.spacing - above) / layout.leading)
        if length - start <= room:
            return length - start
        # Break between rows, but leave neither the heading nor the last row on its own.
        row = min(bisect_right(block.rows, start + room) - 1, len(block.rows) - 2)
        count = 0 if length <= KEPT_WHOLE or row < 1 else max(block.rows[row] - start, 0)
        return count or (0 if self.y else room)  # a single word may outgrow a column

    def add(self, entry: DictionaryEntry) -> None:
        layout, block, start = self.layout, self.setter.set(entry, self.width), 0
        opens = layout.sectioned and entry.section != self.section
        self.section = entry.section
        if not self.fitting(block, 0, layout.banner if opens else 0):
            block, start = self.next_column(block, start)
        if opens:
            self.open_section(entry.section)
        above = 0.0
        while True:
            count = self.fitting(block, start, above) or 1  # under a banner, the top of such a word
            self.page.columns[-1] += block.stanzas(start, start + count)
            self.page.first, self.page.last = self.page.first or entry.heading, entry.heading
            self.y += layout.spacing + above + count * layout.leading
            start += count
            if start == block.length:
                return
            block, start = self.next_column(block, start)
            heading = self.setter.continued(entry, self.width)
            self.page.columns[-1] += heading.stanzas()
            above = len(heading.lines) * layout.leading
