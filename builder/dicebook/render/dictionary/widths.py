"""How wide the engine will set some text, in ems."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import uharfbuzz  # type: ignore[import-untyped]

from dicebook.model.spelling import is_mark
from dicebook.render.fonts import BOLD, Font, fallback_fonts, open_font, ranked

SPARE = 1.03  # for a borrowed font, of which the engine may find another version


class Ruler:
    """For one face. Its own letters are unkerned, as in site/dictionary.css, so they add up."""

    def __init__(self, fonts: Sequence[Font]) -> None:
        self.own = fonts[0]
        self.font_with = cache(lambda letter: next((f for f in fonts if f.has(letter)), self.own))
        self.advances: dict[str, float] = {}
        self.shaped = cache(self._shaped)

    def width(self, text: str) -> float:
        try:
            return sum(map(self.advances.__getitem__, text))
        except KeyError:
            if not self.own.has(text):
                return SPARE * self.shaped(text)
            self.advances |= {letter: self.shaped(letter) for letter in text}
            return self.width(text)

    def _shaped(self, text: str) -> float:
        width = 0.0
        for font, letters in groupby(text, self.font_with):
            buffer = uharfbuzz.Buffer()
            buffer.add_str("".join(letters))
            buffer.guess_segment_properties()
            uharfbuzz.shape(font.shaper, buffer, {"kern": False})
            width += sum(each.x_advance for each in buffer.glyph_positions) / font.shaper.face.upem
        return width

    def cut(self, text: str, room: float) -> list[str]:
        """Pieces that fit, ending at a space or a dash where there is one."""
        pieces, used = [""], 0.0
        for word in re.findall(r"[^ –]+[ –]*|[ –]+", text):
            for part in [word] if self.width(word.rstrip()) <= room else word:
                if used and used + self.width(part.rstrip()) > room and not is_mark(part[0]):
                    pieces.append("")
                    used = 0
                pieces[-1] += part
                used += self.width(part)
        return [piece.strip(" ") for piece in pieces]

    def within(self, text: str, room: float) -> str:
        """The text on one line, cut short if need be."""
        return text if self.width(text) <= room else self.cut(text[:200], room - 1)[0] + "…"


class Typecase:
    """The book's display face, and the computer's fonts for any characters that it lacks."""

    def __init__(self, assets: Mapping[str, Path], characters: Iterable[str]) -> None:
        plain, bold, italic, marks = (
            open_font(assets[f"assets/fonts/{name}.ttf"])
            for name in (
                "FiraSans-Regular",
                "FiraSans-SemiBold",
                "FiraSans-Italic",
                "DicebookMarks",
            )
        )
        borrowed = fallback_fonts(characters, [plain, marks])
        self.own = plain, marks
        self.has = cache(self._has)
        self.families = [font.family for font in borrowed]
        self.plain = Ruler([plain, marks, *borrowed])
        self.italic = Ruler([italic, marks, *borrowed])
        self.bold = Ruler([bold, marks, *map(boldest, self.families), *borrowed])

    def _has(self, text: str) -> bool:
        """Whether the book's own fonts are enough."""
        return all(any(font.has(letter) for font in self.own) for letter in text)


def boldest(family: str) -> Font:
    found = ranked(family, BOLD)[0]
    font = open_font(found.path, found.index)
    font.shaper.set_variations({"wght": BOLD})
    return font
