"""The key and its slips agree with a pupil who has only the sheet."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Phrase, Table, Word
from support import pupil
from support.books import sheets
from support.examples import TOKENS
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    check_first_turn,
    numbers,
    rows_of,
)
from support.keys import check_printed_rolls
from support.slips import ADDED, REVERSED, check_slips, misplays

LESSON = "equal-chance"


@HARDER_LEVELS
def test_the_key_agrees_with_a_pupil(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice):
        check_printed_rolls(sheet["rolls"])

        rows = pupil.read_cards(*sheet["rolls"].of(Cards))["Every turn"]
        tokens, (turns,) = len(pupil.odds_on(rows)), sheet["tally"].of(int)
        few = set(re.split(", | or ", spoken(sheet["tally"].of(Phrase)[0])))
        assert sheet["tally"].answers == [Fraction(len(few), tokens), turns / tokens]

        added = sheet["added"]
        one, other, first, second, *asked = added.of(int)
        assert one not in (2, 4, 6, 8, 10, 12, 20, 100)  # the chapter's widget has those
        totals = Counter(a + b + 2 for a in range(one) for b in range(other))
        chances = [Fraction(totals[total], one * other) for total in asked]
        assert added.answers == [one * other, Fraction(1, one * other), *chances]
        assert added.slips[0] == {"adding the spins": one + other - 1}
        by_total = Fraction(totals[first + second], one * other)
        assert added.slips[1].get("adding the spins", added.answers[1]) == by_total

        tokens = [row for row in sheet["card"].of(Table)[0].rows if type(row[0]) is Word]
        every, each = list(product(range(1, 7), repeat=2)), 36 // len(tokens)
        runs = [every[n * each : (n + 1) * each] for n in range(len(tokens))]
        runs += filter(None, [every[each * len(tokens) :]])
        ends = [run[end] for run in runs for end in (0, -1)]
        assert sheet["card"].answers[:2] == list(divmod(36, len(tokens)))
        assert [faces.first for faces in sheet["card"].answers[2:]] == ends


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        check_printed_rolls(sheet["rolls"])
        check_first_turn(sheet["rolls"])

        tokens = len(pupil.odds_on(pupil.read_cards(*sheet["rolls"].of(Cards))["Every turn"]))
        example, few, _ = map(spoken, sheet["tally"].of(Phrase))
        turns, divisor = sheet["tally"].of(int)
        assert numbers(example) == [1, tokens] and divisor == tokens
        assert sheet["tally"].answers == [len(re.split(", | or ", few)), turns / tokens]

        totals = [total for row in sheet["added"].of(Table)[0].rows for total in row[1:]]
        other, squares, *_, total = numbers(sheet["added"].wording)
        assert other != total and totals.count(other) == squares
        assert sheet["added"].answers == [
            len(totals),
            1,
            len(totals),
            totals.count(total),
            len(totals),
        ]

        (each,), (rows, done) = sheet["card"].of(int), rows_of(sheet["card"])
        ends = [
            pupil.readings(2)[n * each + end] for n in range(len(rows)) for end in (0, each - 1)
        ]
        assert done and each * len(rows) == 36
        assert [*rows[0][1:], *map(spoken, sheet["card"].answers)] == ends


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED])
        if grid := sheet["added"].of(Table):  # support
            yield "added", 0, "adding the spins", len({n for row in grid[0].rows for n in row[1:]})
            return
        few = re.split(", | or ", spoken(sheet["tally"].of(Phrase)[0]))
        share = Fraction(sum(map(TOKENS.count, few)), len(TOKENS))
        yield "tally", 0, "using the counts, which Model 1 ignores", share
        one, other, first, second, *_ = sheet["added"].of(int)
        totals = Counter(a + b for a in range(1, one + 1) for b in range(1, other + 1))
        yield "added", 0, "adding the spins", len(totals)
        yield "added", 1, "adding the spins", Fraction(totals[first + second], one * other)
        for place in range(2, len(sheet["added"].answers)):
            yield "added", place, "treating all totals as equally likely", Fraction(1, len(totals))

    check_slips(LESSON, mistakes)
