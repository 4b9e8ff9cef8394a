"""Setting a page with PlutoPrint, whose wheels need nothing from the system."""

import io
from collections.abc import Collection
from urllib.parse import urljoin

import plutoprint
from lxml import etree

from dicebook.render.pdf.paged_css import Declaration, read_sheet
from dicebook.render.pdf.paging import Element, Paging, Places
from dicebook.render.pdf.source import Files, Source, faulty, fetch

MOST_PASSES = 16
NOTHING = '<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml"
METADATA = (
    (plutoprint.PDF_METADATA_TITLE, "string(head/title)"),
    (plutoprint.PDF_METADATA_AUTHOR, "string(head/meta[@name='author']/@content)"),
    (plutoprint.PDF_METADATA_CREATOR, "string(head/meta[@name='generator']/@content)"),
)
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
        book.load_html(html, user_style=css, base_url=url)
        return book


def check_picture(url: str, body: bytes) -> None:
    if url.endswith(".svg"):
        etree.fromstring(body, etree.XMLParser(resolve_entities=False, huge_tree=True))
    elif url.endswith(PICTURES):
        from PIL import Image

        Image.open(io.BytesIO(body)).load()


def typeset(source: Source) -> bytes:
    root = etree.fromstring(source.html, etree.HTMLParser(huge_tree=True))
    paging, places = Paging(root, declarations_of(root, source)), Places()
    for attempt in range(MOST_PASSES):
        # Left to itself, it shrinks every page if one thing is too wide. Here it shrinks them by
        # a hair, and only to shake loose a page number that keeps moving what it points to.
        pdf = set_once(source, paging, places, scale=1 - attempt // 4 / 500)
        last, places = places, paging.places(pages_of(pdf, paging.marks.values()), places)
        if places == last:
            return pdf
    raise faulty([f"The page numbers of {source.place} do not settle."])


def declarations_of(root: Element, source: Source) -> list[Declaration]:
    declarations = []
    for element in root.xpath("head/link[@rel='stylesheet'] | head/style"):
        if element.tag == "style":
            sheet = read_sheet(element.text or "")
            element.text = sheet.css
        else:
            url = urljoin(source.url, element.get("href"))
            try:
                sheet = read_sheet(fetch(source.files, url).body.decode("utf-8-sig", "replace"))
            except OSError as error:
                raise faulty([f"Failed to load {url}: {error}"]) from None
        declarations += sheet.declarations
    return declarations


def set_once(source: Source, paging: Paging, places: Places, scale: float) -> bytes:
    files, file = OwnFiles(source.files), io.BytesIO()
    css = f"@page{{-pluto-page-scale:{scale}}}" + "".join(paging.page_rules(places))
    blanks = ",".join(f":nth({places.pages[name] - 1})" for name in sorted(places.after_blank))
    book = first = files.book(paging.html(places), source.url, {":blank": blanks or ":blank"}, css)
    if paging.cover:
        name, html = paging.cover
        first = files.book(html, source.url, {name: ":first"}, css)
    with plutoprint.PDFCanvas.create_for_stream(file, book.get_page_size_at(0)) as canvas:
        for key, xpath in METADATA:
            if value := paging.root.xpath(xpath):
                canvas.set_metadata(key, value)
        canvas.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, "1970-01-01T00:00:00Z")
        canvas.scale(plutoprint.UNITS_PX, plutoprint.UNITS_PX)
        for index in range(book.get_page_count()):
            (book if index else first).render_page(canvas, index)
            canvas.show_page()
    if files.faults:
        raise faulty(files.faults)
    return file.getvalue()


def pages_of(pdf: bytes, names: Collection[str]) -> dict[str, int]:
    if not names:
        return {}
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        found = {n: pypdfium2.raw.FPDF_GetNamedDestByName(document, n.encode()) for n in names}
        return {
            name: pypdfium2.PdfDest(place, document).get_index() + 1
            for name, place in found.items()
            if place
        }
