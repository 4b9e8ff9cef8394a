"""The studio, running Pyodide in a real browser."""

import io
import json
import shutil
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dicebook.build import studio_files
from dicebook.build.cache import Cache
from dicebook.errors import DicebookError
from support.books import POSIX, dicebook, number_of
from support.hosting import hosted
from support.pdfs import glyphs_of, pages_of, sizes_of
from support.texts import LYRICS, STORY

expect.set_options(timeout=90_000)

READ_CARDS = """cards => Object.fromEntries(cards.map(card => [
  card.querySelector('.head > :last-child').textContent.replace('★\u00a0', ''),
  [...card.querySelectorAll('.row')].map(row => [
    row.querySelector('.faces')?.ariaLabel ?? '',
    row.textContent.slice(row.firstChild.textContent.length).replace(/\\s+/g, ' ')])]))"""
# Printing opens a dialogue, so each frame notes the call instead.
NOTE_PRINTING = "window.print = () => { top.printed = document.documentElement.outerHTML; }"


@pytest.fixture(scope="module")
def out(built_once, require):
    require(shutil.which("npm"), "npm")
    lessons = f"--lessons={number_of('equal-chance')}-{number_of('follower-tables')}"
    return built_once("--no-pdf", "--studio", "--zip", lessons)


def as_cards(tables):
    def label(span):
        return " to ".join(dict.fromkeys("-".join(map(str, span[end])) for end in ("from", "to")))

    shown = {"<start>": "START", "<end>": "END"}
    return {
        shown.get(table["context"][0], table["context"][0]): [
            *([label(row), shown.get(row["token"], row["token"])] for row in table["rows"]),
            *([[label(table["again"]), "↻ roll again"]] if table["again"] else []),
        ]
        for table in tables
    }


def print_to_pdf(page, button, visit):
    page.evaluate("window.printed = null")
    page.get_by_role("button", name=button).click()
    html = page.wait_for_function("window.printed").json_value()
    paper = visit(page.url.replace("studio.html", "search.html"))
    paper.set_content(f"<!doctype html>{html}")
    paper.evaluate("document.fonts.ready")
    return paper.pdf(prefer_css_page_size=True)


def test_from_the_front_page_to_a_printed_board(out, visit, project):
    with hosted(out) as site:
        page = visit(site, viewport={"width": 360, "height": 740})
        page.context.add_init_script(NOTE_PRINTING)
        requests = []
        page.context.on("request", lambda request: requests.append(request))
        page.get_by_role("link", name="Make a board from your own text").click()
        page.get_by_label("Paste your text").fill(LYRICS)
        news, board = page.locator("#news"), page.frame_locator("#preview")
        expect(news).to_have_text("Your board is ready: 1 sheet.")

        for dice in ("d6", "d6,d20"):
            tables = json.loads(
                dicebook("tables", "-", "--format", "json", "--dice", dice, stdin=LYRICS).stdout
            )
            assert board.locator(".card").evaluate_all(READ_CARDS) == as_cards(tables["tables"])
            page.get_by_label("d20").check()
            expect(board.locator(".hint").first).to_be_visible()
        expect(page.locator("#findings")).to_contain_text(f"{tables['tokens']} tokens")

        page.get_by_label("d20").uncheck()
        page.get_by_label("Paper").select_option("letter")
        expect(board.locator("html")).to_have_class("letter")
        pdf = print_to_pdf(page, "Print the board", visit)
        assert sizes_of(pdf) == [(612, 792)]
        assert all(word in pages_of(pdf)[0] for word in LYRICS.split())
        assert all(
            33 < g.left < g.right < 579 and 33 < g.bottom < g.top < 759
            for g in next(glyphs_of(pdf))
        )
        assert "Working" not in " ".join(pages_of(print_to_pdf(page, "Print a worksheet", visit)))
        assert "Working" in " ".join(pages_of(print_to_pdf(page, "Print its key", visit)))

        page.get_by_role("button", name="Roll a sentence").click()
        expect(page.locator("#throws")).to_contain_text("START")
        assert set(page.locator("#sentence").inner_text().split()) <= set(LYRICS.split())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert Axe().run(page).generate_snapshot() == ""

        saved = "Le café est très bon, près de l’église. Le café est déjà prêt.".encode("cp1252")
        page.get_by_label("open a file").set_input_files(
            {"name": "café.txt", "mimeType": "text/plain", "buffer": saved}
        )
        expect(board.locator("body")).to_contain_text("déjà")
        page.get_by_label("Paste your text").fill("?!")
        expect(news).to_contain_text("only punctuation")
    assert all(
        each.method == "GET" and each.url.startswith(site) and "?" not in each.url
        for each in requests
    )


PASTE_AND_LISTEN = """prose => {
  const box = document.getElementById('prose');
  box.value = prose;
  box.dispatchEvent(new Event('input', { bubbles: true }));
  return ['news', 'note', 'sentence'].map(id => document.getElementById(id).textContent);
}"""


def test_it_says_what_is_on_the_board_and_never_that_an_old_one_is_ready(out, visit):
    with hosted(out) as site:
        page = visit(site + "studio.html")
        news, note = page.locator("#news"), page.locator("#note")
        board = page.frame_locator("#preview").locator("body")
        page.get_by_label("Paste your text").fill("No word comes twice.")
        expect(news).to_have_text("Your board is ready: 1 sheet.")
        expect(note).to_contain_text("all use “The Dragon Ate My Homework”")
        expect(board).to_contain_text("pudding")
        page.get_by_role("button", name="Roll a sentence").click()
        expect(page.locator("#sentence")).not_to_be_empty()

        assert page.evaluate(PASTE_AND_LISTEN, STORY) == ["Working out your board…", "", ""]
        expect(news).to_have_text("Your board is ready: 1 sheet.")
        assert "boat" in board.inner_text() and "of “Our text”" in note.inner_text()


def test_from_a_disk_it_says_that_it_needs_a_web_address(out, visit):
    assert "HTTP" in visit(out / "site/studio.html").locator("main").inner_text()


def test_the_studio_carries_licences_and_no_written_answer(out):
    notices = (out / "site/studio/NOTICES.txt").read_text("utf-8")
    assert "Mozilla Public License" in notices and "Pallets" in notices
    with zipfile.ZipFile(out / "site/studio/python.zip") as code:
        sheets = [
            code.read(name)
            for name in code.namelist()
            if name.endswith(".md") and "bundled" in name
        ]
    assert len(sheets) == 1 and not any(b"::: answer" in sheet for sheet in sheets)


def test_the_zip_is_the_site_and_has_no_keys(out):
    with zipfile.ZipFile(io.BytesIO((out / "site.zip").read_bytes())) as archive:
        names = set(archive.namelist())
    assert names == {
        p.relative_to(out / "site").as_posix() for p in (out / "site").rglob("*") if p.is_file()
    }


@POSIX
def test_a_pyodide_with_the_wrong_checksum_is_refused(tmp_path, monkeypatch):
    (npm := tmp_path / "npm").write_text("#!/bin/sh\necho forged > pyodide.tgz\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DicebookError, match="wrong checksum"):
        studio_files.pyodide(Cache(tmp_path / "cache"))
