"""The key and its slips agree with a pupil who has only the sheet."""

from fractions import Fraction
from itertools import combinations

import pytest

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Passage, Phrase, Rolls, Sentence, Table
from support import pupil
from support.books import sheets
from support.keys import SIX_SETTINGS, last_two, read_tally, stated_number
from support.slips import WASTED, best_chance, check_slips, misplays, tallied, unstopped

LESSON = "a-longer-memory"


@SIX_SETTINGS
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
            left = list(prompt.tokens)
            assert len(left) == stated_number(r"length of (\d)", sheet["backoff"])
            while left and not pupil.followers_of_run(lines, left):
                left.pop(0)
            used.append(" ".join(left) or "none")
        assert list(map(spoken, sheet["backoff"].answers)) == used

        tokens = sheet["copy"].of(Sentence)[0].tokens
        longest = max(
            b - a
            for a, b in combinations(range(len(tokens) + 1), 2)
            if any(f" {' '.join(tokens[a:b])} " in f" {' '.join(line)} " for line in lines)
        )
        assert sheet["copy"].answers == [longest, Fraction(longest, len(tokens))]

        rolls = sheet["rolls"]
        limit = stated_number(r"after (\d+) tokens", rolls)
        written = pupil.play_cards(*rolls.of(Cards), *rolls.of(Rolls), limit, last_two)
        assert rolls.answers[0].tokens == written


@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_there_are_two_hundred_different_sheets(level):
    found = sheets(LESSON, level=level, variants=200)
    assert len({repr([question.shown for question in each.values()]) for each in found}) == 200


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        yield from misplays(sheet, [WASTED], context=2)
        lines = pupil.read_lines(*sheet[""].of(Passage))
        box = pupil.followers_of(lines, spoken(sheet["table"].of(Phrase)[0]).split()[-1])
        yield "table", 0, "looking at the last word only", tallied(box)
        yield "table", 1, "looking at the last word only", best_chance(box)
        for place, (prompt, _) in enumerate(sheet["backoff"].of(Table)[0].rows):
            yield "backoff", place, "dropping the newest word", " ".join(prompt.tokens[:-1])
        wordy = unstopped(sheet["copy"].of(Sentence)[0].tokens)
        runs = (wordy[a:b] for a, b in combinations(range(len(wordy) + 1), 2))
        longest = max(len(run) for run in runs if pupil.followers_of_run(lines, run))
        yield "copy", 0, "forgetting the closing mark", longest

    check_slips(LESSON, mistakes)
