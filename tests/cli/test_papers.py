"""A4 and Letter."""

import re

from support.books import dicebook, stem
from support.pages import read_page, words
from support.pdfs import sizes_of
from support.projects import own_lesson, write
from support.texts import LYRICS

POINTS = {"a4": (595, 842), "letter": (612, 792)}


def printables(folder, ending, other):
    found = (path.relative_to(folder) for path in folder.rglob(f"*.{ending}"))
    return {path for path in found if other not in path.parts}


def test_both_papers_gives_each_printable_twice_with_the_same_questions(built_once):
    out = built_once("--no-pdf", "--both-papers", "--lessons=equal-chance")
    usual = printables(out / "site/print", "html", "letter")
    assert printables(out / "site/print/letter", "html", "a4") == usual and len(usual) > 2
    twins = [(out / "site/print" / each, out / "site/print/letter" / each) for each in usual]
    for name in ("guide.html", f"keys/{stem('equal-chance')}.html"):
        twins.append((out / "teacher" / name, out / "teacher/letter" / name))
    for a4, letter in twins:
        for path, paper in ((a4, "a4"), (letter, "letter")):
            assert re.findall(r"@page { size: (\w+)", path.read_text("utf-8")) == [paper], path
        if a4.parent.name in ("worksheets", "keys"):
            assert words(read_page(a4)) == words(read_page(letter))
    links = {link["href"] for link in read_page(out / "site/downloads.html").select("a[href]")}
    assert {f"print/{top}{each.as_posix()}" for each in usual for top in ("", "letter/")} <= links
    assert not list((out / "site").rglob("keys"))


def test_both_papers_as_pdfs_when_letter_is_the_usual_one(project):
    own_lesson(
        project, worksheet="::: exercise a\n{{ blank(1) }}\n:::", settings='paper = "letter"'
    )
    done = dicebook("build", "--both-papers")
    assert done.returncode == 0, done.stderr
    for folder, name in (("site/print", "worksheets/50-mine.pdf"), ("teacher", "keys/50-mine.pdf")):
        assert sizes_of(project / "out" / folder / name) == [POINTS["letter"]]
        assert sizes_of(project / "out" / folder / "a4" / name) == [POINTS["a4"]]


def test_a_board_is_on_the_paper_asked_for(project):
    write(project, {"song.txt": LYRICS})
    dicebook("board", "song.txt", "--paper", "letter", "-o", "board.pdf")
    assert sizes_of(project / "board.pdf") == [POINTS["letter"]]


def test_standard_input_serves_both_papers(project):
    own_lesson(project, "{{ text.tokens }} tokens.")
    done = dicebook("build", "--no-pdf", "--text", "-", "--both-papers", stdin="We hop. We skip.")
    assert done.returncode == 0, done.stderr
    for book in ("book.html", "letter/book.html"):
        assert "<p>6 tokens.</p>" in (project / "out/site/print" / book).read_text("utf-8")
