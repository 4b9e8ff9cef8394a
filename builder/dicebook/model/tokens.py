"""Cutting prose into sequences of tokens, and spelling tokens out again."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice, tee
from typing import Literal

from dicebook.errors import DicebookError
from dicebook.model.abbreviations import abbreviates
from dicebook.model.headings import apart_from_headings
from dicebook.model.pieces import UNSPACED, is_wordlike, letter_pattern, piece_pattern
from dicebook.model.spelling import JOINERS, lower_case_for, tidy
from dicebook.model.text import CLOSING_MARKS, END, START, Text, Tokens, Unit

Split = Literal["sentences", "lines"]
Punctuation = Literal["ends", "all"]

_SHORT_LINE = 50
_LINES_PER_STRAY_MARK = 8
_STRAIGHT = str.maketrans("‘’‚`“”„", "''''\"\"\"")
_HYPHEN_AT_LINE_END = re.compile(r"-\n(?<=\w-\n) *(?=\w)")  # looking back first is slow
_LIST_MARKER = re.compile(
    r"^ *(?:\d{1,3}[.)](?! *\d+\.)|\(?(?:[a-z]|[ivx]{2,4})\)|(?:[a-h]|[ivx]{1,4})\."
    r"(?! *(?:\d|\w\.))|[-*•◦▪●\uf0b7]) +(?=\S)",
    re.M,
)


def tokenise(
    prose: str,
    unit: Unit = "word",
    split: Split = "sentences",
    punctuation: Punctuation = "ends",
    language: str = "",
) -> Text:
    """The prose as a model sees it. `split` and `punctuation` apply only to words."""
    tidied = tidy(prose)
    if not tidied.strip():
        raise DicebookError("The text is empty. Give it at least one word.")
    lower = lower_case_for(tidied, language)
    if unit == "word":
        sentences, to_judge_by = tee(_sequences(tidied, "sentences", punctuation, lower))
        by_lines = _choose_split(tidied, split, to_judge_by) == "lines"
        sequences = tuple(
            _sequences(tidied, "lines", punctuation, lower) if by_lines else sentences
        )
    elif unit == "letter":
        sequences = (_letters(lower(tidied)),)
    else:
        sequences = (_characters(prose),) if any(map(is_wordlike, set(tidied))) else ()
    if not sequences:
        raise DicebookError("The text has only punctuation and symbols. Give it at least one word.")
    return Text(sequences, unit)


def effective_split(prose: str, split: Split) -> Split:
    """The split that `tokenise` will use: lyrics go by lines whatever was asked for."""
    tidied = tidy(prose)
    return _choose_split(tidied, split, _sequences(tidied, "sentences", "ends"))


def spell(tokens: Iterable[str], unit: Unit = "word") -> str:
    """Tokens as a line to read, such as "the cat naps ."."""
    shown = [token for token in tokens if token not in (START, END)]
    if unit != "word":
        return "".join(shown)
    line: list[str] = []
    for token in shown:
        if line and not (_sits_close(line[-1]) and _sits_close(token)):
            line.append(" ")
        line.append(token)
    return "".join(line)


def _sequences(
    prose: str, split: Split, punctuation: Punctuation, lower: Callable[[str], str] = str.lower
) -> Iterator[Tokens]:
    prose = _one_passage_a_line(prose, split)

    @cache  # Also makes every "the" the same string, which saves memory.
    def token(piece: str) -> str:
        return (
            "—"
            if piece.startswith(("--", "—"))
            else lower(piece).translate(_STRAIGHT).rstrip(JOINERS[0])
        )

    sequence: list[str] = []
    last_word = None
    for piece in piece_pattern(prose, symbols=punctuation == "all").finditer(prose + "\n"):
        kind = piece.lastgroup
        if kind == "word":
            sequence.append(token(piece[0]))
            last_word = piece
            continue
        if kind == "symbol":
            sequence.append(token(piece[0]))
            continue
        if kind == "closing" and last_word:
            if punctuation == "all":  # The mark has to come last, so ." is counted as ".
                sequence.extend(map(token, piece["closers"].replace(" ", "")))
            dot_on_word = piece["marks"] == "." and piece.start() == last_word.end()
            if dot_on_word and abbreviates(prose, *last_word.span()):
                continue
            sequence.append(token(piece["marks"].lstrip(".")[:1] or "."))
        if last_word:
            yield tuple(sequence)
        elif kind == "closing":
            continue  # As in "...and so": there is nothing to close yet.
        sequence, last_word = [], None


def _one_passage_a_line(prose: str, split: Split) -> str:
    """Only line breaks that end a sequence remain. A list's items lose their markers."""
    passages: list[str] = []
    for paragraph in re.split(r"\n[ \n]*\n", prose):
        items = _LIST_MARKER.split(paragraph)
        # One marker in mid-paragraph is a number or dash that happened to start a line.
        if len(items) == 2 and items[0].strip() and not items[0].rstrip().endswith(":"):
            items = [paragraph]
        if split == "sentences":
            items = [_unwrap(part) for item in items for part in apart_from_headings(item)]
        passages += items
    return "\n".join(passages)


def _unwrap(passage: str) -> str:
    return _HYPHEN_AT_LINE_END.sub("-", passage).replace("\n", " ")


def _choose_split(prose: str, split: Split, sentences: Iterable[Tokens]) -> Split:
    if split == "lines" or CLOSING_MARKS.isdisjoint(prose):
        return "lines"
    lines = [line for line in map(str.strip, prose.split("\n")) if line]
    strays = 0
    if sum(map(len, lines)) <= _SHORT_LINE * len(lines):
        strays = len(lines) // _LINES_PER_STRAY_MARK
        if len(lines) >= 4 and CLOSING_MARKS.isdisjoint(lines[-1][-3:]):
            strays = max(strays, 1)
    closed = (s for s in sentences if s[-1] in CLOSING_MARKS)
    return "sentences" if any(islice(closed, strays, None)) else "lines"


def _letters(prose: str) -> Tokens:
    if not any(map(str.isalpha, prose)):
        raise DicebookError("The text has no letters, only punctuation, numbers or symbols.")
    token = cache(lambda letter: letter.rstrip(JOINERS) if letter else " ")
    return tuple(map(token, letter_pattern(prose).findall(prose)))


def _characters(prose: str) -> Tokens:
    prose = prose.removeprefix("\ufeff").replace("\r\n", "\n")
    # Half an emoji, which a browser can hand over, cannot be written to any file.
    prose = re.sub("[\ud800-\udfff]", "", prose)
    shared = {character: character for character in set(prose)}
    return tuple(map(shared.__getitem__, prose))


def _sits_close(token: str) -> bool:
    return bool(UNSPACED.match(token)) or token in "。！？、，；：「」『』（）《》・"
