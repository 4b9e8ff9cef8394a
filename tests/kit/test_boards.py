"""A board's cards, played as a pupil plays them."""

from fractions import Fraction

import pytest

from dicebook.kit.dealing import Cards
from dicebook.kit.paper import Format
from dicebook.kit.passages import board
from dicebook.kit.study import Study
from dicebook.kit.values import Rolls
from dicebook.model.dice import Die
from dicebook.model.options import Options
from dicebook.model.sampling import Recorded, play
from support import pupil
from support.books import DRAGON
from support.keys import last_two


@pytest.mark.parametrize(
    "options",
    [Options(temperature=Fraction(1, 2)), Options(temperature=Fraction(2)), Options(context=2)],
    ids=["cold", "hot", "two-words"],
)
def test_the_boards_play_by_their_printed_rules(options):
    study = Study(DRAGON, "Dragon", options)
    made = board(study, Format())
    columns = (column for sheet in made.sheets for column in sheet.cards.columns)
    cards = Cards(tuple(columns), 0)
    how = [last_two] * (options.context == 2)
    for seed in range(1, 30):
        rolls = tuple(1 + pow(seed + 1, n + 3, 101) % 6 for n in range(200))
        written = pupil.play_cards(cards, Rolls(Die(6), rolls), 14, *how)
        assert written == play(made.part_of(study).game, Recorded(rolls)).tokens
