"""tables, roll, check and board, as a user runs them."""

import csv
import io
import json
import re
from fractions import Fraction

import pytest

from support.books import ROOT, dicebook
from support.pdfs import pages_of

PETS = "The cat sat. The cat ran. The dog sat on the cat."
DRAGON_FILE = ROOT / "content/texts/dragon.txt"


def run(*arguments, text=PETS):
    done = dicebook(arguments[0], "-", *arguments[1:], stdin=text)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_tables_as_json(project):
    found = json.loads(run("tables", "--format", "json"))
    tables = {tuple(table["context"]): table for table in found.pop("tables")}
    assert found == {"format": 1, "odds": "exact", "tokens": 15, "distinct": 7}
    assert tables["the",] == {
        "context": ["the"],
        "dice": ["d6"],
        "rows": [
            {"token": "cat", "count": 3, "chance": "3/4", "from": [1], "to": [3]},
            {"token": "dog", "count": 1, "chance": "1/4", "from": [4], "to": [4]},
        ],
        "again": {"from": [5], "to": [6]},
    }
    only = {"token": "the", "count": 3, "chance": "1", "from": [], "to": []}
    assert tables["<start>",] == {"context": ["<start>"], "dice": [], "rows": [only], "again": None}


def test_nearest_odds_state_their_worst_error(project):
    assert "out by 8.3 points" in run("tables", "--odds", "nearest")


def test_a_spreadsheet_gets_no_formula(project):
    text = run("tables", "--format", "csv", "--punctuation", "all", text='=1+1 @a -b, =1+1 "c".')
    rows = list(csv.DictReader(io.StringIO(text)))
    assert "'=" in {row["token"] for row in rows}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert {
        Fraction(int(r["chance_in"]), int(r["out_of"])) for r in rows if r["context"] == "'="
    } == {1}


def test_a_spreadsheet_gets_no_date_or_number(project):
    cells = ["3/4", "5-6", "007", "2.50", "9:15", "20%", "£3", "1e5", "may-1", "true"]
    text = run("tables", "--format", "csv", text=" ".join(["owl", *cells]))
    rows = list(csv.DictReader(io.StringIO(text)))
    for column in ("context", "token"):
        found = {row[column] for row in rows} - {"<start>", "<end>"}
        assert found == {"owl", *(f"'{cell}" for cell in cells)}


def test_the_language_reaches_the_tokens(project):
    text = "Irmak gibi bir iki ırmak"
    assert run("tables", text=text).startswith("5 tokens, 5 distinct")
    assert run("tables", "--language", "tr", text=text).startswith("5 tokens, 4 distinct")
    (project / "content").mkdir(exist_ok=True)
    (project / "content/book.toml").write_text('language = "tr-TR"\n')
    assert run("tables", text=text).startswith("5 tokens, 4 distinct")


def test_roll_shows_each_throw_and_its_row(project):
    lines = [" ".join(line.split()) for line in run("roll", "--rolls", "6, 4 2").splitlines()]
    assert lines == [
        "START no throw only row -> the",
        "the d6: 6 row 5 to 6 -> roll again",
        "the d6: 4 row 4 -> dog",
        "dog no throw only row -> sat",
        "sat d6: 2 row 1 to 3 -> .",
        "the dog sat .",
    ]


def test_a_seed_repeats_and_a_prompt_is_continued(project):
    lines = run("roll", "--seed", "3", "-n", "8", "-q", "--prompt", "My DOG")
    assert lines == run("roll", "--seed", "3", "-n", "8", "-q", "--prompt", "My DOG")
    assert [line[:10] for line in lines.splitlines()] == ["my dog sat"] * 8


@pytest.mark.parametrize("command", ["tables", "roll", "check"])
@pytest.mark.parametrize("unit", ["letter", "character"])
def test_other_units(project, command, unit):
    assert (
        "␣" in run(command, "--unit", unit, *["--seed", "1"] * (command == "roll"))
        or command == "check"
    )


def test_a_board_replaces_only_an_earlier_board(project):
    for name in ("a.pdf", "a.html"):
        for dice in ("d6", "d20"):
            assert dicebook("board", DRAGON_FILE, "-o", name, "--dice", dice).returncode == 0
        (mine := project / f"my-{name}").write_text("mine")
        assert "left alone" in dicebook("board", DRAGON_FILE, "-o", mine).stderr
        assert mine.read_text() == "mine"
    assert "the text itself" in dicebook("board", "a.pdf", "-o", "a.pdf").stderr
    assert "Throw the d20" in pages_of(project / "a.pdf")[0]
    assert not re.search(r'<link|url\("fonts', (project / "a.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["tables", "-"], "", "empty"),
        (["tables", "-"], "?!...", "only punctuation"),
        (["tables", "nowhere.txt"], "", "nowhere.txt does not exist"),
        (["tables", "-", "--context", "9"], PETS, "from 1 to 8"),
        (["tables", "-", "--model", "folowers"], PETS, "Did you mean 'followers'?"),
        (["tables", "-", "--temperature", "-1"], PETS, "not 0, or a number"),
        (["roll", "-", "--rolls", "1,x"], PETS, "'x' is not a face"),
        (["roll", "-", "--prompt", "zebra"], PETS, "“zebra” is nowhere in the training text"),
        (["board", "-", "-o", "a.odt"], PETS, "must end in .pdf, .html or .docx"),
        (["build", "--lessons", "77"], "", "no lesson 77"),
        (["check", "-"], "a " * 11_000_000, "20 MB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_a_plain_message(project, arguments, text, message):
    done = dicebook(*arguments, stdin=text)
    assert done.returncode and message in done.stderr
    assert "Traceback" not in done.stderr and not done.stdout
