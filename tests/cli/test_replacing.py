"""board and dictionary replace their own unedited output, and nothing else."""

import shutil

import pypdfium2
import pytest

from dicebook.cli.main import run
from dicebook.render.pdf import make_pdf
from support.pdfs import pages_of
from support.projects import write


@pytest.fixture
def make(project):
    write(project, {"tale.txt": "A fox ran. A fox hid. A hen ran."})
    return lambda command, name, *more: run([command, "tale.txt", "-o", name, *more])


def refused(make, command, path):
    before = path.read_bytes()
    return make(command, path.name) == 1 and path.read_bytes() == before


def test_an_edited_web_board_is_kept(make, project):
    assert make("board", "a.html") == make("board", "a.html", "--dice", "d20") == 0
    board = project / "a.html"
    board.write_bytes(board.read_bytes().replace(b"fox", b"Fox"))
    assert refused(make, "board", board)


@pytest.mark.parametrize("command", ["board", "dictionary"])
def test_an_edited_pdf_is_kept(make, project, command):
    assert make(command, "a.pdf") == make(command, "a.pdf", "--dice", "d20") == 0
    assert "fox" in "".join(pages_of(project / "a.pdf"))
    with pypdfium2.PdfDocument("a.pdf") as edited:
        edited[0].set_rotation(90)
        edited.save("saved-afresh.pdf")
    write(project, {"added-to.pdf": (project / "a.pdf").read_bytes() + b"99 0 obj (a note) endobj"})
    assert refused(make, command, project / "saved-afresh.pdf")
    assert refused(make, command, project / "added-to.pdf")


def test_another_commands_output_is_kept(make, project):
    key = '<html lang="en"><meta name="generator" content="dicebook"><p>Answers'
    write(project, {"key.pdf": make_pdf(key, "key.html", {}, "plutoprint")})
    assert make("board", "board.pdf") == make("dictionary", "words.pdf") == 0
    for command, other in [("board", "words.pdf"), ("dictionary", "board.pdf")]:
        assert refused(make, command, project / other)
        assert refused(make, command, project / "key.pdf")
    shutil.move("board.pdf", "moved.pdf")
    assert make("board", "moved.pdf") == 0
