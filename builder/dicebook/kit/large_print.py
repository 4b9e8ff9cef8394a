"""A worksheet's cards, dealt again for a page that holds fewer ems."""

from dataclasses import replace
from functools import lru_cache

from dicebook.kit.cards import LINE, Card, card
from dicebook.kit.dealing import Cards, balanced
from dicebook.model.game import Game

# In ems of large print.
WIDTH = 32.9  # of A4, inside the edge that a copier may not reach
HEIGHT = 26.5  # that Letter has left beside a question's rules, throws and answer


def dealt(deck: list[Card]) -> Cards:
    return balanced(deck, WIDTH, tall=9 * LINE)


@lru_cache(maxsize=4)
def in_large_print(cards: Cards) -> Cards:
    deck: list[Card] = []
    for each in (part for column in cards.columns for part in column.cards):
        if deck and each.heading == deck[-1].continued.heading:
            deck[-1] = replace(deck[-1], rows=deck[-1].rows + each.rows)
        else:
            deck.append(each)
    return dealt(deck)


def shares_a_page(game: Game) -> bool:
    """Whether all of a game's cards fit on one page with a question about them."""
    deck = [card(game, context) for context in game.model.contexts]
    return all(each.least_width <= WIDTH for each in deck) and dealt(deck).height <= HEIGHT
