"""Telling a story's own sentences from its headings, contents and credits."""

import re
from collections.abc import Callable

from dicebook.errors import DicebookError
from dicebook.model.headings import is_title
from dicebook.model.text import Text, Tokens

CREDITS = re.compile(
    r"\b(?:copyright|isbn|all rights reserved|gutenberg|e-?book|etext|transcriber'?s?|www\.|https?:"
    r"|(?:published|printed|reprinted|illustrated|translated|edited|produced|written|retold)"
    r" (?:by|in|and|for|\d)|(?:chapter|page|volume|vol|part|act|scene|letter) (?:\d+|[ivxlc]+)\b)"
    r"|^(?:by \S+ \S+|the end|contents)\W*$"
)
MOST_TITLES = 2000


def furniture(prose: str, text: Text, tokenise: Callable[[str], Text]) -> Callable[[Tokens], bool]:
    """A test of whether a sequence is one of those things. Only the prose has their capitals."""
    titles = list(filter(is_title, dict.fromkeys(map(str.strip, prose.splitlines()))))
    lines = sum(1 for line in prose.splitlines() if line.strip())
    try:  # A class may write its whole story in capitals.
        shouted = len(titles) > 0.9 * lines
        titled = set() if shouted else set(tokenise("\n\n".join(titles[:MOST_TITLES])).sequences)
    except DicebookError:  # there are none
        titled = set()
    closed = sum(len(each) for each in text.sequences if text.stops(each[-1]))
    prose_like = closed > 0.6 * text.tokens

    def is_furniture(sequence: Tokens) -> bool:
        unfinished = prose_like and not text.stops(sequence[-1])
        return unfinished or sequence in titled or bool(CREDITS.search(" ".join(sequence)))

    return is_furniture
