"""--passage on every command, and roll beside a printed board."""

import json
from random import Random

import pytest

from support.books import dicebook
from support.pages import read_page
from support.pdfs import pages_of
from support.projects import write
from support.texts import STORY

PETS = "A yak sang. A gnu sang. A yak ran off. The emu hid. A gnu ran home. A yak sang."
COMMANDS = {
    "roll": ["roll", "pets.txt", "--seed", "1", "-n", "30", "-q"],
    "tables": ["tables", "pets.txt"],
    "check": ["check", "pets.txt"],
    "board": ["board", "pets.txt", "-o", "board.html"],
    "build": ["build", "--text", "pets.txt", "--no-pdf", "--lessons", "follower-tables"],
    "pack": ["pack", "--text", "pets.txt", "--lesson", "follower-tables", "--pupils=1", "--out=p"],
}
EACH_COMMAND = pytest.mark.parametrize("command", COMMANDS)


def cards_on(page):
    """Each card's throws and rows, as (groups, faces, words)."""

    def faces(element):
        ends = [int(each) for each in element["aria-label"].split(" to ")]
        return range(ends[0], ends[-1] + 1)

    cards, groups = {}, []
    for card in page.select(".card"):
        heading = card.select(".head span")[-1].text.split(" (cont.)")[0].split()[-1]
        hint = card.select_one(".hint")
        _throws, rows = cards.setdefault(heading, (int(hint.text[0]) if hint else 1, []))
        for row in card.select(".row"):
            shown = [each.select_one(".faces") for each in row.select(".branch")]
            groups = [faces(each)[0] if each else groups[n] for n, each in enumerate(shown)]
            words = " ".join(each.text for each in row.find_all("span", recursive=False)[1:])
            rows.append((groups, faces(row.select_one(".throw > .faces")), words.split()))
    return cards


@pytest.mark.parametrize("sheets", ["1", "2"])
def test_roll_gives_what_the_folded_board_gives(project, sheets):
    write(project, {"story.txt": STORY})
    assert dicebook("board", "story.txt", "-o", "b.html", "--sheets", sheets).returncode == 0
    cards, random = cards_on(read_page(project / "b.html")), Random(5)
    rolls, expected = [], []
    for _sentence in range(25):
        at, sentence = "START", []
        while at not in ".?!":
            throws, rows = cards[at]
            rolls += (thrown := [random.randint(1, 6) for _ in range(throws)])
            ((groups, _faces, words),) = [
                row
                for row in rows
                if thrown[: len(row[0])] == row[0] and thrown[len(row[0])] in row[1]
            ]
            again = words[0] == "↻"
            expected.append((at, len(groups), "roll again" if again else " ".join(words)))
            if not again:
                at, sentence = words[-1], sentence + words
        expected.append(" ".join(sentence))
    options = ["--passage", "board", "--sheets", sheets, "--rolls", ",".join(map(str, rolls))]
    done = dicebook("roll", "story.txt", *options)
    traced = [
        (line.split()[0], line.count("group "), line.split("-> ")[1]) if "->" in line else line
        for line in filter(None, done.stdout.splitlines())
    ]
    assert traced == expected and not done.stderr


@EACH_COMMAND
def test_only_the_named_sentences_are_counted(project, command):
    write(project, {"pets.txt": PETS})
    done = dicebook(*COMMANDS[command], "--passage", "6,5,3-1")
    assert done.returncode == 0, done.stderr
    shown = done.stdout
    if page := {"board": "board.html", "build": "out/site/print/boards/followers.html"}.get(
        command
    ):
        shown = read_page(project / page).body.text
    if command == "pack":
        shown = " ".join(text for pdf in project.glob("p/*.pdf") for text in pages_of(pdf))
    assert "gnu" in shown and "emu" not in shown


@EACH_COMMAND
@pytest.mark.parametrize(
    ("passage", "message"),
    [
        ("0", "not a whole number from 1"),
        ("2-7", "no sentence 7: “Pets” has 6 sentences"),
        ("two", "numbers like 3,5-9"),
        ("1-9999999", "at most 10,000 sentences"),
        ("9" * 5000, "not a whole number"),
    ],
    ids=["zero", "beyond", "letters", "long", "huge"],
)
def test_a_bad_passage_gets_a_plain_message_and_no_output(project, command, passage, message):
    write(project, {"pets.txt": PETS})
    done = dicebook(*COMMANDS[command], "--passage", passage)
    assert done.returncode and message in done.stderr and "Traceback" not in done.stderr
    assert not done.stdout and not [*project.rglob("*.html"), *project.rglob("*.pdf")]


@pytest.mark.parametrize("command", ["roll", "tables", "check", "board"])
def test_letters_have_no_sentences_to_name(project, command):
    write(project, {"pets.txt": PETS})
    done = dicebook(*COMMANDS[command], "--passage", "1", "--unit", "letter")
    assert done.returncode == 1 and "the unit must be word" in done.stderr


def test_the_passage_in_book_toml_belongs_to_the_text_that_it_names(project):
    settings = 'text = "pets.txt"\npassage = [1, "3-4"]'
    write(project, {"content/book.toml": settings, "content/pets.txt": PETS, "other.txt": PETS})

    def numbers(*arguments):
        return json.loads(dicebook("check", *arguments, "--format", "json").stdout)["numbers"]

    assert numbers("content/pets.txt") == [1, 3, 4]
    assert numbers("content/pets.txt", "--passage", "2") == [2]
    assert numbers("other.txt") == [1, 2, 3, 4, 5, 6]
    assert "home" not in dicebook("tables", "content/pets.txt", "--passage", "board").stdout
    assert "home" in dicebook("tables", "content/pets.txt").stdout
