"""The look-back rule, the search and the game, against counts made another way."""

from collections import Counter
from fractions import Fraction
from itertools import chain, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.study import Study
from dicebook.kit.values import Drawing, Table
from dicebook.lessons.what_is_in_the_prompt import card_index, retrieval
from dicebook.model.dice import Die
from support import pupil, spanish
from support.books import DRAGON, edition, part_of, production, values_in
from support.keys import lines_counted
from support.pdfs import pages_of
from support.texts import FARM, LYRICS, STORY

LESSON = "what-is-in-the-prompt"
LINES = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=30).map(tuple), min_size=1)


def test_a_prompt_outranks_the_card_and_leaves_it_as_it_was():
    model = Study("Red bus. Red bus. Red van.", "Traffic").followers
    prompt = [("red", "kite", "red"), ("sun", "red", "van", "red", "kite"), ("red",)]
    assert retrieval.next_after(model, prompt).weights == {"kite": 2, "van": 1}
    assert retrieval.next_after(model, [("kite", "red")]).weights == {"bus": 2, "van": 1}


@given(LINES)
def test_cutting_a_line_into_cards_loses_nothing(lines):
    line = tuple(f"{token}{n}" for n, token in enumerate(chain(*lines)))
    cards = retrieval.cut_into_cards([line, line])
    assert tuple(chain(*cards)) == line
    assert max(map(len, cards)) <= min(retrieval.LONGEST_CARD, min(map(len, cards)) + 1)


@given(LINES)
def test_every_question_has_one_answer_and_the_search_finds_its_card(lines):
    cards = retrieval.cut_into_cards(lines)
    text = "|".join(map("".join, cards))
    expected = set()
    for run in filter(lambda run: len(set(run)) == 3, map("".join, product("abcde", repeat=3))):
        after = [letter for letter in "abcde" for _ in range(text.count(run + letter))]
        expected |= {run + after[0]} if len(after) == 1 else set()
    questions = list(retrieval.questions_on(cards))
    assert {"".join(each.words) + each.answer for each in questions} == expected
    for each in questions:
        full_marks = [card for card in cards if all(word in card for word in each.words)]
        assert retrieval.search(cards, each.words) == full_marks


@pytest.mark.parametrize(
    ("prose", "dice"),
    [(DRAGON, "d6"), (FARM, "d20"), (STORY, "d2"), (LYRICS, "d10")],
    ids=["dragon", "farm", "story", "lyrics"],
)
def test_playing_the_handout_gives_the_teachers_answers(prose, dice):
    made = edition(prose, [LESSON], dice)
    (handout,) = (each for each in made.book.documents if each.name == "look-it-up")
    shown = {type(each): each for each in values_in(handout.body)}  # the last of each kind
    index = [card.tokens for card in shown[Drawing].data["cards"]]
    deck, lines = pupil.read_cards(shown[Cards]), lines_counted(LESSON, prose, dice)
    played = []
    for row in shown[Table].rows:
        words = tuple(spoken(row[0]).removesuffix("…").split())
        scores = [sum(word in card for word in words) for card in index]
        best = [n for n, score in enumerate(scores) if score == max(scores)]
        beads = [b for n in best for a, b in pairwise(index[n]) if a == words[-1]]
        (right,) = (c[n] for c in index for n in range(3, len(c)) if c[n - 3 : n] == words)
        odds = pupil.odds_on(deck[words[-1]])
        assert odds == pupil.shares_of(pupil.followers_of(lines[: len(lines) // 2], words[-1]))
        assert len(beads) + (card_index.PLANTED_WORDS - 2) // 2 <= card_index.MOST_BEADS
        found = ", ".join(str(n + 1) for n in best), " ".join(beads), right
        chances = odds.get(right, 0), Fraction(beads.count(right), len(beads))
        played.append([spoken(row[0]), *found, *map(str, chances)])
    notes = values_in(part_of(made, "guide", LESSON).body)
    (key,) = (each for each in notes if type(each) is Table and "Right answer" in each.head)
    assert len(played) > 1 and [list(map(spoken, row)) for row in key.rows] == played


def test_every_bead_has_the_same_number_of_faces():
    cells = map(spoken, card_index.bead_picker(Die(20)).rows[0][1:])
    spans = [range(int(each.split()[0]), int(each.split()[-1]) + 1) for each in cells]
    assert Counter(chain(*spans)) == Counter(range(1, 19)) and set(map(len, spans)) == {3}


@pytest.mark.parametrize(
    ("prose", "dice", "language"),
    [(spanish.STORY, "d6", "es"), (STORY, "d10", "en-GB"), (DRAGON, "d2", "en-GB")],
    ids=["spanish", "d10", "coin"],
)
def test_the_handout_takes_one_side_of_the_shorter_paper(prose, dice, language):
    made = production(edition(prose, [LESSON], dice, language=language, paper="letter"))
    assert len(pages_of(made.one("site/print/handouts/look-it-up.pdf"))) == 1
