"""The keys of lessons 8 and 9 agree with a pupil who has only the sheet."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from dicebook.kit.values import Drawing, Table, Word
from support import pupil
from support.books import DRAGON, sheets
from support.noughts import images
from support.texts import LYRICS, STORY

LEVELS = ["support", "core", "stretch"]
CHANGES = {"win": 3, "draw": 1, "loss": -1}


@pytest.mark.parametrize("level", LEVELS)
def test_lesson_8(level):
    for sheet in sheets(8, level=level, variants=12):
        target, *others = sheet["same-box"].of(Drawing)[0].data["grids"]
        same = [each.caption for each in others if each.board in images(target.board)]
        assert sheet["same-box"].answers == [", ".join(same)]
        assert 2 <= len(same) < len(others)

        games, box = sheet["train"].of(Table)
        beads = dict(zip(box.head[1:], box.rows[0][1:], strict=True))
        for bead, result in zip(games.rows[0][1:], games.rows[1][1:], strict=True):
            assert beads[bead] > 0
            beads[bead] += CHANGES[result.lower()]
        asked = sheet["train"].wording.split("“")[1].split("”")[0].title()
        chance = Fraction(beads[asked], sum(beads.values()))
        assert sheet["train"].answers == [*beads.values(), chance]

        game = sheet["game"]
        change = next(CHANGES[name] for name in CHANGES if f"was a {name} " in game.wording)
        moves, totals, _ = (row[1:] for row in game.of(Table)[0].rows)
        chances = [Fraction(a + change, b + change) for a, b in zip(moves, totals, strict=True)]
        assert game.answers == chances + [chances[0] * chances[1]] * (level != "support")

        rows = [row[1].split() for row in sheet["record"].of(Table)[0].rows]
        shares = [Fraction(row.count("D"), len(row)) for row in rows]
        trend = "level" if shares[0] == shares[-1] else "up" if shares[0] < shares[-1] else "down"
        assert sheet["record"].answers == [*(pupil.as_percent(each, 0) for each in shares), trend]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("prose", [DRAGON, STORY, LYRICS], ids=["dragon", "story", "lyrics"])
def test_lesson_9(prose, level):
    for sheet in sheets(9, prose, level, variants=8):
        recount = sheet["recount"]
        (liked, word, _), (written, box) = recount.of(Word), recount.of(Table)
        beads = dict(zip(box.head[1:], box.rows[0][1:], strict=True))
        ratings = []
        for sentence, _ in written.rows:
            tokens = sentence.label.split()
            ratings.append("Applause" if liked in tokens else "Silence")
            for first, second in pairwise([*tokens, "<end>"]):
                if first == word:
                    beads[second] += 3 if liked in tokens else -(beads[second] > 1)
        chance = Fraction(max(beads.values()), sum(beads.values()))
        assert recount.answers == [*ratings, *beads.values(), chance]
        assert len(set(ratings)) == 2

        rated = [
            (set(each.label.split()), mark) for each, mark in sheet["secret"].of(Table)[0].rows
        ]
        suspects = set.union(*(tokens for tokens, _ in rated)) - set(pupil.CLOSERS)
        fitting = [w for w in suspects if all((w in t) == (m == "Applause") for t, m in rated)]
        assert sheet["secret"].answers == fitting

        expected = []
        for row in sheet["variety"].of(Table)[0].rows:
            letters = row[1].split()
            top = Fraction(max(Counter(letters).values()), len(letters))
            expected += [len(set(letters)), pupil.as_percent(top, 0)]
        matches = sum(one == other for one, other in product(letters, repeat=2))
        expected += [Fraction(matches, len(letters) ** 2)] * (level == "stretch")
        assert sheet["variety"].answers == expected


@pytest.mark.parametrize("lesson", [8, 9])
def test_two_hundred_pupils_get_different_sheets(lesson):
    found = sheets(lesson, level="support", variants=200)
    assert len({repr([each.answers for each in sheet.values()]) for sheet in found}) == 200
