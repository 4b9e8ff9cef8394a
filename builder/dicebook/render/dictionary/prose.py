"""The wording of the rules, set as paragraphs."""

import re
from collections.abc import Iterator

from dicebook.kit.dictionary import label, notation
from dicebook.kit.values import Faces, Phrase, Strong, Word
from dicebook.render.dictionary.direction import kind
from dicebook.render.dictionary.sheet import Sheet
from dicebook.render.dictionary.typesetting import (
    ACCENT,
    SANS_BOLD,
    SERIF,
    Run,
    Style,
    Typecase,
    together,
)

LONGEST = 60  # characters of a token or a range that a sentence will quote


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def pieces(text: str) -> list[str]:
    """Words and spaces. Leftward words stay together, and apart from the quotes around them."""
    kinds = "".join(each if each == " " else "R" if kind(each) == "R" else "x" for each in text)
    return [text[slice(*found.span())] for found in re.finditer(r"R(?:.{0,3}R)*|x+| ", kinds)]


class Prose:
    def __init__(self, case: Typecase, size: float) -> None:
        self.leading = 1.42 * size
        self.plain = Style(case, SERIF, size)
        self.strong = Style(case, SANS_BOLD, size)
        self.throws = Style(case, SANS_BOLD, size, ACCENT)

    def styled(self, value: object) -> Iterator[tuple[Style, str]]:
        match value:
            case Phrase():
                for part in value.parts:
                    yield from self.styled(part)
            case Faces():
                yield self.throws, notation(value)
            case Word():
                shown = label(str(value))
                yield self.strong, shown if any(map(str.isalnum, shown)) else f"“{shown}”"
            case Strong():
                yield self.strong, str(value.value)
            case _:
                yield from ((self.plain, piece) for piece in pieces(str(value)))

    def words(self, value: object, width: float) -> Iterator[list[Run]]:
        """The runs between one space and the next, unless they are too many for a line."""
        word: list[Run] = []
        for style, text in self.styled(value):
            run = style.within(shortened(text), width)
            if word and (text == " " or sum(each.width for each in word) + run.width > width):
                yield word
                word = []
            word += [run] if text != " " else []
        yield word

    def lines(self, value: object, width: float) -> list[Run]:
        lines: list[Run] = []
        space = self.plain(" ")
        for runs in self.words(value, width):
            if lines and lines[-1].width + space.width + together(runs).width <= width:
                lines[-1] = together([lines[-1], space, *runs])
            else:
                lines.append(together(runs))
        return lines

    def draw(self, sheet: Sheet, x: float, y: float, width: float, value: object) -> float:
        """A paragraph whose top is at y. Returns its bottom."""
        lines = self.lines(value, width)
        sheet.lines(x, y + self.plain.size, self.leading, (line.operators for line in lines))
        return y + len(lines) * self.leading
