"""The one place that calls WeasyPrint. What it would only log becomes an error here."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from dicebook.errors import DicebookError
from dicebook.render.fonts import no_font

# A name that never resolves: files come from the mapping given, not from a disk or a network.
BASE = "https://dicebook.invalid/"
PREVIEW_WIDTH = 420
STYLE_LINK = re.compile(r'<link rel="stylesheet" href="[./]*(assets/[^"]+)">')

INSTALL_PANGO = {
    "darwin": "brew install pango",
    "win32": "install MSYS2 from msys2.org, then run: pacman -S mingw-w64-x86_64-pango",
    "linux": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 "
    "(on Fedora: sudo dnf install pango)",
}


@cache
def weasyprint() -> Any:
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")  # or fonts are stamped with the time
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import weasyprint
    except OSError:
        command = INSTALL_PANGO.get(sys.platform, INSTALL_PANGO["linux"])
        raise DicebookError(
            f"Making PDFs needs the Pango library, which was not found. To get it: {command}\n"
            "Or do without: add --no-pdf (for a board, end the file's name in .html) and print "
            "the pages from a browser."
        ) from None
    return weasyprint


class Styles:
    """Fonts and style sheets, kept from one document to the next: they are slow to set up."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.fonts = weasyprint().text.fonts.FontConfiguration()
        self.sheet = cache(self._sheet)

    def _sheet(self, name: str) -> Any:
        fetch = fetcher(self.files)
        return weasyprint().CSS(url=BASE + name, url_fetcher=fetch, font_config=self.fonts)


@lru_cache(maxsize=1)
def styles_from(files: tuple[tuple[str, Path, int], ...]) -> Styles:
    """Each file comes with the time of its last change, so that an edit is noticed."""
    return Styles({name: path.read_bytes() for name, path, _ in files})


def fetcher(files: Mapping[str, Path | bytes]) -> Any:
    urls = weasyprint().urls

    def fetch(url: str, headers: object = None) -> Any:
        name = unquote(url.removeprefix(BASE))
        if name not in files:
            raise FileNotFoundError("it is not one of the project's own files")
        found = files[name]
        body = found.read_bytes() if isinstance(found, Path) else found
        if name.startswith("charts/"):  # on paper, a chart uses the page's own fonts
            body = re.sub(rb"@font-face\{[^}]*\}", b"", body)
        kind = {"css": "text/css", "svg": "image/svg+xml"}.get(name.rpartition(".")[2], "")
        return urls.URLFetcherResponse(url, body, {"Content-Type": kind})

    confined = urls.URLFetcher(allowed_protocols=())
    confined.fetch = fetch
    return confined


@contextmanager
def strictly() -> Iterator[None]:
    messages: list[str] = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: messages.append(record.getMessage())  # type: ignore[method-assign]
    logger = logging.getLogger("weasyprint")
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
    # Without harfbuzz-subset, fonts are cut down more slowly but just as well.
    faults = [message for message in messages if "HarfBuzz-Subset" not in message]
    if faults:
        styles_from.cache_clear()  # or a faulty style sheet would be reported only once
    if codes := re.findall(r"^\.notdef.*\(U\+([0-9A-F]+)\)$", "\n".join(messages), re.M):
        raise no_font(chr(int(code, 16)) for code in codes)
    if faults:
        raise DicebookError("The PDF would be faulty:\n" + "\n".join(dict.fromkeys(faults)))


def lay_out(html: str, place: str, files: Mapping[str, Path | bytes]) -> Any:
    """WeasyPrint's pages for HTML that lies at `place` among `files`."""
    assets = ((n, p, p.stat().st_mtime_ns) for n, p in files.items() if isinstance(p, Path))
    styles = styles_from(tuple(assets))
    try:
        sheets = [styles.sheet(name) for name in STYLE_LINK.findall(html)]
    except weasyprint().urls.URLFetchingError as error:
        raise DicebookError(f"{place} names a style sheet that cannot be loaded: {error}") from None
    source = weasyprint().HTML(
        string=STYLE_LINK.sub("", html), base_url=BASE + place, url_fetcher=fetcher(files)
    )
    return source.render(font_config=styles.fonts, stylesheets=sheets, pdf_tags=True)


def make_pdf(html: str, place: str, files: Mapping[str, Path | bytes]) -> bytes:
    with strictly():
        pdf: bytes = lay_out(html, place, files).write_pdf(pdf_tags=True)
    return pdf


def preview(pdf: bytes) -> bytes:
    """A small PNG of the first page."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        picture = page.render(scale=PREVIEW_WIDTH / page.get_width()).to_pil()
    file = io.BytesIO()
    picture.quantize(64, method=2).save(file, "PNG")
    return file.getvalue()


def page_count(pdf: bytes) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)
