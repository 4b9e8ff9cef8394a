"""Refusing a page that holds a character which no font can draw."""

from html import unescape
from pathlib import Path

from dicebook.render.fonts import check_drawable, open_font
from dicebook.render.pdf.source import BASE, Source, fetch

FONTS = (".ttf", ".otf")


def check_glyphs(source: Source) -> None:
    characters = set(unescape(source.html))
    for name in source.files:
        if name.startswith("pictures/") and name.lower().endswith(".svg"):
            characters |= set(
                unescape(fetch(source.files, BASE + name).body.decode(errors="ignore"))
            )
    paths = (path for path in source.files.values() if isinstance(path, Path))
    own = [open_font(path) for path in paths if path.suffix.lower() in FONTS]
    check_drawable((each for each in characters if not each.isascii()), own)
