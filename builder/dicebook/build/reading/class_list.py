"""Pupils' names, from a plain list or from a table as a school exports it."""

import csv
import io
import re
from pathlib import Path

from dicebook.build.reading.decoding import decode
from dicebook.errors import DicebookError

LARGEST = 2_000_000
LONGEST_NAME = 60
DELIMITERS = ",;\t|"
WHOSE = r"(?:(?:student|pupil|learner|child)s?)?(?:legal|preferred)?"
# A heading must never be something that a pupil could be called, such as Christian or Child.
COLUMNS = {
    "whole": re.compile(
        rf"{WHOSE}(?:full|display)?names?|students?|pupils?|learners?|surnameforename"
    ),
    "first": re.compile(
        rf"{WHOSE}(?:first|given|fore|christian|preferred)names?|first|prnom|vorname|nombre"
    ),
    "last": re.compile(rf"{WHOSE}(?:last|family|sur)name|nom|nachname|apellidos?"),
}
TITLE = re.compile(
    r"(?i).*\b(?:class|year|grade|form|group|period|register|roster|list)\b.*|\d+ ?\w?"
)
Rows = list[tuple[int, list[str]]]


def read_names(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(LARGEST + 1)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise DicebookError(f"{path} is an Office file. Save the class list as CSV or plain text.")
    if len(data) > LARGEST:
        raise DicebookError(f"{path} is far too big to be a class list.")
    text = re.sub(r"\Asep=.\n", "\n", decode(data, str(path)))
    readings = [rows_of(text, delimiter, path) for delimiter in DELIMITERS]
    found = max(map(under_headings, readings), key=lambda each: each[0])[1]
    if found is None:
        table = path.suffix.lower() in (".csv", ".tsv") or "\t" in text.strip()
        found = without_headings(max(readings, key=cells_in), path) if table else one_a_line(text)
    for line, name in found:
        if len(name) > LONGEST_NAME:
            raise DicebookError(f"{path}:{line}: this is too long to be a name: “{name[:40]}…”")
    if not found:
        raise DicebookError(f"{path} has no names in it.")
    return [name for _, name in found]


def rows_of(text: str, delimiter: str, path: Path) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise DicebookError(f"{path}:{reader.line_num}: this cannot be read ({error}).") from None
    return [(line, row) for line, row in rows if any(row)]


def cells_in(rows: Rows) -> int:
    return sum(len(row) for _, row in rows)


def under_headings(rows: Rows) -> tuple[int, list[tuple[int, str]] | None]:
    """The width of the row of headings, and the names below it. A title may come before it."""
    for place, (_, headings) in enumerate(rows[:20]):
        plain = [re.sub(r"[^a-z]", "", heading.lower()) for heading in headings]
        plain = ["lastname" if each == "last" and "first" in plain else each for each in plain]
        at = {
            part: next((n for n, heading in enumerate(plain) if pattern.fullmatch(heading)), None)
            for part, pattern in COLUMNS.items()
        }
        both = at["first"] is not None and at["last"] is not None
        parts = ("first", "last") if both or at["whole"] is None else ("whole", "last")
        wanted = [column for part in parts if (column := at[part]) is not None]
        if wanted:
            below = [(line, row) for line, row in rows[place + 1 :] if row != headings]
            if len(headings) == 1:  # so a comma in "Smith, Jo" is part of the name
                return 1, [(line, ", ".join(filter(None, row))) for line, row in below]
            named = (
                (line, " ".join(row[n] for n in wanted if n < len(row)).strip())
                for line, row in below
            )
            return len(headings), [
                (line, name) for line, name in named if name and not is_no_pupil(name)
            ]
    return 0, None


def is_no_pupil(name: str) -> bool:
    return bool(
        re.fullmatch(r"(?i)totals?\b.*|points possible|test student|student, test|[\d\W]+", name)
    )


def without_headings(rows: Rows, path: Path) -> list[tuple[int, str]]:
    """Numbers, class codes and addresses aside, a row may hold a name in one or two parts."""
    found = []
    top = rows[0][1] if rows else [""]
    for line, row in rows[1:] if TITLE.fullmatch(top[0]) and not any(top[1:]) else rows:
        wordy = [cell for cell in row if cell and not re.search(r"[\d@]", cell)]
        if not 1 <= len(wordy) <= 2:
            raise DicebookError(
                f"{path}:{line}: it is not clear which column holds the names. Add a top row that "
                "heads it 'Name', or heads two columns 'First name' and 'Last name'."
            )
        found.append((line, " ".join(wordy)))
    return found


def one_a_line(text: str) -> list[tuple[int, str]]:
    lines = (
        re.sub(r"^(?:\d+[.)]?|[-*•])\s+", "", " ".join(line.split())) for line in text.split("\n")
    )
    found = [(number, line) for number, line in enumerate(lines, 1) if line]
    return found[1:] if found and TITLE.fullmatch(found[0][1]) else found
