"""Some of a text's sentences, with the state of their game kept up as they come and go."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import gcd, prod

from dicebook.model.text import START, Text
from dicebook.model.variety import Variety, is_uneven

LARGE = 20  # rows, on a card that one more sentence will hardly make even or uneven

Pairs = dict[str, Counter[str]]


class Selection:
    def __init__(self, text: Text, candidates: Iterable[int]) -> None:
        self.text = text
        self.pairs: dict[int, Pairs] = {place: {} for place in candidates}
        for place, pairs in self.pairs.items():
            for word, follower in pairwise((START, *text.closed(text.sequences[place]))):
                pairs.setdefault(word, Counter())[follower] += 1
        self.chosen: list[int] = []
        self.cards: dict[str, dict[str, int]] = {}
        self.choices = self.uneven = self.tokens = self.rows = 0

    def toggle(self, place: int) -> None:
        """Put a sentence in, or take it out."""
        step = -1 if place in self.chosen else 1
        (self.chosen.append if step > 0 else self.chosen.remove)(place)
        self.tokens += step * len(self.text.sequences[place])
        for word, more in self.pairs[place].items():
            card = self.cards.setdefault(word, {})
            self._count(card, -1)
            for token, times in more.items():
                card[token] = card.get(token, 0) + step * times
                if not card[token]:
                    del card[token]
            self._count(card, 1)

    def _count(self, card: dict[str, int], step: int) -> None:
        if len(card) > 1:
            counts = card.values()
            self.choices += step
            self.uneven += step * is_uneven(counts)
            # Roughly, for a d6: a heading, then rows, and more of those for a second throw.
            readings = sum(counts) // gcd(*counts)
            self.rows += step * (2 + len(card) + (4 if readings > 6 else 6 % readings > 0))

    def effect(self, place: int) -> tuple[int, int, int]:
        """How many more cards would have a choice, be uneven, and have a new row, with it."""
        choices = uneven = rows = 0
        for word, more in self.pairs[place].items():
            if len(old := self.cards.get(word, {})) > LARGE:
                rows += sum(token not in old for token in more)
            elif old:
                new = {**old, **{token: old.get(token, 0) + n for token, n in more.items()}}
                choices += (len(new) > 1) - (len(old) > 1)
                uneven += is_uneven(new.values()) - is_uneven(old.values())
                rows += len(new) - len(old)
            elif len(more) > 1:
                choices, rows = choices + 1, rows + len(more)
        return choices, uneven, rows

    @property
    def size(self) -> float:
        """About how many lines its folded cards would take."""
        return self.rows + self.tokens / 4

    @property
    def variety(self) -> Variety:
        def chance(place: int) -> float:
            return prod(
                (card[token] / sum(card.values())) ** times
                for word, more in self.pairs[place].items()
                if len(card := self.cards[word]) > 1
                for token, times in more.items()
            )

        length = self.tokens / max(len(self.chosen), 1)
        different = {self.text.sequences[place]: place for place in self.chosen}.values()
        return Variety(self.choices, self.uneven, length, 1 - sum(map(chance, different)))


def variety_of(text: Text) -> Variety:
    everything = Selection(text, range(len(text.sequences)))
    for place in everything.pairs:
        everything.toggle(place)
    return everything.variety
