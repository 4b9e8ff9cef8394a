"""A school's name and logo."""

import io

import pytest
from PIL import Image

from dicebook.build.reading.logos import read_logo
from dicebook.build.settings import read_settings
from dicebook.errors import DicebookError
from support.books import edition, production
from support.projects import write

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
<script>alert(1)</script><rect x="10" width="20" height="40" fill="red"/></svg>"""


def test_an_svg_is_drawn_and_trimmed(tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    logo = read_logo(tmp_path / "a.svg")
    assert logo.within(100, 50) == pytest.approx((25, 50), abs=0.5)
    assert Image.open(io.BytesIO(logo.png)).getpixel((50, 50)) == (255, 0, 0, 255)


def test_a_photograph_is_turned_upright_and_made_small(tmp_path):
    record = Image.Exif()
    record.update({0x0112: 6, 0x013B: "A Photographer"})
    Image.new("RGB", (1800, 900), "navy").save(tmp_path / "a.jpg", exif=record)
    logo = read_logo(tmp_path / "a.jpg")
    assert (logo.width, logo.height) == (180, 360) and b"Photographer" not in logo.png


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.png", lambda path: None, "no such file"),
        ("a.png", lambda path: path.write_text("words"), "damaged"),
        ("a.svg", lambda path: path.write_text("<svg"), "damaged"),
        ("a.gif", lambda path: Image.new("RGB", (9, 9)).save(path), "PNG, JPEG or SVG"),
        ("a.png", lambda path: path.write_bytes(bytes(6_000_000)), "at most 5 MB"),
        ("a.png", lambda path: Image.new("1", (6000, 6000)).save(path), "million pixels"),
        ("a.png", lambda path: Image.new("RGB", (9, 9), "white").save(path), "white paper"),
    ],
)
def test_a_bad_logo_is_refused(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(DicebookError, match=f"{name}: .*{cause}"):
        read_logo(tmp_path / name)


def test_a_missing_logo_is_blamed_on_its_line(project):
    write(project, {"content/book.toml": 'school = "Hill"\nlogo = "crest.png"'})
    with pytest.raises(DicebookError, match=r"book.toml:2: There is no file 'crest.png'"):
        read_settings(project)


def test_they_reach_every_kind_of_page(tmp_path):
    Image.new("RGB", (9, 9), "navy").save(tmp_path / "a.png")
    made = edition(lessons=["follower-tables"], school="Hill & <Dale>", logo=tmp_path / "a.png")
    outputs = production(made).outputs
    for path in (
        "site/index.html",
        "site/print/book.pdf",
        "site/print/boards/followers.pdf",
        "site/print/worksheets/04-follower-tables.pdf",
        "teacher/slides/04-follower-tables.pdf",
    ):
        with made.sources.in_use():
            page = outputs[path].write(path)
        assert "Hill &amp; &lt;Dale&gt;" in page.html and 'class="logo"' in page.html, path
        assert page.needs["logo.png"].startswith(b"\x89PNG")
