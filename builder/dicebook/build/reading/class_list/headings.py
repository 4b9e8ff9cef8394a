"""What a column's heading says is in it."""

from functools import lru_cache
from typing import NamedTuple

from dicebook.build.reading.class_list.words import HEADING_PARTS, LINKS, OTHER_HEADINGS, words_of

LONGEST_HEADING = 80
NAME_PARTS = ("full", "name", "first", "nickname", "infix", "last", "second last")


class Heading(NamedTuple):
    holds: str = ""
    """One of NAME_PARTS, "email", "id", "other", or "" if the heading is not known."""
    rank: int = 0
    """Among columns that hold the same thing, the highest is the likeliest to be wanted."""
    sure: bool = True
    """False for a word such as Student or Last, which may also be found in a pupil's row."""


def squashed(text: str) -> str:
    return "".join(word for word in words_of(text) if word not in LINKS)


PART_OF = {
    squashed(phrase): part for part, phrases in HEADING_PARTS.items() for phrase in phrases.split()
}


@lru_cache(4096)
def parts_in(letters: str) -> frozenset[str] | None:
    """What the phrases that spell these letters mean. Some languages put no spaces between them."""
    if not letters:
        return frozenset()
    for end in range(len(letters), 0, -1):
        if letters[:end] in PART_OF and (rest := parts_in(letters[end:])) is not None:
            return rest | {PART_OF[letters[:end]]}
    return None


@lru_cache(4096)
def heading(cell: str) -> Heading:
    """Every word must be known, so "Parent name" and "Name of quiz" hold no pupil's name."""
    if len(cell) > LONGEST_HEADING or "@" in cell:
        return Heading()
    found = parts_in(squashed(cell))
    if found is None:
        return Heading("other" if OTHER_HEADINGS.intersection(words_of(cell)) else "")
    for key in ("email", "id"):
        if key in found:
            return Heading(key)
    parts = {part.removeprefix("bare ") for part in found}.intersection(NAME_PARTS)
    if not parts:
        if found & {"pupil", "child"}:
            return Heading("name", sure=False)
        return Heading()
    holds = parts.pop() if len(parts) == 1 else "full"
    if holds == "name" and "preferred" in found:
        return Heading("nickname", sure=False)
    rank = 4 * bool(found & {"pupil", "child"}) + ("preferred" in found) - ("legal" in found)
    return Heading(holds, rank, sure=found not in ({"bare first"}, {"bare last"}, {"nickname"}))
