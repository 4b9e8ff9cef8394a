"""Putting a PDF's drop caps back on the words that they begin."""

import re
from dataclasses import replace

from dicebook.render.pdf_text import Line

_CAP = re.compile(r"\W?[^\W\d_]['’]?")
_TALL = 1.7
# A and I are words too, so they join the letters after them only to make a word that is known.
_OPENERS = re.compile(
    "i[tnfs]|in(?:side|to|deed)|imagine|a[tsn]|a(?:ll|nd|re|fter|bout|bove|cross|gain|long|lone"
    "|lmost|lthough|lways|mong|nother|ny|round|utumn|way)"
)


def with_drop_caps_joined(page: list[Line]) -> list[Line]:
    """A drop cap may be drawn before its paragraph or after it, so its place on the page counts."""
    caps = [line for line in page if _CAP.fullmatch(line.text) and line.text.isupper()]
    changes: dict[Line, Line | None] = {}
    for cap in sorted(caps, key=lambda line: -line.height)[:20]:
        if beside := _beside(cap, page):
            first = max(beside, key=lambda line: line.baseline)
            # The lines beside the cap are shortened by it, and not by the end of a paragraph.
            changes |= {line: replace(line, left=cap.left) for line in beside}
            text = cap.text + (" " if _stands_alone(cap, first, page) else "") + first.text
            changes |= {first: replace(first, left=cap.left, text=text), cap: None}
    return [kept for line in page if (kept := changes.get(line, line))] if changes else page


def _beside(cap: Line, page: list[Line]) -> list[Line]:
    def top(line: Line) -> float:
        return (line.baseline + line.height - cap.baseline) / cap.height

    level = [
        line
        for line in page
        if cap.height > _TALL * line.height
        and cap.left - 1 < line.left < cap.right + 1.5 * line.height
        and 0 < top(line) < 1.1
    ]
    indented = [line for line in level if line.left > cap.right - 0.3 * line.height]
    # Some programs forget to indent the first line.
    return level if indented and max(map(top, indented)) < 0.5 else indented


def _stands_alone(cap: Line, first: Line, page: list[Line]) -> bool:
    if cap.text[-1] not in "AI" or first.text[0] in "'’":
        return False
    joined = (cap.text[-1] + re.split(r"\W", first.text)[0]).lower()
    known = (word for line in page for word in re.findall(r"\w+", line.text.lower()))
    return not _OPENERS.fullmatch(joined) and joined not in known
