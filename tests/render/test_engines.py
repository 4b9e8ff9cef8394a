"""What both engines promise, and which of them a command uses."""

import os
import subprocess
import sys

import pypdfium2
import pytest

from dicebook.errors import DicebookError
from dicebook.render.fonts import system_font
from dicebook.render.pdf import make_pdf
from support import layout
from support.books import ROOT, environment, in_a_process
from support.pdfs import glyphs_of, pages_of
from support.printing import EACH_ENGINE, NO_PANGO
from support.projects import write

FONT = {"assets/a.ttf": ROOT / "site/fonts/FiraSans-Regular.ttf"}
FACE = "@font-face { font-family: a; src: url(assets/a.ttf) } body { font-family: a }"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90">{}</svg>'
LOADERS = {
    "picture": '<img alt="a" src="{}">',
    "background": '<p style="background: url({})">a',
    "import": '<style>@import "{}";</style>a',
    "link": '<link rel="stylesheet" href="{}">a',
    "font": "<style>@font-face {{ font-family: b; src: url({}) }}</style><p style='font: 9pt b'>a",
    "drawing": SVG.format('<image width="9" height="9" href="{}"/>'),
    "inside a picture": '<img alt="a" src="pictures/outer.svg">',
}


def pdf_of(body, engine, css="", files=()):
    html = f'<!doctype html><html lang="en"><style>{FACE} {css}</style><body>{body}'
    return make_pdf(html, "a.html", FONT | dict(files), engine)


@EACH_ENGINE
@pytest.mark.parametrize("way", LOADERS)
def test_nothing_is_loaded_but_the_files_given(engine, way, project):
    write(project, {"outside.svg": SVG.format("")})
    for address in ((project / "outside.svg").as_uri(), "../outside.svg", "missing.svg"):
        outer = SVG.format(f'<image width="9" height="9" href="{address}"/>').encode()
        with pytest.raises(
            DicebookError, match=r"not one of the project's own files|Font-face 'b'"
        ):
            pdf_of(LOADERS[way].format(address), engine, files={"pictures/outer.svg": outer})


@EACH_ENGINE
@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_damaged_picture_is_an_error(engine, name):
    with pytest.raises(DicebookError, match=name):
        pdf_of(f'<img alt="a" src="{name}">', engine, files={name: b"not a picture"})


@EACH_ENGINE
def test_a_line_is_filled_even_if_its_last_space_will_not_fit(engine):
    widths = range(120, 170)
    body = "".join(f'<p style="width: {n}px">one two three four <i>five</i>' for n in widths)
    with pypdfium2.PdfDocument(pdf_of(body, engine)) as document:
        text = " ".join(page.get_textpage().get_text_range() for page in document)
    assert text.count("one two three") == len(widths)


@EACH_ENGINE
def test_a_character_with_no_font_is_refused(engine):
    if system_font("\U00010597"):
        pytest.skip("this machine has a font for it")
    with pytest.raises(DicebookError, match="Install the font Noto Sans Vithkuqi"):
        pdf_of("a &#x10597;", engine)


@EACH_ENGINE
def test_a_pdf_carries_its_title_and_author(engine):
    head = '<html lang="fr"><title>Dés &amp; mots</title><meta name="author" content="Zoë">'
    pdf = make_pdf(head + "<p>a", "a.html", FONT, engine)
    found = pypdfium2.PdfDocument(pdf).get_metadata_dict()
    assert (found["Title"], found["Author"]) == ("Dés & mots", "Zoë")


@EACH_ENGINE
def test_a_word_is_split_only_if_no_line_can_hold_it(engine):
    css = "p { width: 30mm; overflow-wrap: anywhere }"
    (page,) = pages_of(pdf_of("<p>" + "<b>on</b> the marmalade " * 9 + "z" * 40, engine, css))
    assert page.count("marmalade") == 9 and page.count("z") == 40 and "z" * 40 not in page


def themed_pdf(body, engine, *sheets, look=""):
    files = {f"assets/{name}": ROOT / "site" / name for name in (*sheets, "dotted.svg")}
    css = FACE + "html { --sans: a; --serif: a; --accent: red; --rule: red }"
    links = "".join(f'<link rel="stylesheet" href="assets/{name}">' for name in sheets)
    html = f'<!doctype html><html lang="en" class="{look}">{links}<style>{css}</style><body>{body}'
    return make_pdf(html, "a.html", FONT | files, engine)


def themed(*arguments, look=""):
    return pages_of(themed_pdf(*arguments, look=look))


