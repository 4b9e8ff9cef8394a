"""Setting a page with PlutoPrint, whose wheels need nothing from the system."""

import io
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

import plutoprint
from lxml import etree

from dicebook.render.pdf.elements import Element, styles_of, tree_of, written
from dicebook.render.pdf.paged_css import read_sheet
from dicebook.render.pdf.paging import Heading, Paging, Places
from dicebook.render.pdf.source import Files, Source, Spot, faulty, fetch

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

MOST_PASSES = 16
OVERHANG = 0.02  # of a page's width, which is only ever padding or a space
ABOVE_HEADING = 40  # points over its baseline, where a bookmark leads
RULER, RULER_ENDS = 300, ("ruler-start", "ruler-end")  # its length, in points
PLAIN_DIGITS = "::marker{font-variant-numeric:normal}"  # so that they can be copied
# For pages that are only measured. What is hidden outright has no place in the PDF.
NO_INK = "*{color:transparent!important}svg *{display:none}img{object-position:99in 0}"
NOTHING = '<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml"
METADATA = (
    (plutoprint.PDF_METADATA_TITLE, "string(head/title)"),
    (plutoprint.PDF_METADATA_AUTHOR, "string(head/meta[@name='author']/@content)"),
    (plutoprint.PDF_METADATA_CREATOR, "string(head/meta[@name='generator']/@content)"),
)
FONTS = (".ttf", ".otf", ".woff", ".woff2")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


class OwnFiles(plutoprint.ResourceFetcher):
    """PlutoPrint carries on without what it cannot load, so the faults are kept for later."""

    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = files
        self.faults: list[str] = []
        self.renamed: dict[str, str] = {}  # page selectors that it does not know

    def fetch_url(self, url: str) -> plutoprint.ResourceData:
        try:
            body, media_type = fetch(self.files, url)
            check_picture(url.lower(), body)
        except (OSError, SyntaxError) as error:
            self.faults.append(f"Failed to load {url}: {error}")
            return plutoprint.ResourceData(*NOTHING)
        if url.lower().endswith(FONTS):
            return handed_over(body)
        if media_type != "text/css":
            return plutoprint.ResourceData(body, media_type)
        css = read_sheet(body.decode("utf-8-sig", "replace")).css
        for old, new in self.renamed.items():
            css = css.replace(f"@page {old}", f"@page {new}")
        return plutoprint.ResourceData(css, media_type, "utf-8")

    def book(self, html: str, url: str, renamed: dict[str, str], css: str) -> plutoprint.Book:
        self.renamed = renamed
        book = plutoprint.Book()
        book.custom_resource_fetcher = self
        book.load_html(html, user_style=PLAIN_DIGITS + css, base_url=url)
        return book


@lru_cache(maxsize=16)
def handed_over(font: bytes) -> plutoprint.ResourceData:
    """A copy that PlutoPrint owns. It frees fonts after Python ends, and would crash on ours."""
    address = f"data:font/ttf;base64,{b64encode(font).decode()}"
    return plutoprint.default_resource_fetcher.fetch_url(address)


def check_picture(url: str, body: bytes) -> None:
    if url.endswith(".svg"):
        etree.fromstring(body, etree.XMLParser(resolve_entities=False, huge_tree=True))
    elif url.endswith(PICTURES):
        from PIL import Image

        Image.open(io.BytesIO(body)).load()


