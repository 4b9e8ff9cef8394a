"""Every printable of the default book, checked for the faults that a program can see."""

import re

import pypdfium2
import pytest

from dicebook.build.outputs import Typeset
from dicebook.render.pdf import weasy
from dicebook.render.pdf.source import Source
from support import layout
from support.books import edition, production
from support.pdfs import pages_of
from support.texts import STORY

KINDS = ["site/print/book", "site/print/boards", "site/print/worksheets", "site/print/handouts"]
KINDS += ["teacher/guide", "teacher/keys", "teacher/slides"]


def laid_out(made, kind):
    work = production(made)
    for path, output in list(work.outputs.items()):
        if path.startswith(kind) and isinstance(output, Typeset):
            with made.sources.in_use():
                page = output.write(path)
            work.outputs |= page.needs
            files = {**made.theme.assets, **{name: work.one(name) for name in page.needs}}
            with weasy.strictly():
                yield path.removesuffix(".pdf"), weasy.lay_out(Source(page.html, page.place, files))


def check(made, kind):
    found = []
    for path, document in laid_out(made, kind):
        bound = kind in ("site/print/book", "teacher/guide")
        for number, page in enumerate(document.pages, 1):
            faults = layout.faults(page, margin=3 if "slides" in kind else 12)
            if "slides" in kind:
                faults += ["spills over"] * (not layout.has(page, "h1", "h2"))
            elif heading := layout.stranded_heading(page):
                faults.append(f"stranded heading {heading!r}")
            if bound and 2 < number < len(document.pages) and layout.filled(page) < 0.5:
                faults.append("half empty")
            found += [f"{path}, page {number}: {fault}" for fault in faults]
        if (
            "worksheets" in kind
            and len(document.pages) > 2
            and not made.sources.setup.settings.large_print
        ):
            found.append(f"{path} takes more than one leaf")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_book(kind):
    check(edition(), kind)


@pytest.mark.parametrize("kind", KINDS)
def test_another_text_on_letter_paper(kind):
    check(edition(STORY, paper="letter"), kind)


@pytest.mark.parametrize("level", ["support", "stretch"])
def test_the_other_levels(level):
    check(edition(level=level), "site/print/worksheets")


@pytest.mark.parametrize("kind", ["site/print/worksheets", "site/print/handouts"])
def test_large_print(kind):
    check(edition(large_print=True, dice="d20"), kind)


@pytest.mark.parametrize("kind", ["site/print/book", "site/print/worksheets", "teacher/keys"])
def test_pdfs_are_tagged_with_a_language_and_alternative_text(kind):
    ((_, document),) = laid_out(edition(lessons=[8]), kind + "/08" * ("book" not in kind))
    data = document.write_pdf(pdf_tags=True, uncompressed_pdf=True)
    assert b"/StructTreeRoot" in data and b"/Lang (en-GB)" in data and b"/H1" in data
    assert b"/Alt" in data


@pytest.mark.parametrize("kind", KINDS)
def test_the_default_book_needs_no_font_but_its_own(kind):
    for path, document in laid_out(edition(), kind):
        names = re.findall(rb"/BaseFont /\w+\+([\w-]+)", document.write_pdf(uncompressed_pdf=True))
        assert {name[:5] for name in names} == {b"Book-"}, path


def test_the_contents_and_bookmarks_give_true_page_numbers():
    ((_, document),) = laid_out(edition(lessons=[1, 2]), "site/print/book")
    data = document.write_pdf()
    pages = pages_of(data)
    with pypdfium2.PdfDocument(data) as opened:
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in opened.get_toc()}
    place = marks["2 Equal chance"]
    assert "What is the simplest machine" in pages[place]
    assert f"Equal chance {place + 1} " in " ".join(pages[1].replace(".", " ").split())
    assert "2 Equal chance" in pages[place + 1]
