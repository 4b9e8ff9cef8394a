"""The cells of a list or spreadsheet, row by row, with no thought for what they mean."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from dicebook.build.reading.decoding import decode
from dicebook.build.reading.formats import rtf_prose
from dicebook.build.reading.limits import MB
from dicebook.build.reading.word import word_prose
from dicebook.errors import DicebookError
from dicebook.kit.language import _

LARGEST = 2 * MB
LARGEST_UNPACKED = 10 * MB
MOST_ROWS = 10_000
MOST_COLUMNS = 1000
UNCALCULATED = "#UNCALCULATED!"
# In a tie the comma loses, since it may be part of "Smith, Jo".
DELIMITERS = "\t;|,"
# Put into a document before it is read as prose, so that its tables keep their shape.
ROW_MARK, CELL_MARK = "@@row@@", "@@cell@@"
# A column of tick boxes runs on below the last pupil.
UNTICKED = frozenset(("false", "falso", "faux", "falsch", "☐"))
INVISIBLE = re.compile("[\0\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, file: str, why: str) -> DicebookError:
        return DicebookError(f"{file}:{self.line}: {why}")


class Tab(NamedTuple):
    """One sheet of a workbook, or the whole of any other file."""

    rows: list[Row]
    title: str = ""
    hidden_lines: tuple[int, ...] = ()
    typed: bool = False
    """It was split at commas that each have a space after them, and so may be punctuation."""


def tabs_in(data: bytes, name: str, encoding: str | None = None) -> list[Tab]:
    if len(data) > LARGEST:
        raise too_big(name, f"{LARGEST // MB} MB")
    if name.lower().endswith((".gsheet", ".gdoc")):
        raise DicebookError(
            _(
                "{file} is only a link to Google Drive. Open it there, and copy "
                "its cells or download it as CSV.",
                file=name,
            )
        )
    if data.startswith(b"PK\x03\x04"):
        tabs = office_tabs(data, name)
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF-")):
        raise unreadable(name)
    elif data.startswith(b"{\\rtf"):
        tabs = [document_tab(marked_rtf(data, name), name)]
    else:
        tabs = [text_tab(decode(data, name, encoding), name)]
    return [tab for tab in tabs if tab.rows]


def too_big(name: str, limit: str) -> DicebookError:
    return DicebookError(
        _(
            "{file} is too big for a class list: the limit is {limit}. "
            "Copy one class to a new file.",
            file=name,
            limit=limit,
        )
    )


def unreadable(name: str) -> DicebookError:
    return DicebookError(
        _(
            "{file} is damaged, has a password, or is of a kind that cannot be read. "
            "Open it and save the class list as CSV or .xlsx.",
            file=name,
        )
    )


def tidy(lines: Iterable[tuple[int, Iterable[str]]], name: str) -> list[Row]:
    rows = []
    for line, cells in lines:
        row = Row(line, tuple(INVISIBLE.sub("", cell).strip() for cell in cells))
        if not UNTICKED.issuperset(cell.casefold() for cell in row.filled):
            rows.append(row)
        if len(rows) > MOST_ROWS or any(row.cells[MOST_COLUMNS:]):
            raise too_big(
                name, _("{rows} rows and {columns} columns", rows=MOST_ROWS, columns=MOST_COLUMNS)
            )
    return [Row(row.line, row.cells[:MOST_COLUMNS]) for row in rows]


def text_tab(text: str, name: str) -> Tab:
    if re.match(r"(?i)\s*<(?:!doctype|html|\?xml|table|meta)", text):  # Often named .xls.
        raise unreadable(name)
    text = re.sub(r'\A"?sep=.*', "", text)
    readings = {mark: tidy(split_lines(text, mark, name), name) for mark in DELIMITERS}
    mark = max(readings, key=lambda mark: sum(len(row.cells) > 1 for row in readings[mark]))
    if not any(len(row.cells) > 1 for row in readings[mark]):
        mark = ","
    rows = readings[mark]
    if rows and "\n" in rows[-1].cells[-1] and text.count('"') % 2:
        raise rows[-1].fault(name, _("a quotation mark is never closed."))
    return Tab(rows, typed=mark == "," and not re.search(r",\S", text))


def split_lines(text: str, delimiter: str, name: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        why = _("this cannot be read ({cause}).", cause=error)
        raise DicebookError(f"{name}:{line}: {why}") from None


def office_tabs(data: bytes, name: str) -> list[Tab]:
    from zipfile import ZipFile

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
        if sum(sizes.values()) > LARGEST_UNPACKED:
            raise too_big(name, _("{size} MB when unpacked", size=LARGEST_UNPACKED // MB))
        if any(part.startswith("word/") for part in sizes):
            return [document_tab(marked_word(data, name), name)]
        return workbook_tabs(data, name)
    except DicebookError:
        raise
    except Exception as error:  # The zip, XML and Office readers share no narrower class.
        raise unreadable(name) from error


def workbook_tabs(data: bytes, name: str) -> list[Tab]:
    import warnings

    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # They are about styles and drop-down lists.
        values, formulas = (load_workbook(io.BytesIO(data), data_only=on) for on in (True, False))
    shown = (sheet for sheet in values.worksheets if sheet.sheet_state == "visible")
    return [sheet_tab(sheet, formulas[sheet.title], name) for sheet in shown]


def sheet_tab(sheet: Any, formulas: Any, name: str) -> Tab:
    """What the teacher sees: a filter for one class hides the rows of the others."""
    spans = [span for span in sheet.column_dimensions.values() if span.hidden]
    hidden_columns = {column for span in spans for column in range(span.min, span.max + 1)}
    lines: dict[int, dict[int, str]] = {}
    # iter_rows would make every empty cell up to the furthest one that has a border.
    for (line, column), cell in sorted(sheet._cells.items()):
        if column in hidden_columns:
            continue
        if cell.value is not None:
            lines.setdefault(line, {})[column] = str(cell.value)
        elif cell.data_type == "n" and formulas.cell(line, column).data_type == "f":
            lines.setdefault(line, {})[column] = UNCALCULATED
    hidden = tuple(line for line in lines if sheet.row_dimensions[line].hidden)
    for line in hidden:
        del lines[line]
    rows = (
        (line, [cells.get(column + 1, "") for column in range(max(cells))])
        for line, cells in lines.items()
    )
    return Tab(tidy(rows, name), sheet.title, hidden)


def marked_rtf(data: bytes, name: str) -> str:
    data = re.sub(rb"\\(?:trowd|row)(?![a-z])", f"{{{ROW_MARK}}}".encode(), data)
    data = re.sub(rb"\\cell(?![a-z])", f"{{{CELL_MARK}}}".encode(), data)
    return rtf_prose(data, name)


def marked_word(data: bytes, name: str) -> str:
    from zipfile import ZipFile

    marked = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(marked, "w") as new:
        for part in old.namelist():
            is_body = re.fullmatch(r"word/document\d*\.xml", part)
            new.writestr(part, with_marks(old.read(part)) if is_body else old.read(part))
    return word_prose(marked.getvalue(), name)


def with_marks(xml: bytes) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

    document = fromstring(xml)
    text = document.tag.replace("}document", "}t")
    for tab in document.findall(".//{*}r/{*}tab"):
        tab.tag, tab.text = text, "\t"
    for row in document.findall(".//{*}tr"):
        for cell in row.findall("{*}tc") + row.findall("{*}sdt/*/{*}tc"):
            span = cell.find("{*}tcPr/{*}gridSpan")
            columns = 1 if span is None else int(*span.attrib.values())
            SubElement(cell, text).text = CELL_MARK * min(columns, MOST_COLUMNS)
        mark = Element(text)
        mark.text = ROW_MARK
        row[:] = [mark, *row, mark]
    return bytes(tostring(document))


def document_tab(marked: str, name: str) -> Tab:
    """A document's tables if it has any, and otherwise its lines."""
    marked = re.sub(r"\n+", "\n", marked)
    if CELL_MARK not in marked:
        return text_tab(marked, name)
    # Words between tables have no cells, and so leave a gap.
    rows = (row.split(CELL_MARK)[:-1] for row in marked.split(ROW_MARK) if row.strip())
    return Tab(tidy(enumerate(rows, 1), name))