@EACH_ENGINE
@pytest.mark.parametrize("kind", ["sentence", "word"])
def test_a_quoted_word_moves_whole_to_the_next_line(engine, kind):
    line = f'on the mat <span class="{kind}">Today</span>'
    wrapping = "overflow-wrap:break-word;" if kind == "word" else ""  # as in a board's example
    body = "".join(f'<p style="{wrapping}width:{n}px">{line}</p>' for n in range(80, 140, 6))
    assert " ".join(themed(body, engine, "cards.css", "content.css")).count("Today") == 10


@EACH_ENGINE
def test_a_worksheet_that_just_fills_its_page_gets_no_blank_one(engine):
    def pages(used):
        body = f'<div style="height:{used}pt">a</div><div class="exercise"><p>end</p></div>'
        sheet = f'<style>@page {{ size: a4 }}</style><article class="copy">{body}</article>'
        return themed(sheet, engine, "content.css", "sheet.css", look="dotted")

    found = {tuple(pages(used)) for used in range(716, 750, 8)}
    assert found == {("a end",), ("a", "end")}


@pytest.mark.parametrize("sides", [(2, 2, 2), (2, 2, 1), (1, 2, 2), (2, 3, 2), (4, 1, 1)])
def test_each_sheet_starts_a_leaf_under_its_own_foot_and_is_set_once_if_it_can_be(
    sides, monkeypatch
):
    from dicebook.render.pdf import pluto

    passes, set_once = [], pluto.set_once
    monkeypatch.setattr(pluto, "set_once", lambda *each: passes.append(1) or set_once(*each))
    sheets, side = dict(zip("ABC", sides, strict=True)), '<p style="height:500pt">x</p>'
    body = "<style>@page { size: a4 } p { break-inside: avoid }</style>" + "".join(
        f'<article class="copy"><header data-code="{code}">x</header>{side * count}</article>'
        for code, count in sheets.items()
    )
    feet = "".join(page.strip("x ") or "-" for page in themed(body, "plutoprint", "sheet.css"))
    assert feet == "".join(code * n + "-" * (n % 2) for code, n in sheets.items()).rstrip("-")
    assert len(passes) == (1 if sides[:2] == (2, 2) else 2)


def test_a_worksheets_dots_stop_short_of_its_sides():
    """A printer that rounds the edge of the white over them would show a column of dots."""
    body = "<style>@page { size: a4 }</style>"
    page = pypdfium2.PdfDocument(themed_pdf(body, "plutoprint", "sheet.css", look="dotted"))[0]
    ((left, _, right, _),) = (each.get_bounds() for each in page.get_objects())
    assert 38 < left < 50 and 38 < page.get_width() - right < 50  # the margin is 34 points


@EACH_ENGINE
def test_a_heading_stays_with_what_follows_and_keeps_its_style(engine):
    css = "@page { size: 90mm 60mm; margin: 5mm } div, figure { height: 30mm; margin: 0 }"
    css += "h2 { break-after: avoid; font-size: 9pt } figure { break-inside: avoid }"
    css += "body > h2 { text-transform: uppercase }"
    assert pages_of(pdf_of("<div>a</div><h2>bee</h2><figure>cd</figure>", engine, css)) == [
        "a",
        "BEE cd",
    ]


@EACH_ENGINE
def test_a_heading_stays_with_a_long_section_that_opens_with_a_subheading(engine):
    css = "@page { size: 90mm 200pt; margin: 0 } body { margin: 0; font-size: 10pt }"
    css += "h2, h3 { break-after: avoid; margin: 0; height: 25pt } p { margin: 0 }"
    section = f"<h2>Top</h2><div><h3>Under</h3><p>{'word ' * 120}</p></div>"
    for used in range(100, 170, 10):
        pages = pages_of(pdf_of(f'<p style="height:{used}pt">a</p>{section}', engine, css))
        assert any("Top Under" in page for page in pages), used


def test_plutoprint_shrinks_a_table_that_it_would_cut_off():
    cells = "".join(f"<td>column{n}</td>" for n in range(14))
    (page,) = layout.pages(pdf_of(f"<table><tr>{cells}</tr></table>", "plutoprint"))
    assert "column13" in page.lines(0, 0)[0][1] and not page.faults(margin=25)


def test_plutoprint_does_not_shrink_a_page_for_a_slight_overhang():
    table = '<table style="width: {}%"><td>a</table>'
    sizes = [next(glyphs_of(pdf_of(table.format(n), "plutoprint")))[0].size for n in (50, 103)]
    assert sizes[0] == pytest.approx(sizes[1])


