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


def set_at(x, y, words, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET"


def pdf_file(pages, trailer="", copies=1):
    """Each page is a list of (baseline, words), set in 10-point Courier, or of PDF operators."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R " * copies for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages) * copies}>>",
    ]
    for page in pages:
        drawn = "\n".join(each if isinstance(each, str) else set_at(50, *each) for each in page)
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
        "assert not {'xml.etree', 'markdown_it', 'pypdfium2', 'striprtf'} & set(sys.modules)"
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


TRANSITIONAL = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
)
STRICT = (
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
    "http://purl.oclc.org/ooxml/officeDocument/relationships",
)


def word_package(paragraphs, kind=TRANSITIONAL, part="word/document.xml", link=None):
    """Each paragraph is its settings and its words."""

    def links(role, target):
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="r1" Type="{kind[1]}/{role}" Target="{target}"/></Relationships>'
        )

    body = "".join(
        f"<w:p><w:pPr>{look}</w:pPr><w:r><w:t>{words}</w:t></w:r></w:p>"
        for look, words in paragraphs
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("_rels/.rels", links("officeDocument", part))
        archive.writestr(
            part.lstrip("/"),
            f'<w:document xmlns:w="{kind[0]}"><w:body>{body}</w:body></w:document>',
        )
        if link:
            archive.writestr("word/_rels/document.xml.rels", links("image", link))
    return stream.getvalue()


@pytest.mark.parametrize(
    "package", [{"kind": STRICT}, {"link": "media/gone.png"}, {"part": "/word/document2.xml"}]
)
def test_word_files_as_other_programs_pack_them(saved, package):
    assert cut(saved("a.docx", word_package([("", "Owls hoot.")], **package))) == "owls hoot ."


@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ('<w:framePr w:dropCap="drop"/>', "owls hoot ."),
        ('<w:framePr w:dropCap="margin"/>', "owls hoot ."),
        ("<w:rPr><w:del/></w:rPr>", "owls hoot ."),
        ("<w:rPr><w:moveFrom/></w:rPr>", "owls hoot ."),
        ("<w:rPr><w:vanish/></w:rPr>", "owls hoot ."),
        ('<w:framePr w:dropCap="none"/>', "o / wls hoot ."),
        ("<w:rPr><w:ins/></w:rPr>", "o / wls hoot ."),
    ],
)
def test_word_paragraphs_that_run_on(saved, look, expected):
    assert cut(saved("a.docx", word_package([(look, "O"), ("", "wls hoot.")]))) == expected


@pytest.mark.parametrize(
    "opening",
    [
        r"{\listtext\pard\plain\f1 IV.\tab}O",
        r"{\pntext\f1 o\tab}{\*\pn\pnlvlblt{\pntxtb o}}O",
        r"\pard\dropcapli3\dropcapt1{\fs96 O\par}\pard ",
    ],
)
def test_rich_text_list_markers_and_drop_caps(saved, opening):
    assert cut(saved("a.rtf", r"{\rtf1\ansi " + opening + r"wls hoot.\par}")) == "owls hoot ."


@pytest.mark.parametrize("drawn_first", [True, False])
@pytest.mark.parametrize(
    ("cap", "rest", "expected"),
    [("T", "wo owls", "two owls"), ("A", "fter tea", "after tea"), ("A", "big owl", "a big owl")],
)
def test_a_pdf_drop_cap_joins_its_word(saved, drawn_first, cap, rest, expected):
    body = [(740, "Night fell."), set_at(72, 700, f"{rest} sat up in"), set_at(72, 688, "the old")]
    body += [set_at(72, 676, "oak tree and"), (664, "went to sleep.")]
    large = [set_at(50, 676, cap, 36)]
    page = large + body if drawn_first else body + large
    assert cut(saved("a.pdf", pdf_file([page]))) == (
        f"night fell . / {expected} sat up in the old oak tree and went to sleep ."
    )


@pytest.mark.parametrize(
    ("words", "spacing", "expected"),
    [
        ("An owl is in a tree.", 3, "an owl is in a tree ."),
        ("An owl is in a tree.", 5, "an owl is in a tree ."),
        ("OWLS", 4, "owls"),
        ("a b a c", 0, "a b a c"),
        ("I am a b c fan.", 0, "i am a b c fan ."),
    ],
)
def test_letter_spacing_in_a_pdf_splits_no_word(saved, words, spacing, expected):
    step = 6 + spacing
    page = [set_at(50 + step * n, 700, letter) for n, letter in enumerate(words) if letter != " "]
    assert cut(saved("a.pdf", pdf_file([page]))) == expected


RULE = "_" * 16


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Owls[a][b] hoot.\n[a]Too short\nAdd more.\n[b]Agreed", "owls hoot ."),
        (f"Owls[1] hoot.[a]\n{RULE}\n[1] Barn owls.\n\n[a]Good\n", "owls hoot ."),
        ("Pick [a] or [b].\n[a] Owls.\n[b] Bats.", "pick a or b . / a owls . / b bats ."),
        ("Owls hoot.\n[a]nd bats flit.", "owls hoot . / a nd bats flit ."),
    ],
)
def test_google_docs_comments_are_left_out(saved, text, expected):
    assert cut(saved("a.txt", "\ufeff" + text.replace("\n", "\r\n"))) == expected


@pytest.mark.parametrize(
    "book",
    [
        "Owls hoot.\n\nEnd of the Project Gutenberg EBook of Owls\n\nThe licence.",
        "Owls hoot.\n\nEnd of Project Gutenberg's Owls, Bats and Moths,\nby Jo Reed",
        "Owls hoot.\n\n**The End of this Project Gutenberg Etext of Owls**",
        "Terms.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\nOwls hoot.",
        "Terms.\nSTART OF THE PROJECT GUTENBERG EBOOK OWLS\n\nOwls hoot.",
    ],
)
def test_older_gutenberg_markers(saved, book):
    assert cut(saved("a.txt", book)) == "owls hoot ."
