"""What marking gives a teacher: the markbook, the class report and the answers to read."""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.language import _, current, speaking
from dicebook.marking.markbook import markbook
from dicebook.marking.register import mark
from dicebook.marking.scheme import read_scheme
from dicebook.marking.summary import Summary
from dicebook.render.theme import Theme


class Results(NamedTuple):
    csv: bytes
    report: str
    written: str
    problems: list[str]
    marked: int


def checksum(csv: bytes) -> str:
    """The report holds it, since a CSV file has nowhere to hide one."""
    return sha256(csv).hexdigest()


def results(
    schemes: Iterable[tuple[str, bytes]], files: Iterable[tuple[str, bytes]], theme: Theme
) -> Results:
    different = {data: name for name, data in schemes}
    read = [read_scheme(name, data) for data, name in different.items()]
    if not read:
        raise DicebookError(_("There is no marking scheme to mark by."))
    classes, problems = mark(read, files)
    asked_in = current.get()
    with speaking(language := read[0].language):
        csv = markbook(classes)
        values = {
            "classes": list(map(Summary, classes)),
            "language": language.tag,
            "direction": language.direction,
            "problems": problems,
            "problems_in": asked_in,
            "checksum": checksum(csv),
        }
        report = theme.render("marks/report.html", **values)
        written = theme.render("marks/answers.html", **values)
    marked = sum(len(each.handed_in) for each in classes)
    return Results(csv, str(report), str(written), problems, marked)
