"""A worksheet's cards, dealt again for a page that holds fewer ems."""

from dataclasses import replace

from dicebook.kit.cards import LINE, Card
from dicebook.kit.dealing import Cards, balanced

WIDTH = 32  # of a worksheet on A4, in ems of large print


def in_large_print(cards: Cards) -> Cards:
    deck: list[Card] = []
    for each in (card for column in cards.columns for card in column.cards):
        if deck and each.heading == deck[-1].continued.heading:
            deck[-1] = replace(deck[-1], rows=deck[-1].rows + each.rows)
        else:
            deck.append(each)
    return balanced(deck, WIDTH, tall=9 * LINE)
