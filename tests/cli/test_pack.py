import re

import pytest

from dicebook.build.pack import different_sheets
from dicebook.build.reading.class_list import read_names
from dicebook.errors import DicebookError
from support.books import LESSONS, dicebook, edition
from support.pdfs import pages_of
from support.projects import own_lesson, snapshot, write

NAMES = ["Zoë Quill", "Ben O’Dell"]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.txt", "Zoë Quill\n\n  Ben  O’Dell \n"),
        ("a.txt", "1. Zoë Quill\r\n2. Ben O’Dell".encode("utf-16")),
        ("a.txt", "Class 7B\n\nZoë Quill\nBen O’Dell"),
        ("a.csv", "Year 8 list,\nZoë,Quill\nBen,O’Dell"),
        ("a.csv", "Nom;Prénom\nQuill;Zoë\nO’Dell;Ben"),
        ("a.csv", "Student,ID\n  Points Possible,\nZoë Quill,1\nBen O’Dell,2\nTest Student,3"),
        ("a.txt", "Name\nZoë Quill\nBen O’Dell"),
        ("a.txt", "Surname\tForename\nQuill\tZoë\nO’Dell\tBen"),
        ("a.csv", "Zoë,Quill\nBen,O’Dell\n"),
        ("a.csv", "101,Zoë Quill,7B\n102,Ben O’Dell,7B\n"),
        ("a.csv", "\ufeffID,Student Name,Parent name\n1,Zoë Quill,X\n2,Ben O’Dell,X\n,,\n"),
        (
            "a.csv",
            "sep=;\n7B\n\nSurname;Forename;Year\nQuill;Zoë;7\nO’Dell;Ben;7\nTotal;;",
        ),
        (
            "a.csv",
            '"Last","First"\r\n"Quill","Zoë"\r\n"O’Dell","Ben"\r\n'.encode("utf-16"),
        ),
    ],
)
def test_class_lists_as_schools_export_them(tmp_path, name, contents):
    write(tmp_path, {name: contents})
    assert read_names(tmp_path / name) == NAMES


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("Zoë,Quill,Oak\n", "a.csv:1: it is not clear which column"),
        ("Name\n", "no names"),
        (b"PK\x03\x04", "as CSV"),
    ],
)
def test_an_unclear_class_list_is_refused(tmp_path, contents, message):
    write(tmp_path, {"a.csv": contents})
    with pytest.raises(DicebookError, match=message):
        read_names(tmp_path / "a.csv")


def test_a_pupils_name_is_never_taken_for_a_heading(tmp_path):
    write(tmp_path, {"a.txt": "Amy\nChristian\nDev", "a.csv": "Amy,Last\nJo,Childs\nDev,Child"})
    assert read_names(tmp_path / "a.txt") == ["Amy", "Christian", "Dev"]
    assert read_names(tmp_path / "a.csv") == ["Amy Last", "Jo Childs", "Dev Child"]


def test_a_pack_has_another_lessons_handout_if_its_sheet_calls_for_it(project):
    front = '+++\nprint = { "handouts/last-counter" = "class" }\n+++\n# Sheet\n\n'
    sheet = front + "::: exercise a\n{{ blank(draw.between(1, 99)) }}\n:::"
    own_lesson(project, files={"worksheets/50-mine.md": sheet})
    order = dicebook("pack", "--lesson", "50", "--pupils", "2", "--out", "p").stdout
    assert "1 copy of handout-last-counter.pdf" in order


def test_a_pack(project):
    write(project, {"class.txt": "Zoë <b>Quill\nBen O’Dell"})
    arguments = ["pack", "--lesson", "1", "--pupils", "5", "--names", "class.txt", "--out"]
    done = dicebook(*arguments, "one")
    assert done.returncode == 0, done.stderr
    pages = pages_of(project / "one/pupils.pdf")
    fronts = {
        n: re.search(r"Sheet (\w+)", page)[1] for n, page in enumerate(pages) if "Name" in page
    }
    assert len(set(fronts.values())) == 5 and all(n % 2 == 0 for n in fronts)
    assert "Zoë <b>Quill" in pages[0] and not any("Working" in page for page in pages)
    key = pages_of(project / "one/key.pdf")
    assert "marking grid" in key[0] and all(code in key[0] for code in fronts.values())
    assert all(f"Sheet {code}" in " ".join(key) for code in fronts.values())
    assert done.stdout == (project / "one/copy-order.txt").read_text("utf-8")
    dicebook(*arguments, "two", DICEBOOK_CACHE=str(project / "cold"))
    assert snapshot(project / "one") == snapshot(project / "two")


def test_the_copy_order_counts_boards_and_dice(project):
    order = dicebook("pack", "--lesson", "4", "--pupils", "3", "--dice", "d20", "--out", "p").stdout
    assert "2 copies of board-followers.pdf" in order and "2 × d20" in order
    assert "Throw the d20" in pages_of(project / "p/board-followers.pdf")[0]


def test_too_few_different_sheets_is_said(project):
    own_lesson(project, worksheet="::: exercise a\n{{ blank(draw.between(1, 4)) }}\n:::")
    done = dicebook("pack", "--lesson", "50", "--pupils", "9", "--out", "p")
    assert "only 3 different sheets for lesson 50, not 9" in done.stderr
    assert not (project / "p").exists()


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_has_sheets_for_200_pupils(lesson):
    made = edition(lessons=[lesson], level=["support", "core", "stretch"][lesson % 3])
    assert len(different_sheets(made, made.book.of_lesson("worksheet", lesson), 200)) == 200
