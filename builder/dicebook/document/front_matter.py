"""The TOML between +++ lines with which a worksheet or handout can open."""

import re
from typing import cast

from dicebook.document.manuscript import FrontMatter
from dicebook.document.problems import Report
from dicebook.document.tomlfile import list_of, read_keys, read_toml, switch, table_of, wording
from dicebook.model.options import one_of, whole

FENCED = re.compile(r"\+\+\+ *\n(.*?\n)\+\+\+ *$", re.S | re.M)
SHARED_BY = ("pupil", "pair", "trio", "group", "class")


def lesson(value: object) -> int | str:
    """A lesson's name, or a number."""
    if isinstance(value, str) and re.search(r"[^\W\d]", value):
        return value.strip()
    return whole(1, 99)(value)


def dice(value: object) -> str:
    """Who shares a die, if any is needed."""
    if isinstance(value, bool):
        return "pair" if value else ""
    return one_of("pair", "trio", "group")(value)


READERS = {
    "print": table_of(one_of(*SHARED_BY)),
    "bring": list_of(wording),
    "dice": dice,
    "lowest_terms": switch,
    "about": wording,
    "lesson": lesson,
    "public": switch,
}


def split(source: str, report: Report) -> tuple[FrontMatter, str]:
    """The front matter, and the Markdown with each line still at its own number."""
    front = FENCED.match(source)
    if not front:
        return {}, source
    meta = read_keys(read_toml("\n" + front[1], report), READERS, source, report)
    return cast(FrontMatter, meta), "\n" * front[0].count("\n") + source[front.end() :]
