"""Checking a key against a pupil who has only the sheet."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Rolls
from support import pupil
from support.books import DRAGON, edition, part_of
from support.texts import LYRICS, STORY

TEXTS_LEVELS_AND_DICE = pytest.mark.parametrize(
    ("prose", "level", "dice"),
    [
        (DRAGON, "core", "d6"),
        (DRAGON, "support", "d20"),
        (DRAGON, "stretch", "d10"),
        (STORY, "core", "d6"),
        (LYRICS, "stretch", "d6"),
    ],
    ids=["core", "support", "stretch", "story", "lyrics"],
)
SIX_SETTINGS = pytest.mark.parametrize(
    ("prose", "level", "dice"),
    [
        (DRAGON, "core", "d6"),
        (DRAGON, "support", "d20"),
        (DRAGON, "stretch", "d10"),
        (STORY, "core", "d6"),
        (STORY, "stretch", "d6"),
        (LYRICS, "support", "d6"),
    ],
    ids=["core", "support", "stretch", "story", "story-stretch", "lyrics"],
)


def lines_counted(lesson, prose, dice="d6"):
    """The passage of a text that a lesson's chapter counts."""
    chapter = part_of(edition(prose, [lesson], dice), "chapter", lesson)
    return pupil.read_lines(chapter.hand.printed)


def check_printed_rolls(question):
    limit = int(re.search(r"after (\d+) tokens", question.wording)[1])
    written = pupil.play_cards(*question.of(Cards), *question.of(Rolls), limit)
    assert question.answers[0].tokens == written


def stated_number(pattern, question):
    return Fraction(re.search(pattern, " ".join(question.wording.split()))[1])


def read_tally(phrase):
    return {token: int(n) for token, n in map(str.split, spoken(phrase).split(", "))}


def last_two(written):
    return " ".join(["START", *written][-2:])


def as_decimal(cell):
    return Decimal(str(cell).replace("−", "-").removesuffix("%"))


def as_decimals(cells):
    return list(map(as_decimal, cells))


def rounded(value, unit):
    return value.quantize(Decimal(unit), ROUND_HALF_UP)


def spelt_number(pattern, wording):
    return pupil.SPELT.index(re.search(pattern, " ".join(wording.split()))[1])
