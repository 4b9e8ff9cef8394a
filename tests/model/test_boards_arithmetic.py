"""Groups of throws, folded runs and the measures of a game, against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.model import counting, faces
from dicebook.model.branches import branches
from dicebook.model.dials import Dials
from dicebook.model.dice import DICE
from dicebook.model.distribution import Distribution
from dicebook.model.folding import Folding
from dicebook.model.selection import Selection
from dicebook.model.text import Text

SENTENCES = st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=6).map(lambda s: (*s, "."))
TEXTS = st.lists(SENTENCES, min_size=1, max_size=6).map(lambda each: Text(tuple(each)))


@given(st.lists(st.integers(1, 20), min_size=2, max_size=7), st.sampled_from(list(DICE.values())))
def test_every_reading_is_on_one_branch_and_keeps_its_row(counts, die):
    table = faces.exact(Distribution.of(dict(zip("abcdefg", counts, strict=False))), [die])
    found = []
    for path, low, high, token in branches(table):
        rest = [die.faces] * (table.throws - len(path) - 1)
        found += [((*path, *more), token) for more in product(range(low, high + 1), *rest)]
    readings = product(die.faces, repeat=table.throws)
    assert found == [(each, table.look_up(each).token) for each in readings]


def openings(model, length, run=lambda context, token: (token,)):
    """The chance of each way that play can begin."""
    found, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        written, chance = waiting.pop()
        if len(written) >= length or "." in written:
            found[written[:length]] += chance
            continue
        after = model.distribution(context := model.context_after(written))
        waiting += [((*written, *run(context, t)), chance * after.chance(t)) for t in after.tokens]
    return found


@given(TEXTS, st.integers(1, 3), st.sampled_from([Fraction(1), Fraction(0)]))
def test_folding_changes_no_chance_even_where_greedy_play_loops(text, memory, temperature):
    model = counting.followers(text, memory).dialled(Dials(temperature))
    folding = Folding(model)

    def run(context, token):
        assert context in folding.contexts
        return folding.run(context, token)

    assert openings(model, 6, run) == openings(model, 6)
    if temperature:
        assert all(len(model.counts[each]) > 1 for each in folding.contexts[1:])


@given(TEXTS, st.lists(st.integers(0, 5), min_size=1, max_size=12))
def test_a_selection_keeps_its_figures_as_sentences_come_and_go(text, moves):
    selection = Selection(text, range(len(text.sequences)))
    for place in moves:
        selection.toggle(place % len(text.sequences))
    lines = [text.sequences[place] for place in selection.chosen]
    pairs = Counter(pair for line in lines for pair in pairwise(("", *line)))
    cards = {a: [n for (word, _), n in pairs.items() if word == a] for a, _ in pairs}
    model, found = counting.followers(Text(tuple(lines))), selection.variety
    assert found.choices == sum(len(card) > 1 for card in cards.values())
    assert found.uneven == sum(len(set(card)) > 1 for card in cards.values())
    assert found.new == pytest.approx(1 - sum(map(model.chance_of, set(lines))))
    assert found.length * len(lines) == pytest.approx(sum(map(len, lines)))
