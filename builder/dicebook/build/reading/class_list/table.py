"""The rows that lie under a class list's headings, apart from any titles and later tables."""

import re
from itertools import dropwhile, pairwise
from typing import NamedTuple

from dicebook.build.reading.class_list.headings import NAME_PARTS, heading
from dicebook.build.reading.class_list.names import is_title, is_wordy
from dicebook.build.reading.class_list.rows import Row
from dicebook.build.reading.class_list.words import (
    HEADINGS_OR_NAMES,
    NOTE,
    NOTE_HEADINGS,
    OTHER_PEOPLE,
    words_of,
)

LONGEST_PREAMBLE = 40
NO_HEADINGS = Row(0, ())


class Table(NamedTuple):
    headings: Row
    rows: list[Row]

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.headings, *self.rows))

    def column(self, column: int) -> list[str]:
        return [row.at(column) for row in self.rows]

    def holding(self, what: str) -> list[int]:
        return [n for n, cell in enumerate(self.headings.cells) if heading(cell).holds == what]

    def headed(self, words: frozenset[str]) -> list[int]:
        """Columns other than names whose headings have only these words."""
        return [n for n in self.holding("other") if words.issuperset(words_of(self.headings.at(n)))]


def table_in(rows: list[Row], wanted: tuple[str, ...] = ()) -> Table:
    """`wanted` are headings that the teacher has named, which need not be known ones."""
    top = rows[:LONGEST_PREAMBLE]
    named = [row for row in top if any(place_of(each, row) is not None for each in wanted)]
    if named:
        headings = max(named, key=firmness)
    elif known := [row for row in top if heads_names(row)]:
        # A line that says "Students" may be only a title for the headings below it.
        titles = [row for row, below in pairwise(top) if row in known and below in known]
        headings = max((row for row in known if row not in titles), key=firmness)
    else:
        titled = dropwhile(lambda row: is_title(row.filled) and not starts_others(row), rows)
        rows = list(titled) or rows
        headings = rows[0] if rows and has_unknown_headings(rows) else NO_HEADINGS
    return Table(headings, rows_under(headings, rows))


def place_of(wanted: str, headings: Row) -> int | None:
    """The column with this heading, give or take capitals, accents and punctuation."""
    words = words_of(wanted)
    places = (n for n, cell in enumerate(headings.cells) if words and words_of(cell) == words)
    return next(places, None)


def heads_names(row: Row) -> bool:
    found = [heading(cell) for cell in row.filled]
    names = [each for each in found if each.holds in NAME_PARTS]
    if not names or (len(found) == 2 and row.filled[1].isdigit()):  # As in "Students, 28".
        return False
    if len(found) == 1 and row.filled[0].casefold() in HEADINGS_OR_NAMES:
        return row.line == 1
    if any(each.sure for each in names):
        return True
    if any("@" in cell for cell in row.filled):
        return False
    return known_in(row) > 1 or found[0].holds in ("name", "nickname")


def known_in(row: Row) -> int:
    return sum(bool(heading(cell).holds) for cell in row.filled)


def firmness(row: Row) -> tuple[bool, bool, bool]:
    """Orders rows that could be headings, so that "Name:, 7B Maths" in a preamble loses."""
    is_label = row.filled[0].endswith(":") or bool(re.match(r"\d", row.filled[-1]))
    wide = len(row.filled) > 2 or known_in(row) > 1
    return wide, wide or not is_label, len(row.filled) > 1


def has_unknown_headings(rows: list[Row]) -> bool:
    """Whether the first row is unlike those below it."""
    top, below = rows[0], rows[1:]
    if starts_others(top):
        return True
    if len(top.filled) < 2 or not below:
        return False
    if all(heading(cell).holds for cell in top.filled):
        return True
    if any(re.match(r"\d", cell) or "@" in cell for cell in top.filled):
        return False
    for column, cell in enumerate(top.cells):
        under = [row.at(column) for row in below]
        if is_wordy(cell) and all(under) and not any(map(is_wordy, under)):
            return True
    if any(" ".join(words_of(cell)) in NOTE_HEADINGS for cell in top.filled):
        return True
    first = top.cells[0]
    return is_wordy(first) and " " not in first and all(" " in row.cells[0] for row in below)


def starts_others(row: Row) -> bool:
    """Whether this is a line such as "Staff" or "Notes:", with no pupils below it."""
    words = set(words_of(row.filled[0])) - {"name", "names", "s"}
    return len(row.filled) == 1 and bool(words) and words <= OTHER_PEOPLE | NOTE_HEADINGS


def heads_a_table(row: Row) -> bool:
    if len(row.filled) < 2 or not all(map(is_wordy, row.filled)):
        return False
    return heads_names(row) or starts_others(Row(row.line, (row.filled[0],)))


def rows_under(headings: Row, rows: list[Row]) -> list[Row]:
    """The same headings may come again on each page, but others after a gap start a new table."""
    below = [row for row in rows if row.line > headings.line]
    after_gap = {row.line for above, row in pairwise(below) if row.line > above.line + 1}
    found: list[Row] = []
    for row in below:
        titled = bool(found) and len(found[-1].filled) == 1 and found[-1].line in after_gap
        again = row.filled == headings.filled
        other = not again and (titled or row.line in after_gap) and heads_a_table(row)
        if titled and len(row.filled) > 1 and (again or other):
            found.pop()
        # A note such as "Allergies", alone after a gap, heads a list that is not the class.
        noted = row.line in after_gap and len(row.filled) == 1 and NOTE.match(row.filled[0])
        if found and (other or noted or starts_others(row)):
            break
        if not again:
            found.append(row)
    # Lone cells below a table of fuller rows, and set apart from it, are a footnote.
    end = next((n for n, row in enumerate(found) if len(row.filled) == 1), 0)
    lone = end > 1 and all(len(row.filled) == 1 for row in found[end:])
    return found[:end] if lone and headings.cells and after_gap == {found[end].line} else found
