"""Setting a page with PlutoPrint, whose wheels need nothing from the system."""

import io

import plutoprint

from dicebook.render.pdf.source import Files, Source, faulty, fetch

EPOCH = "1970-01-01T00:00:00Z"


class OwnFiles(plutoprint.ResourceFetcher):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self.files = files
        self.faults: list[str] = []

    def fetch_url(self, url: str) -> plutoprint.ResourceData:
        try:
            return plutoprint.ResourceData(*fetch(self.files, url))
        except OSError as error:  # PlutoPrint would print it and carry on
            self.faults.append(f"Failed to load {url}: {error}")
            return plutoprint.ResourceData(b"")


def typeset(source: Source) -> bytes:
    book, fetcher, file = plutoprint.Book(), OwnFiles(source.files), io.BytesIO()
    book.custom_resource_fetcher = fetcher
    book.load_html(source.html, base_url=source.url)
    book.set_metadata(plutoprint.PDF_METADATA_CREATION_DATE, EPOCH)
    book.write_to_pdf_stream(file)
    if fetcher.faults:
        raise faulty(fetcher.faults)
    return file.getvalue()
