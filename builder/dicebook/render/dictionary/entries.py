"""An entry as lines of HTML that each fit a column. Widths are in ems.

An engine's time goes by the number of elements, so rows are not elements: an entry's ranges are one
paragraph, and its tokens are another beside it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import islice
from typing import NamedTuple

from dicebook.kit.cards import AGAIN
from dicebook.kit.dictionary import Dictionary, DictionaryEntry, continued, label
from dicebook.kit.language import _, pgettext
from dicebook.model.text import END
from dicebook.render.dictionary.widths import Ruler, Typecase
from dicebook.render.theme import direction

GAP = 0.3
HEADING = 1.06  # the size of its type
TIGHT = 0.045  # taken from after each letter of a word that just misses its line
JOINED_UP = re.compile("[\u0600-\u1dff]")  # scripts whose letters cannot be moved
BLANK = "\u00a0"


class Stanza(NamedTuple):
    """Some lines of a column, and their class in site/dictionary.css."""

    kind: str
    html: str
    indent: float = 0


class EntryHeading(NamedTuple):
    lines: list[str]
    note: str = ""  # at the far end of the last line

    def stanzas(self, start: int = 0, end: int | None = None) -> list[Stanza]:
        made = [Stanza("head", "\n".join(self.lines[start:end]))]
        if self.note and (end is None or end >= len(self.lines)):
            made.append(Stanza("note", self.note))
        return made


class SetEntry(NamedTuple):
    entry: DictionaryEntry
    heading: EntryHeading
    ranges: Sequence[str] = ()  # one for each line below the heading
    tokens: Sequence[str] = ()  # likewise
    rows: Sequence[int] = ()  # the line on which each row starts, counting the heading's
    indent: float = 0

    @property
    def length(self) -> int:
        return len(self.heading.lines) + len(self.tokens)

    def stanzas(self, start: int, end: int) -> list[Stanza]:
        top = len(self.heading.lines)
        made = self.heading.stanzas(start, end) if start < top else []
        if end <= top:
            return made
        first, last = max(start - top, 0), end - top
        again = max(self.rows[-1] - top, first) if self.entry.again else last
        made.append(Stanza("ranges", escape("\n".join(self.ranges[first:last]))))
        if tokens := self.tokens[first : min(again, last)]:
            made.append(Stanza("tokens", "\n".join(tokens), self.indent))
        if again < last:
            made.append(Stanza("again", "\n".join(self.tokens[again:last]), self.indent))
        return made


class Follower(NamedTuple):
    """What a row says: its token, or "roll again"."""

    text: str
    ruler: Ruler
    width: float
    html: str


class Setter:
    def __init__(self, book: Dictionary, case: Typecase) -> None:
        self.case, self.text = case, book.study.text
        leftward = sum(direction(token) == "rtl" for token in self.text.counts)
        worded = sum(token[0].isalpha() for token in self.text.counts)
        self.direction = "rtl" if 2 * leftward > worded else "ltr"
        self.arrow = "←" if self.direction == "rtl" else "→"
        self.pointer = case.plain.width(f" {self.arrow} ")
        self.follower = cache(self._follower)
        self.indent = cache(lambda ranges: round(max(map(case.plain.width, ranges)) + GAP, 1))
        self.note = cache(lambda text: (self.html(text), case.italic.width(text) + GAP))

    def html(self, text: str) -> str:
        """Apart from its neighbours, if it might run another way or be in a taller font."""
        if self.direction == "ltr" and (text.isascii() or self.case.has(text)):
            return escape(text, quote=False)
        return f'<bdi dir="{direction(text)}">{escape(text)}</bdi>'

    def _follower(self, token: str | None) -> Follower:
        ruler = self.case.bold if token is None else self.case.plain
        text = _(AGAIN) if token is None else label(token)
        if token is None or token == END or not self.text.stops(token):
            return Follower(text, ruler, ruler.width(text), self.html(text))
        stop = pgettext("on a card", "stop")  # for a dot is easy to miss
        width = HEADING * self.case.bold.width(f"{text} ") + self.case.italic.width(stop)
        html = f"<b>{self.html(text)}</b> <i>{self.html(stop)}</i>"
        return Follower(f"{text} {stop}", ruler, width, html)

    def beside(self, said: Follower, room: float) -> str:
        """On one line, or "" if it will not fit."""
        if said.width <= room:
            return said.html
        if said.width - TIGHT * len(said.text) <= room and not JOINED_UP.search(said.text):
            return f'<span class="tight">{said.html}</span>'
        return ""

    def below(self, said: Follower, width: float, indent: float) -> list[str]:
        """On lines of its own, as near to the indent as there is room for."""
        room = width - 1
        line = self.beside(said, room)
        lines = [line] if line else map(self.html, said.ruler.cut(said.text, room))
        shift = max(min(indent, width - said.width), 1) - indent
        side = "right" if self.direction == "rtl" else "left"
        return [f'<span style="margin-{side}:{shift:.2f}em">{each}</span>' for each in lines]

    def heading(self, text: str, note: str, width: float) -> EntryHeading:
        bold, (html, taken) = self.case.bold, self.note(note)
        if HEADING * bold.width(text) + taken <= width:
            return EntryHeading([f"<b>{self.html(text)}</b>"], html)
        lines = [f"<b>{self.html(each)}</b>" for each in bold.cut(text, width / HEADING)]
        return EntryHeading([*lines, BLANK], html) if note else EntryHeading(lines)

    def continued(self, entry: DictionaryEntry, width: float) -> EntryHeading:
        """What heads a column that an entry runs into. The dice are named if that costs no line."""
        name = self.case.bold.within(entry.heading, width / HEADING)
        ways = (self.heading(name, continued(dice), width) for dice in (entry.dice, ""))
        return min(ways, key=lambda way: len(way.lines))

    def certain(self, entry: DictionaryEntry, width: float) -> EntryHeading:
        """An entry with only one choice."""
        said, arrow = self.follower(entry.tokens[0]), f"<u> {self.arrow} </u>"
        room = width - self.pointer
        if token := self.beside(said, room - HEADING * self.case.bold.width(entry.heading)):
            return EntryHeading([f"<b>{self.html(entry.heading)}</b>{arrow}{token}"])
        token = self.beside(said, room)
        first, *rest = [token] if token else map(self.html, said.ruler.cut(said.text, room))
        return EntryHeading([*self.heading(entry.heading, "", width).lines, arrow + first, *rest])

    def set(self, entry: DictionaryEntry, width: float) -> SetEntry:
        if not entry.dice:
            return SetEntry(entry, self.certain(entry, width))
        heading = self.heading(entry.heading, entry.dice, width)
        wanted, top = self.indent(entry.ranges), len(heading.lines)
        indent, room = min(wanted, width), width - wanted
        ranges, tokens, rows = list[str](), list[str](), list[int]()
        for throws, token in zip(entry.ranges, (*entry.tokens, None), strict=False):
            rows.append(top + len(tokens))
            said = self.follower(token)
            if line := said.html if said.width <= room else self.beside(said, room):
                ranges.append(throws)
                tokens.append(line)
            else:
                above = [throws] if wanted <= width else self.case.plain.cut(throws, width)
                below = self.below(said, width, indent)
                ranges += [*above, *[""] * len(below)]
                tokens += [*[BLANK] * len(above), *below]
        return SetEntry(entry, heading, ranges, tokens, rows, indent)

    def widths(self, entries: Sequence[DictionaryEntry], every: int) -> Iterator[float]:
        """The room that every so-manyth row would like, or its heading if that is wider."""
        rows = ((entry, row) for entry in entries for row in range(len(entry.tokens)))
        for entry, row in islice(rows, 0, None, every):
            lead = self.indent(entry.ranges) if entry.dice else self.pointer
            heading = HEADING * self.case.bold.width(entry.heading)
            yield max(lead + self.follower(entry.tokens[row]).width, heading + 3)
