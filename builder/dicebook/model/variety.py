"""How much play there is in a text's follower model, and the targets for a good game."""

from collections.abc import Collection
from typing import NamedTuple

CHOICES = 14  # cards with a choice
UNEVEN = 4  # of those, cards with a favourite
SHORTEST, LONGEST = 6, 14  # tokens in the average sentence
NEW = 0.8  # of the sentences rolled, those that are not in the text


class Variety(NamedTuple):
    choices: int
    uneven: int
    length: float  # play visits each card as often as the text does, so this is the text's too
    new: float

    @property
    def shortfall(self) -> float:
        """How far it is from the targets, counted roughly in cards."""
        cards = max(CHOICES - self.choices, 0) + max(UNEVEN - self.uneven, 0)
        length = max(SHORTEST - self.length, self.length - LONGEST, 0)
        return cards + length + 20 * max(NEW - self.new, 0)

    @property
    def good(self) -> bool:
        return not self.shortfall


def is_uneven(weights: Collection[int]) -> bool:
    return min(weights) != max(weights)
