"""Prose from a PDF, which records only where lines are printed and not how they join up."""

import re
from collections import Counter
from itertools import chain, pairwise
from statistics import median

from dicebook.build.reading.drop_caps import with_drop_caps_joined
from dicebook.build.reading.limits import check_text_size
from dicebook.errors import DicebookError
from dicebook.kit.language import _
from dicebook.model.text import CLOSING_MARKS
from dicebook.render import pdf_text
from dicebook.render.pdf_text import Line

Page = list[Line]

_SAMPLE_PAGES = 25
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?i:page|p\.|seite|página) ?)?"
    r"(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d+)?[-–—\]) ]*"
)
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,40})([-\N{HYPHEN}])\n([^\W\d_]{1,40})")
_COMPOUND_START = re.compile("well|self|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty")


def pdf_prose(data: bytes, name: str) -> tuple[str, list[str]]:
    """The prose, and notes on how it was read."""
    pages = list(map(with_drop_caps_joined, _read_pages(data, name)))
    if not any(pages):
        raise DicebookError(
            _(
                "{file} has no text layer: it is blank, or a scan or picture of the words. Run "
                "it through text recognition (OCR), or type its words into a .txt file.",
                file=name,
            )
        )
    notes = ["Read from the PDF's text layer, without page numbers or running heads."]
    if blank := pages.count([]):
        notes.append(f"No text was found on {blank} of its {len(pages)} pages.")
    pages = [page for page in _without_margins([page for page in pages if page]) if page]
    prose = _mend_hyphens(_join_lines(pages))
    if re.search("[\u05d0-\u06ff]", prose):
        notes.append("A PDF can jumble right-to-left text. A Word or text file is safer.")
    return prose, notes


def _read_pages(data: bytes, name: str) -> list[Page]:
    # Reading right up to the limit is slow, so a sample turns away what is clearly over it.
    sample = list(pdf_text.pages(data, name, _SAMPLE_PAGES))
    check_text_size(0.9 * sum(_size(page) * weight for page, weight in sample), name)
    if all(weight == 1 for _page, weight in sample):
        return [page for page, _weight in sample]
    pages, size = [], 0
    for page, _weight in pdf_text.pages(data, name):
        pages.append(page)
        size += _size(page)
        check_text_size(size, name)
    return pages


def _size(page: Page) -> int:
    return sum(len(line.text.encode()) + 1 for line in page)


def _without_margins(pages: list[Page]) -> list[Page]:
    """Drops page numbers, and small lines that recur at the top or foot of pages."""

    def wording(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    body_height = median(line.height for line in chain(*pages))
    outliers = [_outliers(page) for page in pages]
    everywhere = Counter(map(wording, chain(*pages)))
    at_edges = Counter(map(wording, chain(*outliers)))

    def in_margin(line: Line) -> bool:
        repeats = at_edges[wording(line)]
        running = repeats >= max(2, min(4, len(pages) / 2)) and line.text[-1] not in CLOSING_MARKS
        refrain = everywhere[wording(line)] > 1.5 * repeats + 1
        heading = line.height > 1.1 * body_height
        return not heading and bool(_PAGE_NUMBER.fullmatch(line.text) or (running and not refrain))

    margins = [set(filter(in_margin, lines)) for lines in outliers]
    return [
        [line for line in page if line not in margin]
        for page, margin in zip(pages, margins, strict=True)
    ]


def _outliers(page: Page) -> Page:
    """The top and bottom rows, if they stand clear of the rest or are only a number."""
    found = []
    for edge in (max(line.baseline for line in page), min(line.baseline for line in page)):
        distances = [abs(line.baseline - edge) for line in page]
        clearance = min((distance for distance in distances if distance > 2), default=1000)
        found += [
            line
            for line, distance in zip(page, distances, strict=True)
            if distance <= 2 and (clearance > 1.5 * line.height or line.text.isdigit())
        ]
    return list(dict.fromkeys(found))


def _join_lines(pages: list[Page]) -> str:
    """Puts a blank line wherever the layout shows a new paragraph."""
    lines = list(chain(*pages))
    if not lines:
        return ""
    drops = sorted(
        (above.baseline - line.baseline) / line.height
        for page in pages
        for above, line in pairwise(page)
        if above.baseline - line.baseline > 0.7 * line.height > 0
    )
    spacing = drops[len(drops) // 10] if drops else 1
    widths = sorted(line.right - line.left for line in lines)
    measure = widths[len(widths) * 9 // 10]

    # A short line ends a paragraph of prose, but says nothing in verse.
    runs_on = sum(line.text[0].islower() for line in lines)
    flowing = runs_on > len(lines) / 2 and median(widths) > 0.8 * measure

    def starts_paragraph(above: Line, line: Line) -> bool:
        letter = (line.right - line.left) / len(line.text)
        next_word = letter * (len(line.text.split()[0]) + 4)
        stopped_short = above.right - above.left + next_word < measure
        drop = above.baseline - line.baseline
        if not 0.8 * above.height <= line.height <= 1.25 * above.height and stopped_short:
            return True
        if flowing and stopped_short and not line.text[0].islower():
            return True
        if drop > 1.2 * spacing * line.height:
            return True
        # Where every paragraph is one line long, the usual spacing is a paragraph break.
        return stopped_short and spacing > 1.6 and abs(drop) > line.height

    parts = [lines[0].text]
    for above, line in pairwise(lines):
        parts += ["\n\n" if starts_paragraph(above, line) else "\n", line.text]
    return "".join(parts) + "\n"


def _mend_hyphens(prose: str) -> str:
    """Rejoins won-derful but keeps well-fed, going by how the rest of the text spells them."""
    words = set(re.findall(r"\w+(?:-\w+)?", _BROKEN_WORD.sub(" ", prose).lower()))
    breaks = [(head.lower(), tail.lower()) for head, _dash, tail in _BROKEN_WORD.findall(prose)]
    split_words = sum(head + tail in words for head, tail in breaks)
    # Many programs break a line only at a hyphen that was there already.
    splits_words = split_words >= sum(f"{head}-{tail}" in words for head, tail in breaks)

    # Others add a hyphen of their own kind, which is then seen only at the ends of lines.
    marks_splits = prose.count("\N{HYPHEN}") == prose.count("\N{HYPHEN}\n") > 0

    def mend(found: re.Match[str]) -> str:
        if marks_splits:
            return found[1] + ("-" if found[2] == "-" else "") + found[3]
        head, tail = found[1].lower(), found[3].lower()
        compound = head + tail not in words and (
            f"{head}-{tail}" in words
            or not splits_words
            or _COMPOUND_START.fullmatch(head)
            or found[3].istitle()
            or prose[found.start() - 1 : found.start()] == "-"
            or prose.startswith("-", found.end())
            or (head in words and tail in words and min(len(head), len(tail)) > 2)
        )
        return found[1] + ("-" if compound else "") + found[3]

    return _BROKEN_WORD.sub(mend, prose)
