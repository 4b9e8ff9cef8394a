"""Telling a story's own sentences from its headings, contents and credits."""

import re
from collections.abc import Callable
from itertools import chain, dropwhile, islice, takewhile

from dicebook.model.headings import is_title
from dicebook.model.text import Text, Tokens

CREDITS = re.compile(
    r"\b(?:copyright|isbn|all rights reserved|gutenberg|e-?book|etext|transcriber'?s?|www\.|https?:"
    r"|(?:published|printed|reprinted|illustrated|translated|edited|produced|written|retold)"
    r" (?:by|in|and|for|\d))"
    r"|^(?:chapter|page|volume|vol|part|act|scene|letter) (?:\d+|[ivxlc]+)\b"
    r"|^(?:by \S+ \S+|the end|contents)\W*$"
)
CONTENTS = re.compile(r"(?i)(?:table of )?contents\W?")
ENTRY = re.compile(r".{0,60}[\w:]")  # short, and not a finished sentence
MOST_TITLES = 2000


def furniture(prose: str, text: Text, tokenise: Callable[[str], Text]) -> Callable[[Tokens], bool]:
    """A test of whether a sequence is one of those things. Only the prose has their capitals."""
    lines = dict.fromkeys(filter(None, map(str.strip, prose.splitlines())))
    listed = takewhile(ENTRY.fullmatch, dropwhile(lambda line: not CONTENTS.fullmatch(line), lines))
    # A class may write its whole story in capitals.
    headings = () if prose.isupper() else filter(is_title, lines)
    titles = "\n\n".join(islice(chain(listed, headings), MOST_TITLES))
    titled = set(tokenise(titles).sequences) if any(map(str.isalnum, titles)) else set()
    closed = sum(len(each) for each in text.sequences if text.stops(each[-1]))
    prose_like = closed > 0.6 * text.tokens

    def is_furniture(sequence: Tokens) -> bool:
        unfinished = prose_like and not text.stops(sequence[-1])
        return unfinished or sequence in titled or bool(CREDITS.search(" ".join(sequence)))

    return is_furniture
