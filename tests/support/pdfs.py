"""Reading PDFs back, with a library that had no part in laying them out."""

from math import hypot
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw


class Glyph(NamedTuple):
    text: str
    left: float
    bottom: float
    right: float
    top: float
    size: float


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def sizes_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [tuple(map(round, page.get_size())) for page in document]


def size_of(text, place):
    """In points. One engine states the size, and the other scales a font of size 1."""
    matrix = pypdfium2.raw.FS_MATRIX()
    pypdfium2.raw.FPDFText_GetMatrix(text, place, matrix)
    return pypdfium2.raw.FPDFText_GetFontSize(text, place) * hypot(matrix.c, matrix.d)


def glyphs_of(pdf):
    """For each page, every visible character with its box in points."""
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            found = (
                Glyph(
                    chr(pypdfium2.raw.FPDFText_GetUnicode(text, n)),
                    *text.get_charbox(n),
                    size_of(text, n),
                )
                for n in range(text.count_chars())
            )
            yield [glyph for glyph in found if glyph.text.strip()]
