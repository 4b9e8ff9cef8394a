"""Telling a heading with no blank line after it from a line of wrapped prose or verse."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dicebook.model.text import CLOSING_MARKS

_SHORT, _LONGEST = 30, 60
_LONGEST_VERSE = 50
_LABEL = re.compile(
    r"(?i:chapter|part|book|act|scene|section|chapitre|kapitel|cap[ií]tulo|capitolo|hoofdstuk"
    r"|rozdział|глава|часть) (?:\d+|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten))"
    r"(?:$|[.:]| [-–—]| [A-ZА-Я])"
)
_PAGED = re.compile(r"(?:\.\.|\. \.|…|\t|  )[. ]*\d+$")
# A title leaves these in lower case, and does not end with one.
_MINOR = re.compile("an?|the|and|or|but|of|in|on|at|to|for|with|from|by|de|du|la|le|et|y|und")
# In verse, a line that starts with one of these carries on from the line above.
_CARRIES_ON = re.compile(
    r"(?:And|But|Or|Of|To|With|That|Who|Which|Is|Are|Was|Were|Has|Had|Went|Sat|Ran|Came|Fell|Got"
    r"|Lost|Made|Said|Saw|Took|Ate|Could|Would|[A-Z][a-z]+[^\We]ed)\b"
)


def apart_from_headings(paragraph: str) -> Iterator[str]:
    """Each heading in the paragraph, and each run of lines between them."""
    lines = paragraph.strip("\n").split("\n")
    trimmed = [line.strip() for line in lines]
    closed = [line.rstrip("\"'”’»)」』")[-1:] in CLOSING_MARKS for line in trimmed]
    unwrapped = 3 * sum(closed) >= 2 * len(lines)
    start = 0
    for place, (line, below) in enumerate(pairwise(trimmed)):
        if (place == start or closed[place - 1]) and _is_heading(line, below, unwrapped):
            yield "\n".join(lines[start:place])
            yield lines[place]
            start = place + 1
    yield "\n".join(lines[start:])


def in_capitals(line: str) -> bool:
    """Whether its words have capitals as a title's do."""
    words = line.split()
    return line != line.lower() and all(not w[0].islower() or _MINOR.fullmatch(w) for w in words)


def is_title(line: str) -> bool:
    """Whether a line, taken alone, reads as a heading or an entry in a list of contents."""
    if not 0 < len(line) <= 2 * _LONGEST:
        return False
    return bool(_LABEL.match(line) or _PAGED.search(line)) or in_capitals(line)


def _is_heading(line: str, below: str, unwrapped: bool) -> bool:
    """`unwrapped` is whether the lines nearby mostly end where their sentences do."""
    if not 0 < len(line) <= _LONGEST or line[0].islower() or below[:1].islower():
        return False
    if not line.rstrip(")*")[-1:].isalnum() or (below[:1].isdigit() and line != line.title()):
        return False
    if _LABEL.match(line) or _LABEL.match(below):
        return True
    words = line.split()
    prose_below = len(below) > _LONGEST_VERSE
    if words[0] in ("And", "But") or _MINOR.fullmatch(words[-1]):
        return False
    if _CARRIES_ON.match(below) and not prose_below:
        return False
    if in_capitals(line) and (line != line.upper() or below != below.upper()):
        return len(line) < len(below) or len(line) <= _SHORT
    if not CLOSING_MARKS.isdisjoint(line):
        return False
    sentence_below = prose_below or not CLOSING_MARKS.isdisjoint(below)
    return sentence_below and ((unwrapped and len(line) <= _SHORT) or len(below) >= 2 * len(line))
