"""The key and its slips agree with a pupil who has only the sheet."""

from fractions import Fraction
from itertools import combinations

import pytest

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Passage, Phrase, Rolls, Sentence, Table
from support import pupil
from support.books import DRAGON, sheets
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    check_first_turn,
    rows_of,
    short_lines,
    tally_followers,
)
from support.keys import last_two, lines_counted, read_tally, stated_number
from support.slips import WASTED, best_chance, check_slips, misplays, tallied, unstopped

LESSON = "a-longer-memory"


def backed_off(lines, prompt):
    while prompt and not pupil.followers_of_run(lines, prompt):
        prompt = prompt[1:]
    return " ".join(prompt) or "none"


def longest_copy(lines, tokens):
    return max(
        b - a
        for a, b in combinations(range(len(tokens) + 1), 2)
        if any(f" {' '.join(tokens[a:b])} " in f" {' '.join(line)} " for line in lines)
    )


@HARDER_LEVELS
def test_the_key_agrees_with_a_pupil(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice, variants=8):
        lines = pupil.read_lines(*sheet[""].of(Passage))

        context = spoken(sheet["table"].of(Phrase)[0]).split()
        long, short = (
            pupil.followers_of_run([["START", *line] for line in lines], context),
            pupil.followers_of_run(lines, context[-1:]),
        )
        followers, *chances = sheet["table"].answers
        assert read_tally(followers) == long
        assert chances == [Fraction(max(each.values()), each.total()) for each in (long, short)]

        used = []
        for prompt, _ in sheet["backoff"].of(Table)[0].rows:
            assert len(prompt.tokens) == stated_number(r"length of (\d)", sheet["backoff"])
            used.append(backed_off(lines, prompt.tokens))
        assert list(map(spoken, sheet["backoff"].answers)) == used

        tokens = sheet["copy"].of(Sentence)[0].tokens
        longest = longest_copy(lines, tokens)
        assert sheet["copy"].answers == [longest, Fraction(longest, len(tokens))]

        rolls = sheet["rolls"]
        limit = stated_number(r"after (\d+) tokens", rolls)
        written = pupil.play_cards(*rolls.of(Cards), *rolls.of(Rolls), limit, last_two)
        assert rolls.answers[0].tokens == written


@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_there_are_two_hundred_different_sheets(level):
    found = sheets(LESSON, level=level, variants=200)
    assert len({repr([question.shown for question in each.values()]) for each in found}) == 200


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    whole = lines_counted(LESSON, prose, dice)
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        after, counts = tally_followers(sheet["table"], whole)
        assert sheet["table"].answers == [*counts, max(after.values()), after.total()]

        rows, done = rows_of(sheet["backoff"])
        for lines in (short_lines(sheet["backoff"]), whole):
            used = [backed_off(lines, row[0].split()) for row in rows]
            assert done and [rows[0][1], *map(spoken, sheet["backoff"].answers)] == used

        tokens = sheet["copy"].of(Sentence)[0].tokens
        for lines in (short_lines(sheet["copy"]), whole):
            assert sheet["copy"].answers == [longest_copy(lines, tokens)]

        rolls = sheet["rolls"]
        limit = stated_number(r"after (\d+) tokens", rolls)
        written = pupil.play_cards(*rolls.of(Cards), *rolls.of(Rolls), limit, last_two)
        assert rolls.answers[0].tokens == written
        check_first_turn(rolls)


def test_each_slip_is_what_its_mistake_gives():
    lines = lines_counted(LESSON, DRAGON)

    def mistakes(sheet):
        yield from misplays(sheet, [WASTED], context=2)
        box = pupil.followers_of(lines, spoken(sheet["table"].of(Phrase)[0]).split()[-1])
        yield "table", 0, "looking at the last word only", tallied(box)
        yield "table", 1, "looking at the last word only", best_chance(box)
        asked = (row[0] for row in sheet["backoff"].of(Table)[0].rows if type(row[0]) is Sentence)
        for place, prompt in enumerate(asked):
            yield "backoff", place, "dropping the newest word", " ".join(prompt.tokens[:-1])
        wordy = unstopped(sheet["copy"].of(Sentence)[0].tokens)
        runs = (wordy[a:b] for a, b in combinations(range(len(wordy) + 1), 2))
        longest = max(len(run) for run in runs if pupil.followers_of_run(lines, run))
        yield "copy", 0, "forgetting the closing mark", longest

    check_slips(LESSON, mistakes)
