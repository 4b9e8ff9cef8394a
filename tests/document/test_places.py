"""A lesson is known by its name, and numbered by its place."""

import re

import pytest

from dicebook.build.edition import evaluate
from dicebook.build.settings import Settings
from dicebook.document.views import plain_text
from dicebook.errors import DicebookError
from support.books import dicebook, edition, sources_in
from support.projects import built, write
from support.site import words_of

MINE = "# Mine\n\nWhy? See @ch:applause and @print:worksheets/09-applause.\n"
SHEET = "# Sheet\n\n::: exercise a\n{{ blank(draw.between(1, 999)) }}\n:::\n"


def lessons_of(project):
    return dict(sources_in(project).contents.lessons)


def test_a_chapter_in_the_middle_moves_the_later_ones_up(project):
    usual = edition().book
    write(project, {"content/05-mine.md": MINE, "worksheets/05-mine.md": SHEET})
    files = built(project)

    def words(path):
        return words_of(files[path].decode())

    assert "Chapter 5Mine Why? See Chapter 10 and" in words("site/05-mine.html")
    assert "print/worksheets/10-applause.html" in files["site/05-mine.html"].decode()
    assert "pieces yourself in Chapter 6" in words("site/01-guess-the-next-word.html")
    assert "Figure 6.1" in words("site/06-letter-by-letter.html")
    assert "Worksheet 15" in words("teacher/keys/15-from-dice-to-chatbots.html")
    assert "Lesson 7" in words("teacher/07-the-temperature-dial.html")
    assert "(lessons 4 and 7)" in words("teacher/keys/quiz.html")
    assert "11 to 15" in words("teacher/start-here.html")
    shelves = dict(
        re.findall(r'"lesson-(\d+)">(.*?)</ul>', files["site/downloads.html"].decode(), re.S)
    )
    assert "boards/letters" in shelves["6"] and "menace-labels" in shelves["9"]
    assert "boards/" not in shelves["5"]
    # A sheet that has only moved keeps its questions.
    assert usual.of_lesson("worksheet", 9).code in words("site/worksheets/10-applause.html")


def test_numbers_follow_the_files_unless_they_are_pushed_on(project):
    write(project, {f"content/{name}.md": "# A\n" for name in ("02-b", "02-a", "15-c", "40-d")})
    numbers = lessons_of(project)
    assert [numbers[name] for name in ("a", "b", "equal-chance", "c", "d")] == [2, 3, 4, 17, 40]


def test_leaving_lessons_out_keeps_the_others_numbers(project):
    write(project, {"content/05-mine.md": MINE})
    book = evaluate(sources_in(project, Settings(lessons=(2, "applause")))).book
    assert [each.name for each in book.lessons] == ["02-equal-chance", "10-applause"]


def test_the_book_does_not_promise_a_lesson_that_is_left_out():
    left_out = (8, 11, 12)
    book = edition(lessons=[n for n in range(1, 15) if n not in left_out]).book
    prose = " ".join(plain_text(each.body) for each in book.documents)
    assert "builds a small one" not in prose and "Chapter 14 shows how" in prose
    mentions = re.findall(r"Chapter (\d+)( \(not in this edition\))?", prose)
    assert {int(number) for number, marked in mentions if marked} == {8, 11, 12}
    assert not [number for number, marked in mentions if int(number) in left_out and not marked]


def test_a_pack_does_not_take_the_other_lessons_for_left_out(project):
    book = evaluate(sources_in(project), ["follower-tables"]).book
    assert "Keep both for Chapter 7." in plain_text(book.of_lesson("guide", 4).body)


def test_a_worksheet_with_another_name_joins_the_chapter_filed_under_its_number(project):
    write(project, {"content/05-mine.md": "# Mine\n", "worksheets/05-ours.md": SHEET})
    files = sources_in(project).contents.manuscripts
    assert next(each for each in files if each.slug == "ours").lesson == ("mine", 5)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["content/15-applause.md"], "same name as content/09-applause.md"),
        (["content/20-a.md", "content/21-a.md"], "content/21-a.md:1: This has the same name"),
        (["content/back/05-applause.md"], "same name as content/09-applause.md"),
        (["worksheets/04-other.md"], "same lesson as"),
    ],
)
def test_two_files_cannot_share_a_name_or_a_place(project, files, message):
    write(project, dict.fromkeys(files, "# A\n"))
    with pytest.raises(DicebookError, match=message):
        sources_in(project)


def test_a_misspelt_lesson_has_its_file_and_line(project):
    write(project, {"worksheets/handouts/a.md": '+++\nabout = "A"\nlesson = "aplause"\n+++\n# A'})
    with pytest.raises(DicebookError, match=r"handouts/a\.md:3: .*Did you mean 'applause'"):
        sources_in(project)


def test_a_pack_is_asked_for_by_name_or_by_the_printed_number(project):
    write(project, {"content/01-mine.md": "# Mine\n\nWhy?", "worksheets/01-mine.md": SHEET})
    for lesson in ("mine", "1"):
        done = dicebook("pack", "--lesson", lesson, "--pupils", "2", "--out", "p")
        assert "lesson 1, Sheet: 2 pupils" in done.stdout, done.stderr
