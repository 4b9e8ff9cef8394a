import re

from dicebook.build.class_sheets import different_sheets
from support.books import EACH_LESSON, dicebook, edition, in_a_process, part_of, turn_of
from support.pdfs import pages_of
from support.projects import own_lesson, snapshot, write


def test_a_pack_has_another_lessons_handout_if_its_sheet_calls_for_it(project):
    front = '+++\nprint = { "handouts/last-counter" = "class" }\n+++\n# Sheet\n\n'
    sheet = front + "::: exercise a\n{{ blank(draw.between(1, 99)) }}\n:::"
    own_lesson(project, files={"worksheets/50-mine.md": sheet})
    order = dicebook("pack", "--lesson", "50", "--pupils", "2", "--out", "p").stdout
    assert "1 copy of handout-last-counter.pdf" in order


def test_a_pack(project):
    write(project, {"class.txt": "Zoë <b>Quill\nBen O’Dell"})
    arguments = [
        "pack",
        "--lesson",
        "guess-the-next-word",
        "--pupils",
        "5",
        "--names",
        "class.txt",
        "--out",
    ]
    done = in_a_process(*arguments, "one")
    assert done.returncode == 0, done.stderr
    pages = pages_of(project / "one/pupils.pdf")
    fronts = {
        n: re.search(r"Sheet (\w+)", page)[1] for n, page in enumerate(pages) if "Name" in page
    }
    assert len(set(fronts.values())) == 5 and all(n % 2 == 0 for n in fronts)
    assert "Zoë <b>Quill" in pages[0] and not any("Working" in page for page in pages)
    key = pages_of(project / "one/key.pdf")
    assert "Marking grid" in key[0] and all(code in key[0] for code in fronts.values())
    assert all(f"Sheet {code}" in " ".join(key) for code in fronts.values())
    assert done.stdout == (project / "one/copy-order.txt").read_text("utf-8")
    in_a_process(*arguments, "two", DICEBOOK_CACHE=str(project / "cold"))
    assert snapshot(project / "one") == snapshot(project / "two")


def test_the_copy_order_counts_boards_and_dice(project):
    order = dicebook(
        "pack", "--lesson", "follower-tables", "--pupils", "3", "--dice", "d20", "--out", "p"
    ).stdout
    assert "2 copies of board-followers.pdf" in order and "2 × d20" in order
    assert "Throw the d20" in pages_of(project / "p/board-followers.pdf")[0]


def test_the_copy_order_counts_dice_for_those_who_share_them(project):
    arguments = "--lesson", "tools-and-thinking", "--pupils", "7", "--format", "html", "--out", "p"
    order = dicebook("pack", *arguments).stdout
    assert "3 × d6. For each trio, " in order


def test_too_few_different_sheets_is_said(project):
    own_lesson(project, worksheet="::: exercise a\n{{ blank(draw.between(1, 4)) }}\n:::")
    done = dicebook("pack", "--lesson", "50", "--pupils", "9", "--out", "p")
    assert "only 3 different sheets for lesson 50, not 9" in done.stderr
    assert not (project / "p").exists()


@EACH_LESSON
def test_every_lesson_has_sheets_for_200_pupils(lesson):
    made, level = edition(lessons=[lesson]), ["support", "core", "stretch"][turn_of(lesson) % 3]
    assert len(different_sheets(made, part_of(made, "worksheet", lesson), [level] * 200)) == 200
