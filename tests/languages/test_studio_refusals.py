"""The Spanish studio gives its reasons in Spanish."""

import io
import re
from fractions import Fraction

import pytest
from pypdf import PdfWriter

from dicebook.build.reading.limits import TEXT_LIMIT
from dicebook.build.studio.requests import reworded
from dicebook.errors import DicebookError
from dicebook.kit.boards import lay_out
from dicebook.kit.paper import Format
from dicebook.kit.passages import passage_of
from dicebook.kit.study import Study
from dicebook.model.dice import Die
from dicebook.model.options import Options
from dicebook.model.tokens import tokenise
from support.books import dicebook
from support.spanish import STORY, spanish_edition
from support.studio import ask, form, studio_of

ENGLISH = re.compile(r"(?i)\b(the|is|it|its|this|that|or|and|of|to|with|not|as|in|but|more)\b|--")
SUFFIXES = "png", "csv", "pptx", "html", "doc", "odt", "pages", "gdoc", "epub", "zip", "docx", "pdf"


def blank_pdf(password=""):
    (writer := PdfWriter()).add_blank_page(99, 99)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


FILES = {
    **{f"cuento.{suffix}": b"abc" for suffix in SUFFIXES},
    "viejo.txt": b"\xd0\xcf\x11\xe0",
    "vacío.txt": b" \n",
    "ruido.txt": bytes(range(256)) * 4,
    "mezcla.txt": "El niño comió.\n".encode() + "La niña durmió.".encode("cp1252"),
    "dudoso.txt": "María".encode("mac-roman"),
    "cortado.txt": "El niño".encode("utf-16") + b"\x00\xd8",
    "roto.rtf": rb"{\rtf1\ansicpg99999 \'e9}",
    "escaneado.pdf": blank_pdf(),
    "cerrado.pdf": blank_pdf("clave"),
}


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    made = spanish_edition(lessons=["follower-tables"])
    return studio_of(made, tmp_path_factory.mktemp("studio"))


def check_spanish(refusal):
    assert isinstance(refusal, str) and not ENGLISH.search(refusal), refusal


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_refused_in_spanish(studio, name):
    check_spanish(refusal := ask(studio, "open_text", [(name, FILES[name])]))
    assert refusal.startswith(name)


@pytest.mark.parametrize(
    "choices",
    [
        {"prose": "?!"},
        {"prose": "\u200b"},
        {"passage": [99]},
        {"passage": [99], "split": "lines"},
        {"prose": STORY * 30, "passage": list(range(1, 300))},
    ],
    ids=["marks", "nothing", "sentence", "line", "long"],
)
def test_a_story_is_refused_in_spanish(studio, choices):
    check_spanish(ask(studio, "passage", form=form(**choices)))


def test_too_much_text_is_refused_in_spanish(studio):
    check_spanish(ask(studio, "passage", form=form(prose="a" * (TEXT_LIMIT + 1))))


@pytest.mark.parametrize("opened", [[], [["a.json", "{}"]], [["a.json", '{"format": 99}']]])
def test_a_marking_scheme_is_refused_in_spanish(studio, opened):
    check_spanish(ask(studio, "mark", opened=opened, kept=[]))


def test_the_command_line_refuses_a_file_in_english(project):
    (project / "cuento.png").write_bytes(b"abc")
    done = dicebook("build", "--language", "es", "--text", "cuento.png")
    assert "is a picture, not text" in done.stderr


def board_of(prose, **options):
    return lay_out(Study(prose, "Cuento", Options(**options)), Format())


TOO_MUCH = {
    "letras": lambda: tokenise("1 2 3", "letter"),
    "hojas": lambda: board_of(" ".join(f"a{n}" for n in range(600))),
    "caras": lambda: board_of("a b. " * 999 + "a c.", dice=(Die(2),), temperature=Fraction(1, 10)),
    "tarjeta": lambda: passage_of(Study("a" * 50_000, "Cuento"), Format()),
}


@pytest.mark.parametrize("word", TOO_MUCH)
def test_a_refusal_from_code_with_no_catalogue_is_put_into_spanish(word, monkeypatch):
    monkeypatch.setattr("dicebook.kit.boards.MOST_SHEETS", 1)
    with pytest.raises(DicebookError) as refusal:
        TOO_MUCH[word]()
    with spanish_edition(lessons=["follower-tables"]).sources.in_use():
        check_spanish(said := reworded(str(refusal.value)))
    assert word in said
