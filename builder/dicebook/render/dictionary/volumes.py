"""Dividing a dictionary into volumes, and binding each as a PDF."""

import io
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pydyf  # type: ignore[import-untyped]

from dicebook.errors import DicebookError
from dicebook.kit.dictionary import Dictionary, Entry, Progress, label, tracked
from dicebook.kit.wording import plural
from dicebook.render.dictionary.embedding import add, add_deflated, deflated, utf16
from dicebook.render.dictionary.front import rules_page, title_page
from dicebook.render.dictionary.pages import FRONT_PAGES, Bookmark, Layout, paginate
from dicebook.render.dictionary.prose import shortened
from dicebook.render.dictionary.sheet import PAPERS
from dicebook.render.dictionary.typesetting import Typecase


class Volume(NamedTuple):
    pdf: bytes
    pages: int
    entries: int


def divide(entries: Sequence[Entry], count: int) -> list[Sequence[Entry]]:
    """Runs of whole entries, as nearly equal in lines as they can be."""
    if count > len(entries):
        raise DicebookError(
            f"This dictionary has only {plural(len(entries), 'entry', 'entries')}, and an entry "
            f"is never split between volumes. Ask for {plural(len(entries), 'volume')} at most."
        )
    lines = [0, *accumulate(len(entry.ranges) + 1.5 for entry in entries)]
    cuts = [0]
    for left in range(count, 1, -1):
        ideal = lines[cuts[-1]] + (lines[-1] - lines[cuts[-1]]) / left
        cut = bisect_left(lines, ideal)
        cut -= ideal - lines[cut - 1] < lines[cut] - ideal
        cuts.append(min(max(cut, cuts[-1] + 1), len(entries) - left + 1))
    return [entries[start:end] for start, end in pairwise([*cuts, len(entries)])]


def make_volumes(
    book: Dictionary,
    count: int,
    paper: str,
    fonts: Mapping[str, Path],
    maker: str,
    progress: Progress = lambda *_: None,
) -> list[Volume]:
    """`fonts` are the book's own, by the stems of their files' names."""
    parts = divide(book.entries, count)
    spans = [(part[0], part[-1]) for part in parts]
    case = Typecase(fonts, "".join(map(label, book.study.text.counts)) + book.study.title)
    layout = Layout(book, case, paper)
    entries = tracked(book.entries, len(book.entries), "Setting pages", progress)
    volumes = []
    for number, part in enumerate(parts, 1):
        body, bookmarks = paginate(layout, islice(entries, len(part) if number < count else None))
        front = title_page(layout, number, spans), rules_page(layout, spans, bookmarks)
        pages = [*(deflated(sheet.content) for sheet in front), *body]
        pdf = bind(layout, pages, [Bookmark("How to play", FRONT_PAGES), *bookmarks])
        title = f"A dice dictionary of {book.study.title}" + f", volume {number}" * (count > 1)
        pdf.info.update(Title=string(title), Creator=pydyf.String(maker))
        file = io.BytesIO()
        pdf.write(file, compress=True)
        volumes.append(Volume(file.getvalue(), len(pages), len(part)))
    return volumes


def string(text: str) -> str:
    return f"<feff{utf16(text)}>"


def bind(layout: Layout, pages: Sequence[bytes], bookmarks: Sequence[Bookmark]) -> Any:
    pdf = pydyf.PDF()
    fonts = {font.name: font.add_to(pdf) for font in layout.case.embedded.values() if font.glyphs}
    resources = add(pdf, pydyf.Dictionary({"Font": pydyf.Dictionary(fonts)}))
    for content in pages:
        page = {
            "Type": "/Page",
            "Parent": pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, *PAPERS[layout.paper]]),
            "Resources": resources,
            "Contents": add_deflated(pdf, content),
        }
        pdf.add_page(pydyf.Dictionary(page))
    preferences = {
        "DisplayDocTitle": "true",
        "Duplex": "/DuplexFlipLongEdge",
        "Direction": "/R2L" if layout.setter.leftward else "/L2R",
    }
    pdf.catalog.update(
        Outlines=add_outline(pdf, bookmarks),
        PageMode="/UseOutlines",
        ViewerPreferences=pydyf.Dictionary(preferences),
    )
    return pdf


def add_outline(pdf: Any, bookmarks: Sequence[Bookmark]) -> bytes:
    outline = pydyf.Dictionary({"Type": "/Outlines", "Count": len(bookmarks)})
    parent, pages, items = add(pdf, outline), pdf.page_references, []
    for title, page in bookmarks:
        place = pydyf.Array([pages[page - 1], "/Fit"])
        items.append(pydyf.Dictionary({"Title": string(shortened(title)), "Dest": place}))
        items[-1]["Parent"] = parent
        pdf.add_object(items[-1])
    for before, after in pairwise(items):
        before["Next"], after["Prev"] = after.reference, before.reference
    outline.update(First=items[0].reference, Last=items[-1].reference)
    return parent
