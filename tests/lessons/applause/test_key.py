"""The key and its slips agree with a pupil who has only the sheet."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from dicebook.kit.exercises import LEVELS
from dicebook.kit.values import Table, Word
from support import pupil
from support.books import DRAGON, sheets
from support.slips import check_slips, unstopped
from support.texts import LYRICS, STORY

LESSON = "applause"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("prose", [DRAGON, STORY, LYRICS], ids=["dragon", "story", "lyrics"])
def test_the_key_agrees_with_a_pupil(prose, level):
    for sheet in sheets(LESSON, prose, level, variants=8):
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


def test_two_hundred_pupils_get_different_sheets():
    found = sheets(LESSON, level="support", variants=200)
    assert len({repr([each.answers for each in sheet.values()]) for sheet in found}) == 200


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        (liked, word, _), (written, box) = sheet["recount"].of(Word), sheet["recount"].of(Table)
        start = dict(zip(box.head[1:], box.rows[0][1:], strict=True))

        def recounted(fewest=1, silence=-1):
            beads = dict(start)
            for tokens in (row[0].label.split() for row in written.rows):
                for bead in (b for a, b in pairwise([*tokens, "<end>"]) if a == word):
                    beads[bead] = max(beads[bead] + (3 if liked in tokens else silence), fewest)
            return list(beads.values())

        wrong = {"taking the last bead": recounted(0), "ignoring silence": recounted(silence=0)}
        for cause, counts in wrong.items():
            for place, count in enumerate(counts, len(written.rows)):
                yield "recount", place, cause, count
        stale = Fraction(max(recounted()), sum(start.values()))
        yield "recount", -1, "keeping the old total", stale

        rated = sheet["secret"].of(Table)[0].rows
        applauded = [each.label.split() for each, mark in rated if mark == "Applause"]
        shared = (w for w in unstopped(applauded[0]) if all(w in each for each in applauded))
        # Any word that is in every applauded sentence would do.
        suspects = [each for each in shared if each not in sheet["secret"].answers]
        named = sheet["secret"].slips[0].get("not checking the silences")
        yield "secret", 0, "not checking the silences", named if named in suspects else suspects[:1]

        for place, row in enumerate(sheet["variety"].of(Table)[0].rows):
            once = list(Counter(row[1].split()).values()).count(1)
            yield "variety", 2 * place, "leaving out repeated letters", once

    check_slips(LESSON, mistakes, STORY)
