"""A build stops early only if nothing that could change its output has changed."""

import shutil

import pytest

from dicebook.build import machine
from dicebook.cli.main import run
from support.books import ROOT
from support.projects import CHAPTER, own_lesson, snapshot, write

SETTINGS = 'text = "story.txt"'


@pytest.fixture
def rebuilds(project, capsys, monkeypatch):
    """Builds once, and then tells whether another build does any work."""
    fonts = project / "fonts"
    own_lesson(project, "{{ text.tokens }}", files={"story.txt": "We hop."}, settings=SETTINGS)
    monkeypatch.setattr(machine, "font_files", lambda: sorted(fonts.glob("*")))

    def build(*options):
        assert run(["build", "--no-pdf", *options]) == 0
        return "Nothing has changed" not in capsys.readouterr().err

    assert build() and not build()
    return build


def test_any_change_to_an_input_is_noticed(project, rebuilds, monkeypatch):
    def install_font():
        (project / "fonts").mkdir()
        shutil.copy(ROOT / "site/fonts/FiraMono-Regular.ttf", project / "fonts")

    changes = [
        lambda: write(project, {"story.txt": "We ran."}),
        lambda: write(project, {"content/story.txt": "A nearer one."}),
        lambda: write(project, {CHAPTER: "# Mine\n\nWho?"}),
        lambda: write(project, {"site/extra.css": ""}),
        lambda: (project / "site/extra.css").rename(project / "site/other.css"),
        lambda: (project / "site/other.css").unlink(),
        install_font,
        lambda: monkeypatch.setenv("FONTCONFIG_FILE", "elsewhere"),
    ]
    for number, change in enumerate(changes):
        change()
        assert rebuilds() and not rebuilds(), number


def test_so_are_other_options_and_going_back_to_the_first(project, rebuilds):
    first = snapshot(project / "out")
    assert rebuilds("--paper", "letter") and rebuilds()
    assert snapshot(project / "out") == first
    write(project, {"other.txt": "We skip."})
    assert rebuilds("--text", "other.txt") and not rebuilds("--text", "other.txt")
    write(project, {"other.txt": "We skim."})
    assert rebuilds("--text", "other.txt")


def test_a_deleted_file_comes_back_and_an_edited_one_is_reported(project, rebuilds, capsys):
    page = project / "out/site/index.html"
    page.unlink()
    assert rebuilds() and page.exists()
    page.write_text("mine")
    assert run(["build", "--no-pdf"]) == 1 and "edited" in capsys.readouterr().err