def typeset(source: Source) -> bytes:
    root = tree_of(source.html)
    styles = styles_of(root, source)
    restyle(root)
    paging = Paging(root, styles)
    places = paging.likely_places()
    # What reaches into the margin is cut off, so a table that is too wide must shrink the pages.
    # Left to itself, PlutoPrint shrinks them for the least overhang. A ruler shows by how much.
    fitted: float | None = 1
    if root.xpath("body//table"):
        fitted = None
        add_ruler(paging.body)
    for attempt in range(MOST_PASSES):
        rough = bool(paging.references) and not attempt  # it is not yet known where they lead
        # Shrinking by a hair shakes loose a page number that keeps moving what it points to.
        pdf = set_once(source, paging, places, fitted and fitted - attempt // 4 / 500, rough)
        found = spots(pdf, paging.marks.values())
        last, places = places, paging.places({n: spot.page for n, spot in found.items()}, places)
        if not fitted:
            shrunk = scale_of(pdf)
            fitted = round(shrunk - 0.005, 2) if shrunk < 1 - OVERHANG else 1
            rough |= shrunk != 1
        if paging.reads_the_same(places, last) and not rough:
            return outlined(pdf, paging.outline, found)
    raise faulty([f"The page numbers of {source.place} do not settle."])


def photograph(source: Source, dots_per_point: float) -> "Bitmap":
    """The whole page as one picture, however tall it is."""
    from PIL import Image

    files = OwnFiles(source.files)
    book = files.book(source.html, source.url, {}, "")
    scale = dots_per_point * plutoprint.UNITS_PX
    size = ceil(book.get_document_width() * scale), ceil(book.get_document_height() * scale)
    with plutoprint.ImageCanvas(*size) as canvas:
        canvas.clear_surface(1, 1, 1)
        canvas.scale(scale, scale)
        book.render_document(canvas)
        dots, stride = bytes(canvas.get_data()), canvas.get_stride()
    if files.faults:
        raise faulty(files.faults)
    return Image.frombytes("RGB", size, dots, "raw", "BGRX", stride)


def measure(source: Source, names: Collection[str]) -> dict[str, Spot]:
    restyle(root := tree_of(source.html))
    for link in root.iter("a"):
        link.set("data-page", "000")
    css = NO_INK + "@page{-pluto-page-scale:1}"
    book = OwnFiles(source.files).book(written(root), source.url, {}, css)
    return spots(drawn(pages_of(book)), names)


def restyle(root: Element) -> None:
    """Write the page's own styles as PlutoPrint is to read them."""
    for style in root.iterfind("head/style"):
        style.text = read_sheet(style.text or "").css
    for each in root.iter("msqrt"):  # it gives MathML no ::before
        each.insert(0, sign := etree.Element("mo", {"class": "root-sign"}))
        sign.text = "√"


def add_ruler(body: Element) -> None:
    links = etree.SubElement(body, "div", hidden="")
    for name, left in zip(RULER_ENDS, (0, RULER), strict=True):
        style = f"position:fixed;top:0;left:{left}pt;width:1px;height:1px"
        etree.SubElement(body, "div", id=name, style=style)
        etree.SubElement(links, "a", href=f"#{name}")


def scale_of(pdf: bytes) -> float:
    start, end = spots(pdf, RULER_ENDS).values()
    return round((end.across - start.across) / RULER, 5)


def pages_of(book: plutoprint.Book) -> list[tuple[plutoprint.Book, int]]:
    return [(book, index) for index in range(book.get_page_count())]


def set_once(
    source: Source, paging: Paging, places: Places, scale: float | None, rough: bool
) -> bytes:
    files = OwnFiles(source.files)
    css = f"@page{{-pluto-page-scale:{scale or 'auto'}}}" + "".join(paging.page_rules(places))
    css += NO_INK if rough else ""
    blanks = ",".join(f":nth({places.pages[name] - 1})" for name in sorted(places.after_blank))
    book = files.book(paging.html(places), source.url, {":blank": blanks or ":blank"}, css)
    pages = pages_of(book)
    if paging.cover:
        name, html = paging.cover
        pages[0] = files.book(html, source.url, {name: ":first"}, "@page{-pluto-page-scale:1}"), 0
    pdf = drawn(pages, [(key, paging.root.xpath(xpath)) for key, xpath in METADATA])
    if files.faults:
        raise faulty(files.faults)
    return pdf


def drawn(
    pages: Sequence[tuple[plutoprint.Book, int]],
    metadata: Sequence[tuple[plutoprint.PDFMetadata, str]] = (),
) -> bytes:
    file = io.BytesIO()
    with plutoprint.PDFCanvas.create_for_stream(file, pages[0][0].get_page_size_at(0)) as canvas:
        for key, value in metadata:
            if value:
                canvas.set_metadata(key, value)
        canvas.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "1970-01-01T00:00:00Z")
        canvas.scale(plutoprint.UNITS_PX, plutoprint.UNITS_PX)
        for book, index in pages:
            book.render_page(canvas, index)
            canvas.show_page()
    return file.getvalue()


def spots(pdf: bytes, names: Collection[str]) -> dict[str, Spot]:
    """Where the elements with these ids are, if the page links to them."""
    if not names:
        return {}
    import pypdfium2

    found = {}
    with pypdfium2.PdfDocument(pdf) as document:
        for name in names:
            if place := pypdfium2.raw.FPDF_GetNamedDestByName(document, name.encode()):
                destination = pypdfium2.PdfDest(place, document)
                found[name] = Spot(destination.get_index() + 1, *destination.get_view()[1][:2])
    return found


def outlined(pdf: bytes, headings: Mapping[str, Heading], found: Mapping[str, Spot]) -> bytes:
    if not headings:
        return pdf
    from pypdf import PdfWriter
    from pypdf.generic import Fit, IndirectObject

    book, file = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    above: list[tuple[int, IndirectObject]] = []
    for name, (level, label) in headings.items():
        if spot := found.get(name):  # a cover is set apart, and has none
            above = [each for each in above if each[0] < level]
            parent, fit = above[-1][1] if above else None, Fit.xyz(top=spot.up + ABOVE_HEADING)
            item = book.add_outline_item(
                title=label, page_number=spot.page - 1, parent=parent, fit=fit
            )
            above.append((level, item))
    book.write(file)
    return file.getvalue()
