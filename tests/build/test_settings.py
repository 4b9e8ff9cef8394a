import re
from fractions import Fraction

import pytest

from dicebook.build.settings import READERS, Settings, read_settings
from dicebook.errors import DicebookError
from dicebook.model.dice import Die
from support.books import DRAGON, ROOT, dicebook
from support.projects import built, snapshot, write


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('papr = "a4"', "There is no setting called 'papr'. Did you mean 'paper'?"),
        ('paper = "leter"', "Did you mean 'letter'?"),
        ("paper = letter", "Words need quotation marks"),
        ("paper = “a4”", "straight quotation marks"),
        ('text = "C:\\Users\\story.txt"', "Write a path with /"),
        ('text = "texts/dragn.txt"', "Did you mean 'texts/dragon.txt'?"),
        ("passage = 0", "numbers like 3,5-9"),
        ('passage = "2-x"', "'x' is not a whole number"),
        ('passage = "1-20000"', "at most 10,000 sentences"),
        ("context = 9", "from 1 to 8"),
        ('dice = ["d6", "d7"]', "'d7' is not a kind of die"),
        ('large_print = "yes"', "true or false"),
        ("format = 2\nfuture = 1", "newer dicebook"),
    ],
)
def test_a_mistake_has_its_line_and_a_cure(project, written, message):
    write(project, {"content/book.toml": f"# My book\n\n{written}\n"})
    with pytest.raises(DicebookError, match=rf"^content/book.toml:3: .*{re.escape(message)}.*$"):
        built(project)


def test_every_model_option_is_a_key(project):
    write(
        project,
        {"content/book.toml": 'dice = "d20, d6"\ntop-k = 3\ntop_p = 0.9\ntemperature = "1/3"'},
    )
    options = read_settings(project).options
    assert (options.dice, options.top_k) == ((Die(6), Die(20)), 3)
    assert (options.top_p, options.temperature) == (Fraction(9, 10), Fraction(1, 3))


def test_the_bundled_file_explains_every_setting_and_states_the_defaults(project):
    source = (ROOT / "content/book.toml").read_text("utf-8")
    assert read_settings(ROOT) == Settings(source=source)
    write(project, {"content/book.toml": re.sub(r"(?m)^# (?=\w+ = |\[)", "", source)})
    assert read_settings(project).texts["rhymes"] == "texts/rhymes.txt"
    assert all(re.search(rf"(?m)^(# )?\[?{key}\b", source) for key in READERS)


def test_init_starts_a_project_that_builds_from_its_own_text(tmp_path):
    assert dicebook("init", "my book", cwd=tmp_path).returncode == 0
    root = tmp_path / "my book"
    write(root, {"content/texts/my-text.txt": DRAGON.replace("goat", "gnu")})
    assert dicebook("build", "--no-pdf", "--lessons", "follower-tables", cwd=root).returncode == 0
    assert "gnu" in (root / "out/site/print/boards/followers.html").read_text("utf-8")
    before = snapshot(root)
    assert "already a project" in dicebook("init", root).stderr
    assert dicebook("init", root, "--chapters").returncode == 0
    assert before.items() < snapshot(root).items()


def test_model_options_add_a_board_to_the_book(project):
    settings = 'lessons = ["follower-tables"]\nunit = "letter"\ntop_k = 2\ntemperature = 0.5'
    write(project, {"content/book.toml": settings})
    board = built(project)["site/print/boards/custom.html"].decode()
    assert (
        "Temperature 0.5" in board and "top 2 choices" in board and "the letter beside it" in board
    )