@EACH_ENGINE
def test_the_page_checks_see_each_kind_of_fault(engine):
    body = '<p style="width: 20mm; height: 20mm; border: 1px solid; border-radius: 2mm">'
    body += 'unbreakablewords</p><p>under</p><p style="margin-top: -2.2em">over</p>'
    (page,) = layout.pages(pdf_of(body, engine, "@page { margin: 2mm }"))
    found = " ".join(page.faults())
    assert "too near" in found and "out of its box" in found and "overlaps" in found


def test_plutoprint_leaves_quietly_after_many_fonts():
    script = f"""
from pathlib import Path
from dicebook.render.pdf import make_pdf
html = "<style>{FACE}</style>" + "".join(f"<p style='font-size:{{n}}px'>a" for n in range(5, 25))
files = {{"assets/a.ttf": Path({str(FONT["assets/a.ttf"])!r})}}
make_pdf(html.replace("body", "none"), "a.html", files, "plutoprint")
for _ in range(150):
    make_pdf(html, "a.html", files, "plutoprint")
"""
    assert subprocess.run([sys.executable, "-c", script], env=environment()).returncode == 0


@pytest.fixture
def run(project):
    write(project, {"tale.txt": "A fox ran. A fox hid. A hen ran."})

    def command(*arguments, broken="", **variables):
        if broken:
            write(project, {"broken/weasyprint.py": f"raise {broken}('cannot load library')"})
            variables |= {"PYTHONPATH": f"{project / 'broken'}{os.pathsep}{ROOT / 'builder'}"}
        return in_a_process(*arguments, **variables)

    return command


def maker_of(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return "weasyprint" if "Weasy" in document.get_metadata_value("Producer") else "plutoprint"


@EACH_ENGINE
def test_the_same_board_has_the_same_bytes_at_any_time(run, project, engine):
    for name, zone in (("a.pdf", "UTC0"), ("b.pdf", "NZST-12")):
        assert run("board", "tale.txt", "-o", name, "--engine", engine, TZ=zone).returncode == 0
    assert (project / "a.pdf").read_bytes() == (project / "b.pdf").read_bytes()
    assert maker_of(project / "a.pdf") == engine


def test_without_pango_plutoprint_takes_over_unless_weasyprint_was_asked_for(run, project):
    done = run("board", "tale.txt", "-o", "a.pdf", broken="OSError")
    assert done.stderr.count("PlutoPrint") == 1 and maker_of(project / "a.pdf") == "plutoprint"
    done = run("board", "tale.txt", "-o", "b.pdf", "--engine", "weasyprint", broken="OSError")
    assert done.returncode == 1 and "Pango" in done.stderr and "Traceback" not in done.stderr


def test_a_pack_needs_neither_weasyprint_nor_any_font_of_the_systems(run, project):
    write(project, {"fonts.conf": "<fontconfig/>"})
    arguments = "pack", "--lesson", "word-frequency", "--pupils", "2", "--out", "pack"
    bare = {
        "FONTCONFIG_FILE": str(project / "fonts.conf"),
        "DICEBOOK_CACHE": str(project / "cache"),
    }
    done = run(*arguments, broken="SystemExit", **bare)
    assert done.returncode == 0 and "Pango" not in done.stderr, done.stderr
    for pdf in (project / "pack").glob("*.pdf"):
        text = "".join(pages_of(pdf.read_bytes()))
        assert text and "\ufffd" not in text, pdf.name


@NO_PANGO
def test_the_engine_is_chosen_for_each_output_and_is_part_of_the_caches_key(run, project):
    def makers(*more):
        assert run("build", "--lessons", "guess-the-next-word", *more).returncode == 0
        pdfs = (project / "out").rglob("*.pdf")
        return {("slides" in pdf.parent.name, maker_of(pdf)) for pdf in pdfs}

    assert makers() == {(False, "weasyprint"), (True, "plutoprint")}
    assert makers("--engine", "plutoprint") == {(False, "plutoprint"), (True, "plutoprint")}


@EACH_ENGINE
def test_a_square_root_has_its_sign(engine):
    body = '<link rel="stylesheet" href="content.css"><math><msqrt><mn>9</mn></msqrt></math>'
    files = {"content.css": ROOT / "site/content.css"}
    (page,) = pages_of(pdf_of(body, engine, ":root { --serif: a }", files))
    assert "".join(page.split()) == "√9"
