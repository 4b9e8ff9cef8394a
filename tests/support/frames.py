"""A pupil with a support sheet: short passages, tally frames and worked rows."""

import re

import pytest

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Passage, Rolls, Table
from support import pupil
from support.books import DRAGON
from support.texts import FARM, LYRICS, STORY

SUPPORT_TEXTS = pytest.mark.parametrize(
    ("prose", "dice"),
    [(DRAGON, "d20"), (FARM, "d6"), (LYRICS, "d6")],
    ids=["dragon", "farm", "lyrics"],
)
HARDER_LEVELS = pytest.mark.parametrize(
    ("prose", "level", "dice"),
    [
        (DRAGON, "core", "d6"),
        (DRAGON, "stretch", "d10"),
        (STORY, "core", "d6"),
        (LYRICS, "stretch", "d6"),
    ],
    ids=["core", "stretch", "story", "lyrics"],
)
HARDER_TEXTS = pytest.mark.parametrize(
    ("prose", "level"),
    [(DRAGON, "core"), (DRAGON, "stretch"), (STORY, "core"), (LYRICS, "stretch")],
    ids=["core", "stretch", "story", "lyrics"],
)


def is_support(sheet):
    return any(rows_of(each, n)[1] for each in sheet.values() for n in range(len(each.of(Table))))


def check_tally(row, count):
    assert row[-2].count("/") == int(row[-1]) == count


def rows_of(question, place=0):
    """A table's rows as the pupil reads them, and whether the first is an example."""
    rows = [[spoken(cell) for cell in row] for row in question.of(Table)[place].rows]
    done = rows[0][0].startswith("Example: ")
    rows[0][0] = rows[0][0].removeprefix("Example: ")
    return rows, done


def numbers(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


def short_lines(question):
    return pupil.read_lines(*question.of(Passage))


def tally_followers(question, whole):
    """Fills in the frame from its short passage, which must count as the whole one does.

    Returns every follower's count, and those that were left to the pupil.
    """
    rows, done = rows_of(question)
    run = rows[0][0].split(" → ")[0].split()
    after, on_card = (
        pupil.followers_of_run([["START", *line] for line in lines], run)
        for lines in (short_lines(question), whole)
    )
    listed = [row[0].split(" → ")[1] for row in rows]
    assert after == on_card and sorted(listed) == sorted(after)
    assert all(
        f" {' '.join(run)} " in f" START {' '.join(each)} " for each in short_lines(question)
    )
    assert done == (len(rows) > 1)
    if done:
        assert rows[0][1].count("/") == int(rows[0][2]) == after[listed[0]] == min(after.values())
    return after, [after[token] for token in listed[done:]]


def work_out(rows):
    """What each row's “36 ÷ 12 × 4” comes to. It must be whole, and match its “4 out of 12”."""
    results = []
    for _, chance, working, _ in rows:
        tries, total, part = numbers(working)
        assert numbers(chance) == [part, total] and tries % total == 0
        results.append(tries // total * part)
    assert numbers(rows[0][3]) == results[:1]
    return results


def check_first_turn(question):
    (first,) = pupil.play_cards(*question.of(Cards), *question.of(Rolls), 1)
    assert f"Write {first}. Now go on." in question.wording
