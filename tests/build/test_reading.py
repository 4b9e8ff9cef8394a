import io
import subprocess
import sys
import time
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook.build.reading.decoding import decode
from dicebook.build.reading.limits import TEXT_LIMIT
from dicebook.build.reading.texts import read_text
from dicebook.errors import DicebookError
from dicebook.model import gutenberg
from dicebook.model.tokens import tokenise

STORY = "The Fox\n\nMr. Fox didn’t see the well-fed cat. The café was wonderful.\n\nThe end\n"
TOKENS = "the fox / mr fox didn't see the well-fed cat . / the café was wonderful . / the end"


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


def cut(path):
    return " / ".join(map(" ".join, tokenise(read_text(path).prose).sequences))


def word_file(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def zipped(name, data):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return stream.getvalue()


def pdf_file(pages, trailer="", copies=1):
    """Each page is a list of (baseline, words), set in 10-point Courier."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R " * copies for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages) * copies}>>",
    ]
    for page in pages:
        drawn = "\n".join(f"BT /F 10 Tf 50 {y} Td ({words}) Tj ET" for y, words in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(saved, encoding, line_end):
    data = STORY.replace("\n", line_end).encode(encoding)
    assert decode(data, "fox.txt") == STORY
    assert cut(saved("fox.txt", data)) == TOKENS


@pytest.mark.parametrize(
    ("prose", "encoding"),
    [
        ("Кошка сидела на окне и смотрела на улицу.", "cp1251"),
        ("猫は窓のそばに座って、外を見ていました。", "shift_jis"),
        ("The cat sat. " * 20_000 + "The café shut.", "cp1252"),
        ("The cat sat. " * 20_000 + "The café shut.", "utf-8"),
    ],
    ids=["Russian", "Japanese", "late accent", "late accent in UTF-8"],
)
def test_other_encodings(prose, encoding):
    assert decode(prose.encode(encoding), "cat.txt") == prose


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_give_text_or_a_message(data):
    try:
        assert "\r" not in decode(data, "odd.txt")
    except DicebookError as error:
        assert "odd.txt" in str(error)


def test_title_and_notes(saved):
    source = read_text(saved("the_sly-fox.txt", STORY.encode("cp1252")))
    assert source.title == "The sly fox"
    assert source.notes == ("Read as plain text.",)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(STORY.encode("utf-16"))))
    assert cut("-") == TOKENS


def test_plain_text_loads_no_document_library(saved):
    script = (
        "import sys; from dicebook.build.reading.texts import read_text; read_text(sys.argv[1]);"
        "assert not {'docx', 'markdown_it', 'pypdfium2', 'striprtf'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, saved("fox.txt", STORY)], check=True)


def test_markup_in_plain_text_stays(saved):
    prose = "<script>x</script> {{ x }} | =1+1 _a_ [Illustration]\n"
    assert read_text(saved("odd.txt", prose)).prose == prose


def test_markdown(saved):
    path = saved(
        "fox.md",
        '---\ntitle: "A Sly One"\ntags: [a]\n---\n# The Fox\n<!-- draft -->\n\n'
        "> Mr. *Fox* didn’t see the [well-fed](http://a.org) cat.\n"
        "> The caf&eacute; was <b>wonder</b>ful. ![a fox](fox.png)\n\n"
        "```\ncode\n```\n\n    x = 1\n\n<script>let y</script>\n\n| The end |\n|---|\n",
    )
    assert cut(path) == TOKENS
    assert read_text(path).title == "A Sly One"


def test_an_indented_poem_is_not_code(saved):
    assert cut(saved("song.md", "    row row\n    your boat\n")) == "row row / your boat"


def test_front_matter_needs_a_key(saved):
    assert cut(saved("a.txt", "---\nauthor: Jo\n---\nRun.")) == "run ."
    assert cut(saved("b.txt", "---\nHide.\n---\nRun.")) == "hide . / run ."


@pytest.mark.parametrize("which", ["THIS", "THE"])
def test_gutenberg(saved, which):
    book = (
        f"Licence.\nTitle: The Fox\n   and Cat\n\n*** START OF {which} PROJECT GUTENBERG EBOOK\n"
        "THE FOX ***\n\n\nProduced by Jo and the\nTeam\n\n[Illustration]\n\n"
        + STORY.replace("wonderful", "_wonder_ful")
        + "\n[Illustration: A [red]\nfox.]\n\nEnd of the Project Gutenberg EBook of The Fox\n\n"
        f"*** END OF {which} PROJECT GUTENBERG EBOOK THE FOX ***\nMore licence."
    )
    path = saved("14838.txt", book.replace("\n", "\r\n"))
    assert cut(path) == TOKENS
    assert read_text(path).title == "The Fox and Cat"
    assert "Gutenberg" in read_text(path).notes[-1]


def test_nothing_is_cut_without_gutenberg_markers():
    prose = "Produced by Jo\n\nA _cat_.\n\nEnd of Project Gutenberg's Cat"
    assert gutenberg.unwrap(prose) == prose


def test_word(saved):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Class 4"
    document.add_heading("The Fox")
    paragraph = document.add_paragraph("Mr. Fox didn’t see\tthe well-fed cat. The café was won")
    for change in (
        "<w:del {}><w:r><w:delText>awful</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>derful.</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    table = document.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "The end"
    assert cut(saved("fox.DOCX", word_file(document))) == TOKENS


@pytest.mark.parametrize("name", ["fox.rtf", "fox.doc"])
@pytest.mark.parametrize("end", ["\\par ", "\\\n", "\\cell "])
def test_rich_text(saved, name, end):
    rtf = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}\pard The Fox"
        + end
        + r"Mr. {\b Fox} didn\rquote t see\line the well\_fed "
        r'{\field{\*\fldinst{HYPERLINK "http://a.org"}}{\fldrslt cat}}. '
        r"The caf\'e9 was won\-derful.\par The end}"
    )
    assert cut(saved(name, rtf)) == TOKENS


def test_rich_text_in_other_scripts(saved):
    rtf = b"{\\rtf1\\ansi\\ansicpg1251 \xea\\'ee\\u1090? \\u-10179?\\u-9167?}"
    assert cut(saved("cat.rtf", rtf)) == "кот 🐱"


def test_pdf(saved):
    first = [
        (700, "The Fox"),
        (676, "Mr. Fox didn’t see the well-"),
        (664, "fed cat. The café was won-"),
    ]
    second = [(700, "derful."), (676, "The end")]
    pages = [
        [(770, "Class 4 reader"), *page, (30, f"Page {n} of 2")]
        for n, page in enumerate([first, second], 1)
    ]
    assert cut(saved("fox.pdf", pdf_file(pages))) == TOKENS


def test_pdf_lyrics_keep_their_lines_and_blank_pages_are_noted(saved):
    path = saved("song.pdf", pdf_file([[(700, "row row"), (688, "your boat"), (30, "1")], []]))
    assert cut(path) == "row row / your boat"
    assert "1 of its 2 pages" in read_text(path).notes[-1]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(40)
REFUSED = {
    "cat.png": (PICTURE, "a picture"),
    "picture.txt": (PICTURE, "a picture"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "old Word file"),
    "locked.docx": (b"\xd0\xcf\x11\xe0", "password"),
    "story.odt": (zipped("content.xml", ""), "OpenDocument"),
    "story.pages": (zipped("Index", ""), "Export"),
    "marks.xlsx": (zipped("xl/workbook.xml", ""), "spreadsheet"),
    "page.html": ("<p>A cat.</p>", "web page"),
    "page.txt": ("<!DOCTYPE html><p>A cat.</p>", "web page"),
    "scan.pdf": (pdf_file([[]]), "no text layer"),
    "locked.pdf": (pdf_file([[(700, "cat")]], LOCK), "password"),
    "broken.pdf": (b"%PDF-1.4 cut short", "damaged"),
    "broken.docx": (word_file(docx.Document())[:900], "damaged"),
    "other.docx": (zipped("a.txt", "cat"), "not a Word document"),
    "broken.rtf": (r"{\rtf1 \u99999999?}", "damaged"),
    "program": (bytes(range(256)) * 4, "not a text file"),
    "empty.txt": (b"", "empty"),
    "empty.pdf": (b"", "empty"),
    "blank.docx": (word_file(docx.Document()), "empty"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_other_files_are_refused_with_the_cause(saved, name):
    data, cause = REFUSED[name]
    path = saved(name, data)
    with pytest.raises(DicebookError) as refusal:
        read_text(path)
    assert str(refusal.value).startswith(str(path))
    assert cause in str(refusal.value).removeprefix(str(path))


def test_paths_that_cannot_be_read(tmp_path):
    for path, cause in [
        (tmp_path, "is a folder"),
        (tmp_path / "gone.txt", "does not exist"),
        (tmp_path / ("x" * 300), "cannot be read"),
    ]:
        with pytest.raises(DicebookError, match=cause):
            read_text(path)


OVERSIZED = {
    "big.txt": lambda words: words,
    "big.rtf": lambda words: b"{\\rtf1 " + words + b"}",
    "big.docx": lambda words: zipped("word/document.xml", b"<t>" + words + b"</t>"),
    "big.pdf": lambda _: pdf_file([[(y, "cat " * 20) for y in range(20, 780, 12)]], copies=6000),
    "-": lambda words: words,
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_too_much_text_is_refused_quickly(saved, monkeypatch, name):
    data = OVERSIZED[name](b"cat " * (TEXT_LIMIT // 4 + 1))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    path = name if name == "-" else saved(name, data)
    began = time.process_time()
    with pytest.raises(DicebookError, match="20 MB of text"):
        read_text(path)
    assert time.process_time() - began < 3


def test_hidden_and_deleted_text_is_not_read(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Seen ")
    paragraph.add_run("secret ").font.hidden = True
    paragraph.add_run("here.").font.hidden = False
    document.save(tmp_path / "a.docx")
    (tmp_path / "a.rtf").write_text(r"{\rtf1 Seen {\f0\v secret }{\deleted gone }{\v0 here.}}")
    assert (
        read_text(tmp_path / "a.docx").prose
        == read_text(tmp_path / "a.rtf").prose
        == "Seen here.\n"
    )
