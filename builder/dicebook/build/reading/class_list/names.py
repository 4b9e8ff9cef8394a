"""Telling a name from a note typed after it, and from a title or a sum."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from dicebook.build.reading.class_list.headings import NAME_PARTS, heading
from dicebook.build.reading.class_list.words import (
    HEADINGS_OR_NAMES,
    LABELS,
    LINKS,
    NOTE,
    PARTICLES,
    TITLE_WORDS,
    words_of,
)

LONGEST_NAME = 60
LIST_MARK = re.compile(r"^(?:\d+(?:[.),、]\s*|\s+(?:[-–]\s+)?)|[-–*•·☐]+\s*|[(\[].*?[)\]]\s*)")
NICKNAME = re.compile(r"^(\S+) [(\[][^()\[\]]*[)\]](?= \w)")
BEFORE_A_NOTE = re.compile(
    r"[\n\t(\[（【:：;；|*†!#~–—→]|\s[-/=+>&]|[-/]\s|--|\s\S+@|(?<=[^\W\d]{4})\.\s|(?<=[a-z]{2})/"
)
COMMA = re.compile("[,，،、]")
FOOTER = re.compile(
    r"(?i)#|```|(?:totals?|printed|generated|exported|updated|please|page \d+|klas \d\w*)\b"
    r"|.*\breport$"
)
CLASS_CODE = re.compile(r"\d|\S+ \d+[^\W\d]")
HAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]+")


def mostly(test: Callable[[str], bool], cells: list[str]) -> bool:
    return sum(map(test, cells)) > 0.75 * len(cells)


def is_wordy(cell: str) -> bool:
    """It is not a number, a date, a class's code, an address or a single letter."""
    letters = sum(map(str.isalpha, cell))
    return (letters > 1 or bool(HAN.match(cell))) and not re.search(r"[\d@]", cell)


def could_be_name(text: str) -> bool:
    return is_wordy(text) and not text.islower() and not NOTE.match(text)


def is_label(text: str) -> bool:
    """Whether this is no pupil, but something like "Class average" or "Year 7"."""
    words = [word for word in words_of(text) if word.isalpha() and len(word) > 1]
    others = [word for word in words if word not in LABELS and word not in LINKS]
    if not LABELS.isdisjoint(words) and all(heading(word).holds == "name" for word in others):
        return True
    if heading(text).holds in NAME_PARTS and heading(text).sure and is_wordy(text):
        return text.casefold() not in HEADINGS_OR_NAMES
    if not any(map(str.isalpha, text)) or re.fullmatch(r"\d+ ?\w?", text):
        return True
    return bool(FOOTER.match(text) or (NOTE.match(text) and not text.startswith("SEN ")))


def is_title(cells: list[str]) -> bool:
    """Whether a row at the top of a list names the class or its teacher."""
    name = halves(cells[0])[0]
    if len(cells) > 1:
        return cells[0].endswith(":") or (is_wordy(name) and is_label(name) and len(cells) == 2)
    return is_label(name) or bool(TITLE_WORDS & set(words_of(name)) or CLASS_CODE.match(name))


def without_note(cell: str) -> str:
    """Up to the first comma, and only as far as it still reads as a name."""
    return cell and name_at_start(halves(cell)[0])


def halves(cell: str) -> tuple[str, str]:
    """What comes before a comma and after it, leaving out a list's numbers and any marked note."""
    cell = NICKNAME.sub(r"\1", LIST_MARK.sub("", unicodedata.normalize("NFC", cell)))
    cell = cell[:1] + BEFORE_A_NOTE.split(cell[1:], maxsplit=1)[0]
    before, after, *_ = *COMMA.split(cell, maxsplit=2), ""
    return before.strip(), after.strip()


def name_at_start(text: str) -> str:
    if note := NOTE.search(text, 1):
        before = text[: note.start()].rstrip(" -./")
        is_surname = note[0] == "SEN" and before.isupper() and " " not in before
        text = text if is_surname else before
    if columns := re.match(r"(\S+(?: \S+)+) {3}", text):
        text = columns[1]
    words = text.split()
    end = next((place for place in range(1, len(words)) if starts_note(words, place)), len(words))
    while 1 < end < len(words) and is_lead_in(words[end - 1]):
        end -= 1
    return " ".join(words[:end])


def starts_note(words: list[str], place: int) -> bool:
    """A figure after a full name, or a lower-case word in a name that otherwise has capitals."""
    word = words[place]
    if any(map(str.isdigit, word)):
        return place > 1
    if not word.islower() or words[0].islower() or len(words) == 2:
        return False
    ends_surname = words[place - 1] in PARTICLES and place == len(words) - 1
    return not ends_surname and not PARTICLES.issuperset(words_of(word))


def is_lead_in(word: str) -> bool:
    """Such as "Year" in "Jo Smith Year 7"."""
    return word in PARTICLES or word.casefold() in TITLE_WORDS


def names_in(cells: list[str]) -> list[str]:
    """A column's names. What follows a comma stays only if it is the first name of "Smith, Jo"."""
    pairs = [(name_at_start(before), name_at_start(after)) for before, after in map(halves, cells)]
    people = [pair for pair in pairs if pair[0] and not is_label(pair[0])]
    turned = sum(is_first_name(*pair) for pair in people)
    all_turned = turned > 0.75 * len(people)
    all_full = all(is_first_name(before, after) or " " in before for before, after in people)
    return [
        f"{before}, {after}"
        if is_first_name(before, after) and (all_turned or (all_full and is_one_name(before)))
        else before
        for before, after in pairs
    ]


def is_first_name(before: str, after: str) -> bool:
    return could_be_name(after) or (before.islower() and is_wordy(after) and not NOTE.match(after))


def is_one_name(text: str) -> bool:
    return sum(word not in PARTICLES for word in text.split()) <= 1


def joined(parts: Sequence[str]) -> str:
    """First name and surname as one, or just the part that already holds the others."""
    parts = [part for part in parts if part]
    for part in parts:
        words = words_of(part)
        if len(words) > 1 and all(set(words_of(other)) <= set(words) for other in parts):
            return part
    if all(map(HAN.fullmatch, parts)):
        return "".join(reversed(parts))
    return " ".join(parts)
