"""The chapter's examples, worked again from the bundled texts."""

from dicebook.kit.study import Study
from dicebook.lessons.follower_tables.followers import pairs_marked
from support import pupil
from support.examples import DRAGON_LINES
from support.pages import rows, words, worked_example

LESSON = "follower-tables"


def test_only_true_followers_are_shaded_in_a_long_sentence():
    strip = pairs_marked(Study("x " * 14 + "a b a c d e.", ""), "a")
    tokens = [token for line in strip.lines for token in line]
    assert {tokens[place] for place in strip.shaded} == {"b", "c"}


def test_the_worked_example_rolls_a_sentence(out):
    example, written = worked_example(out, LESSON, "Rolling a sentence"), ["START"]
    for card, throw, row, token in rows(example):
        assert card.removeprefix("★ ") == written[-1]
        box = pupil.followers_of(DRAGON_LINES, written[-1])
        if throw == "always":
            assert list(box) == [token]
        else:
            readings = pupil.readings(throw.count("-") + 1)
            owners = pupil.share_out(box, readings)
            owned = [each for each in readings if owners.get(each) == token]
            assert throw in owned
            assert row == " to ".join(dict.fromkeys([owned[0], owned[-1]]))
        written.append(token)
    assert written[-1] in pupil.CLOSERS
    assert words(example).endswith("The sentence is " + " ".join(written[1:]))
