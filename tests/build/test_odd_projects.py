"""Projects that are not laid out or set up in the usual way."""

import pytest

from dicebook.build.edition import evaluate
from dicebook.build.project import Project
from dicebook.build.settings import read_settings
from dicebook.cli.build import remarks
from dicebook.errors import DicebookError
from support.books import edition, production, sources_in
from support.projects import problems, write

QUESTION = "::: exercise sum\nOne and one? {{ blank(2) }}\n:::"


def test_two_lessons_may_give_their_sheets_and_notes_one_name(project):
    for number, name in ((50, "owls"), (51, "bats")):
        files = {
            f"content/{number}-{name}.md": f"# {name}\n\nWhy?",
            f"worksheets/{number}-practice.md": f"# On {name}\n\n{QUESTION}",
            f"content/teacher/{number}-notes.md": "# Notes\n\nUse @print:worksheets/51-practice.",
        }
        write(project, files | {"content/book.toml": "lessons = [50, 51]"})
    sources = sources_in(project)
    book = evaluate(sources).book
    assert [book.of_lesson("worksheet", n).title for n in (50, 51)] == ["On owls", "On bats"]
    assert sources.contents.printable("worksheets/practice") not in book.printables


def test_a_lessons_folder_bears_its_name_however_its_file_is_spelt(project):
    write(project, {"content/50 Barn Owls.MD": "# Owls", "site/widgets/barn-owls/hoot.js": ""})
    assert "site/widgets/hoot.js" in Project(project).files


@pytest.mark.parametrize(("key", "value"), [("passage", (900,)), ("lessons", (77,))])
def test_a_setting_that_the_book_cannot_meet_is_blamed_where_it_was_set(project, key, value):
    write(project, {"content/book.toml": f"seed = 2\n{key} = {list(value)}"})
    with pytest.raises(DicebookError, match=f"^content/book.toml:2: {key}: There is no"):
        sources_in(project)
    with pytest.raises(DicebookError, match=r"^There is no"):
        sources_in(project, read_settings(project).changed({key: value}))


@pytest.mark.parametrize("other", ["content/50-owls.md", "content/teacher/50-owls.md"])
def test_a_move_to_the_spare_text_is_reported_once_for_the_lesson(project, other):
    need = '{% need text.count("dragon"), "a dragon" %}'
    files = {
        "content/book.toml": 'lessons = [50]\ntext = "tale.txt"',
        "content/tale.txt": "An owl met a bat. The bat met an owl. The owl flew.",
        "worksheets/50-owls.md": f"# Owls\n\n{need}\n\n{QUESTION}",
        other: "# Owls\n\nWhy?",
    }
    write(project, files)
    said = [each for each in remarks(evaluate(sources_in(project))) if "a dragon" in each]
    assert len(said) == 1 and said[0].startswith("Lesson 50 (owls) needs a dragon.")


@pytest.mark.parametrize("part", ["compiled.cache", "environment.add_extension"])
def test_a_drawing_cannot_reach_the_cache_or_load_code(project, part):
    files = {"figures/nosy.jinja": f"{{{{ w.theme.{part} }}}}"}
    (said,) = problems(project, '{{ drawing("nosy", "Nothing") }}', files=files)
    assert said.startswith("figures/nosy.jinja:1:") and "unsafe" in said


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ('{% need text.title.size, "a title" %}', "has no 'size'"),
        ('{% set one, two = [1, 2]|map("plural") %}', "wrong kind"),
    ],
)
def test_a_value_that_fails_only_when_used_is_blamed_on_its_line(project, statement, message):
    (said,) = problems(project, statement)
    assert said.startswith("content/50-mine.md:5:") and message in said


@pytest.mark.parametrize("lesson", ["follower-tables", "the-temperature-dial"])
def test_a_lesson_that_only_borrows_the_first_board_is_not_tomorrows(lesson):
    planned = production(edition(lessons=[lesson])).outputs
    assert ("site/tomorrow.html" in planned) == (lesson == "follower-tables")
