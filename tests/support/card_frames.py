"""Whether a board's cards and words are all in their places, whatever made its PDF."""

import ctypes
from itertools import combinations
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

INK = (29, 36, 51)
INWARD = (1, 1, -1, -1)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other, slack=0.3):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > slack and min(self.top, other.top) - max(self.bottom, other.bottom) > slack

    def holds(self, other):
        across = self.left < other.left and other.right < self.right
        return across and self.bottom - 1 < other.bottom and other.top < self.top + 1


def ink_on(page):
    text = page.get_textpage()
    for n in range(text.count_chars()):
        if letter := chr(raw.FPDFText_GetUnicode(text, n)).strip():
            yield letter, Box(*text.get_charbox(n))


def frames_on(page):
    """Each card's dark, rounded outline."""

    def inked(path, colour_of):
        parts = [ctypes.c_uint() for _ in range(4)]
        colour_of(path, *parts)
        return tuple(part.value for part in parts[:3]) == INK

    found = []
    for path in page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH]):
        box, filled, stroked = Box(*path.get_bounds()), ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        colour_of = raw.FPDFPageObj_GetFillColor if filled else raw.FPDFPageObj_GetStrokeColor
        large = box.right - box.left > 55 and box.top - box.bottom > 30
        if large and raw.FPDFPath_CountSegments(path) > 12 and inked(path, colour_of):
            # A stroke's bounds allow twice the room that it takes.
            width = ctypes.c_float()
            raw.FPDFPageObj_GetStrokeWidth(path, width)
            spare = 0 if filled else width.value * path.get_matrix().a / 2
            found.append(Box(*(edge + spare * n for edge, n in zip(box, INWARD, strict=True))))
    return found


def faults_in(pdf, board):
    """Sheets or cards that are missing, and anything that is cut off or runs into a card."""
    with pypdfium2.PdfDocument(pdf) as document:
        if len(document) != len(board.sheets):
            return [f"{len(document)} pages for {len(board.sheets)} sheets"]
        found = []
        for page, sheet in zip(document, board.sheets, strict=True):
            frames, letters = frames_on(page), list(ink_on(page))
            dealt = sum(len(column.cards) for column in sheet.cards.columns)
            if len(frames) != dealt:
                found.append(f"{len(frames)} frames for {dealt} cards")
            found += ["cards overlap" for a, b in combinations(frames, 2) if a.meets(b)]
            paper = Box(32, 33, page.get_width() - 32, page.get_height() - 33)
            found += ["a card is cut off" for each in frames if not paper.holds(each)]
            footer = 34 + 1.2 * board.format.size
            found += ["a card is in the footer" for each in frames if each.bottom < footer]
            for text, box in letters:
                if not paper.holds(box):
                    found.append(f"{text} is cut off")
                if any(each.meets(box) and not each.holds(box) for each in frames):
                    found.append(f"{text} crosses a frame")
        return found
