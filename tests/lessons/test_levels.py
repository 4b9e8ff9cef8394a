"""Support has less to read and no fractions, and stretch asks for reasons."""

import re
from fractions import Fraction

import pytest

from dicebook.document.views import spoken
from support.books import EACH_LESSON, sheets


def words_in(sheet):
    return sum(len(re.findall(r"[^\W\d]+", question.wording)) for question in sheet.values())


def has_a_fraction(question):
    return any(
        type(each) is Fraction or re.search(r"\d/\d", spoken(each)) for each in question.answers
    )


@EACH_LESSON
def test_each_level_does_its_job(lesson):
    support, core, stretch = (
        next(sheets(lesson, level=level)) for level in ("support", "core", "stretch")
    )
    assert list(support) == list(core) == list(stretch)
    assert words_in(support) <= 0.7 * words_in(core)
    assert not any(map(has_a_fraction, support.values()))
    asking = [
        re.search(r"[Ww]hy|[Ee]xplain|How can|What is wrong", q.wording) for q in stretch.values()
    ]
    assert sum(map(bool, asking)) > (len(stretch) - 1) / 2


@pytest.mark.parametrize("level", ["support", "core"])
def test_the_stand_alone_lesson_opens_without_fractions_or_unexplained_terms(level):
    top, first, second, *_ = next(sheets("follower-tables", level=level)).values()
    assert not has_a_fraction(first) and not has_a_fraction(second)
    assert re.search(r"token is a word|word or mark is one token", top.wording)
    assert "The board is a model" in top.wording
    assert not re.search(r"fraction|Models? \d", first.wording + second.wording)
