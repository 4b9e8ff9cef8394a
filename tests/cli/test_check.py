"""check describes the board that board prints."""

import json
import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise
from math import prod

import pytest

from support.books import DRAGON, dicebook
from support.pages import read_page
from support.projects import write
from support.texts import AWKWARD, LYRICS, STORY

PETS = "The cat sat. The cat ran. The dog sat on the cat."


def run(command, text, *options):
    done = dicebook(command, "-", *options, stdin=text)
    assert done.returncode == 0, done.stderr
    return done.stdout


def report(text, *options):
    return " ".join(run("check", text, *options).split())


def figures(text, *options):
    return json.loads(run("check", text, "--format", "json", *options))


def test_the_report_on_a_text_counted_by_hand(project):
    # "the" is met 4 times at 1.5 throws, "cat" 3 times at 1, and "sat" twice at 1.
    said = report(PETS)
    assert "15 tokens, 7 distinct" in said and "7 cards on 1 sheet" in said
    assert "3 cards offer a choice. Missed" in said and "On 1 card," in said
    assert "5.0 words and marks" in said and "3.7 for each sentence" in said
    assert "very short" in said and "play well" not in said


@pytest.mark.parametrize(
    "text", [DRAGON, STORY, LYRICS, AWKWARD["novel"]], ids=["dragon", "story", "lyrics", "novel"]
)
def test_the_figures_are_those_of_the_passage(project, text):
    found = figures(text)
    closed = [("", *each, *([] if each[-1] in ".?!" else [""])) for each in found["passage"]]
    after = defaultdict(Counter)
    for word, follower in (pair for each in closed for pair in pairwise(each)):
        after[word][follower] += 1
    choices = sum(len(each) > 1 for each in after.values())
    uneven = sum(len(set(each.values())) > 1 for each in after.values())
    length = sum(map(len, found["passage"])) / len(closed)
    new = 1 - sum(
        prod(Fraction(after[a][b], after[a].total()) for a, b in pairwise(each))
        for each in set(closed)
    )
    assert (found["format"], found["choices"], found["uneven"]) == (1, choices, uneven)
    assert [found["length"], found["new"]] == pytest.approx([length, float(new)], abs=1e-6)
    assert found["good"] == (choices >= 14 and uneven >= 4 and 6 <= length <= 14 and new >= 0.8)
    assert found["good"] != bool(found["advice"])
    assert set(" ".join(found["samples"]).split()) <= {"…", *(t for each in closed for t in each)}


def agreed_with_the_board(project, text, *options):
    found = figures(text, *options)
    run("board", text, "-o", "board.html", *options)
    page = read_page(project / "board.html")
    heads = [each.text for each in page.select(".card .head")]
    assert found["sheets"] == len(page.select(".sheet"))
    assert found["cards"] == sum("(cont.)" not in each for each in heads)
    assert f"{found['tokens']} tokens, {found['distinct']} distinct" in page.text
    return found


@pytest.mark.parametrize(
    "options",
    ["", "--sheets 2", "--large-print --paper letter", "--passage 2-4,9", "--context 2 --dice d20"],
)
def test_it_agrees_with_the_printed_board(project, options):
    agreed_with_the_board(project, STORY, *options.split())


def test_a_catalogue_changes_what_fits_but_not_the_reports_language(project):
    english = figures(STORY)
    entries = {"Write down every word beside it.": "gair " * 90, "Verdict": "Barn"}
    catalogue = "\n".join(f'msgid "{a}"\nmsgstr "{b}"\n' for a, b in entries.items())
    write(project, {"content/languages/cy.po": catalogue, "content/book.toml": 'language = "cy"'})
    welsh = agreed_with_the_board(project, STORY)
    assert welsh["tokens"] < english["tokens"] and "Verdict" in report(STORY)
    assert run("tables", STORY, "--passage", "board").startswith(f"{welsh['tokens']} tokens")


def test_sentences_are_listed_by_the_numbers_that_passage_takes(project):
    rows = re.findall(r"(?m)^([* ]) +(\d+)  (.*)", run("check", STORY, "--sentences"))
    found = figures(STORY, "--sentences")
    assert [words.split() for _mark, _number, words in rows] == found["sentences"]
    assert [int(number) for mark, number, _words in rows if mark == "*"] == found["numbers"]
    assert figures(STORY, "--passage", rows[3][1])["passage"] == [rows[3][2].split()]
    assert "too long for one board" in report(STORY)


def test_play_that_never_ends_is_not_good(project):
    assert "stuck for ever" in report("a b a b a c.", "--temperature", "0")
    found = figures("a b a b a c.", "--temperature", "0")
    assert (found["stuck"], found["good"], found["length"]) == (True, False, None)


def test_rounded_odds_are_judged_as_they_are_printed(project):
    # Four equal followers share a d6 as 2, 2, 1, 1.
    found = figures("Go a. Go b b. Go c. Go d.", "--odds", "nearest")
    assert found["uneven"] == 1
    assert found["length"] == pytest.approx(3 + 2 / 6)


@pytest.mark.parametrize("option", ["--model=equal", "--model=frequency", "--unit=letter"])
def test_a_game_with_no_targets_is_not_called_good(project, option):
    assert figures(DRAGON, option)["good"] is None and "play well" not in report(DRAGON, option)
