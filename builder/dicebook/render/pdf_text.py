"""The lines of a PDF's text layer, and where each sits on its page."""

import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from dicebook.errors import DicebookError
from dicebook.kit.language import _

# PDFium joins a hyphenated line to the next, and puts one of these in place of the hyphen.
_LINE = re.compile("([^\\s\x02\ufffe][^\r\n\x02\ufffe]*)([\x02\ufffe]?)")
_THREE_SINGLES = re.compile(r"(?<!\S)(?:\S [^\W\d] \S|[^\W\d] \S \S)(?!\w)")
_SPACED_OUT = re.compile(r"(?<!\S)(?:\S{1,2} +){2,}\S{1,2}(?!\S)")
# How much wider than the gap between letters that between words is, as a share of their height.
_WORD_GAP = 0.13


@dataclass(frozen=True, slots=True)
class Line:
    """Lengths are in points, and the baseline is measured up from the foot of the page."""

    text: str
    left: float
    right: float
    baseline: float
    height: float


def pages(data: bytes, name: str, sample: int | None = None) -> Iterator[tuple[list[Line], int]]:
    """Each page's lines, and how many pages it stands for if only a sample is read."""
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as pdf:
            step = max(1, len(pdf) // sample) if sample else 1
            for number in range(step - 1, len(pdf), step):
                with closing(pdf[number]) as page:
                    yield list(_lines(page.get_textpage())), step
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise DicebookError(
                _(
                    "{file} is locked with a password. Open it and save a copy without one.",
                    file=name,
                )
            ) from error
        raise DicebookError(
            _("{file} is damaged or is not a PDF. Download or export it again.", file=name)
        ) from error


def _lines(layer: Any) -> Iterator[Line]:
    from pypdfium2 import raw

    text = layer.get_text_range(errors="replace")
    position = units = 0  # PDFium counts in UTF-16 units.
    x, y = c_double(), c_double()
    for found in _LINE.finditer(text):
        words = found[1].rstrip()
        units += _utf16_length(text[position : found.start()])
        position = found.start()
        first, last = _index(layer, units), _index(layer, units + _utf16_length(words) - 1)
        words = _closed_up(words, layer, units)
        left, bottom, right, top = zip(
            layer.get_charbox(first, loose=True), layer.get_charbox(last, loose=True), strict=True
        )
        raw.FPDFText_GetCharOrigin(layer, last, x, y)
        height = min(top[0] - bottom[0], top[1] - bottom[1])
        yield Line(words + ("-" if found[2] else ""), min(left), max(right), y.value, height)


def _closed_up(words: str, layer: Any, start: int) -> str:
    """PDFium puts a space of its own between letters that are set wide. Words are wider apart."""
    from pypdfium2 import raw

    if not _THREE_SINGLES.search(words) or _utf16_length(words) != len(words):
        return words
    places = [place for place, letter in enumerate(words) if letter != " "]
    boxes = [layer.get_charbox(_index(layer, start + place), loose=True) for place in places]
    size = max(top - bottom for _left, bottom, _right, top in boxes) or 1
    gaps = {
        place: max(right[0] - left[2], left[0] - right[2]) / size
        for place, (left, right) in zip(places[1:], pairwise(boxes), strict=True)
    }
    unwanted = set()
    for run in _SPACED_OUT.finditer(words):
        inner = [place for place in range(run.start() + 1, run.end()) if place in gaps]
        usual = sorted(gaps[place] for place in inner)[len(inner) // 3]
        wide = {
            place
            for place in range(run.start(), run.end() + 2)
            if gaps.get(place, 0) > usual + _WORD_GAP
        }
        # Evenly spaced letters, as in "a b a c", are words unless they make a whole heading.
        if 0.05 < usual < 1.5 and (wide or (run[0] == words and words[0].isupper())):
            unwanted |= {place - 1 for place in inner if place not in wide}
    return "".join(
        letter
        for place, letter in enumerate(words)
        if place not in unwanted
        or not raw.FPDFText_IsGenerated(layer, _index(layer, start + place))
    )


def _index(layer: Any, units: int) -> int:
    from pypdfium2 import raw

    index = raw.FPDFText_GetCharIndexFromTextIndex(layer, units)
    return int(min(max(0, index), layer.count_chars() - 1))


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
