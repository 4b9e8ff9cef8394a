"""Doing just what the advice says, as a teacher would, moves the figure that it is for."""

import re
from itertools import count

import pytest

from dicebook.kit.advice import advice
from dicebook.kit.paper import Format
from dicebook.kit.passages import board
from dicebook.kit.playability import Playability
from dicebook.kit.study import Study
from dicebook.model.options import READERS, Options
from dicebook.model.tokens import spell
from support.books import DRAGON
from support.texts import AWKWARD, SMALL, STORY

LIKES = "We want tea. We want jam. We want buns. We want figs. We want more."
RAMBLING = (
    "The old grey mule walked up the hill and over the bridge and past the mill and "
    "down the lane to the farm. The mule was tired and it lay down in the hay by the "
    "gate until the sun came up over the hill."
)
SHORT = {"likes": LIKES, "ties": AWKWARD["all ties"], "small": SMALL}
NEW_WORDS = (f"zo{n}" for n in count())


def checked(prose, **options):
    study = Study(prose, "Ours", Options(**{k: READERS[k](v) for k, v in options.items()}))
    return Playability(study, board(study, Format()))


def followed(play, line):
    """The text once a line of advice has been acted on, knowing only what it says."""
    sentences = [spell(each) for each in play.whole.text.sequences]
    quoted = re.findall("“(.*?)”", line)
    if line.startswith("Use “"):
        sentences.append(" ".join(f"{each} {next(NEW_WORDS)}" for each in quoted) + " .")
    elif line.startswith("Write"):
        sentences += [f"{next(NEW_WORDS)} {each.removesuffix(' .')} ." for each in quoted]
    else:
        extra = {"Split": ".\n\n", "Add": "so very much", "Play": f"{quoted[-1]} {next(NEW_WORDS)}"}
        begins = quoted[0].removesuffix(" …")
        for n in (n for n, each in enumerate(sentences) if each.startswith(begins)):
            words = sentences[n].split()
            words.insert(len(words) // 2, extra[line.split()[0]])
            sentences[n] = " ".join(words)
    return "\n\n".join(sentences)


def before_and_after(prose, opening, **options):
    play = checked(prose, **options)
    line = next(each for each in advice(play) if each.startswith(opening))
    return play.variety, checked(followed(play, line), **options).variety, line.count("“")


@pytest.mark.parametrize("prose", [*SHORT.values(), RAMBLING], ids=[*SHORT, "rambling"])
@pytest.mark.parametrize("context", [1, 2])
def test_each_word_to_use_again_makes_a_choice(prose, context):
    before, after, named = before_and_after(prose, "Use “", context=context)
    assert after.choices >= before.choices + named


@pytest.mark.parametrize("prose", SHORT.values(), ids=SHORT)
def test_each_pair_to_repeat_makes_a_card_uneven(prose):
    before, after, named = before_and_after(prose, "Write")
    assert after.uneven >= before.uneven + named


@pytest.mark.parametrize("prose", [LIKES, AWKWARD["all ties"]], ids=["likes", "ties"])
def test_the_cure_for_copying_makes_more_sentences_new(prose):
    before, after, _named = before_and_after(prose, "Play often")
    assert after.new > before.new + 0.05


def test_the_cures_for_length():
    before, after, _named = before_and_after(RAMBLING, "Split")
    assert after.length < before.length > 14
    before, after, _named = before_and_after(LIKES, "Add a few")
    assert after.length > before.length < 6


@pytest.mark.parametrize("prose", [SMALL, RAMBLING, STORY], ids=["small", "rambling", "story"])
def test_following_advice_ends_in_a_good_text(prose):
    play = checked(prose)
    assert play.good is False
    for _round in range(12):
        if lines := [each for each in advice(play) if "“" in each]:
            play = checked(followed(play, lines[0]))
    assert play.good


def test_a_good_text_gets_no_advice_until_a_dial_spoils_it():
    assert checked(DRAGON).good and not list(advice(checked(DRAGON)))
    greedy = checked(DRAGON, top_k=1)
    assert greedy.good is False and ["top-k" in each for each in advice(greedy)] == [True]


def test_the_die_that_it_suggests_is_quicker():
    slow = checked(DRAGON, dice="d2", model="frequency")
    (die,) = re.findall(r"A (d\d+) would be quicker", " ".join(advice(slow)))
    quick = checked(DRAGON, dice=die, model="frequency")
    assert quick.throws_per_token < slow.throws_per_token / 2
