"""A table of every pair of neighbours, and how well parts of a text estimate it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicebook.model.counting import Model
from dicebook.model.distribution import Distribution, alphabetical
from dicebook.model.text import END, START


@dataclass(frozen=True)
class Transitions:
    """A row for each token that has a follower. START and END are left out."""

    rows: dict[str, Distribution]

    @classmethod
    def of(cls, model: Model) -> "Transitions":
        rows = {}
        for (token,), followers in model.counts.items():
            counts = {follower: seen for follower, seen in followers.items() if follower != END}
            if counts and token != START:
                rows[token] = Distribution.of(counts)
        return cls({token: rows[token] for token in sorted(rows, key=alphabetical)})

    def count(self, first: str, second: str) -> int:
        return self.rows[first].weights.get(second, 0)

    def chance(self, first: str, second: str) -> Fraction:
        return self.rows[first].chance(second)

    def guesses(self, last: str, wanted: str) -> int:
        """How many tries it takes to name `wanted`, going from the likeliest follower down."""
        likely = self.rows[last].tokens if last in self.rows else ()
        return list(dict.fromkeys((*likely, *self.rows, wanted))).index(wanted) + 1


def places_of(tokens: Sequence[str], wanted: str) -> list[int]:
    return [place for place, token in enumerate(tokens) if token == wanted]


def samples(tokens: Sequence[str], places: Sequence[int], size: int) -> list[Counter[str]]:
    """Cut the text into samples of one size, and count in each what follows these places.

    A pair that is cut in two does not count, nor does a short sample left at the end.
    Samples with nothing to count are left out.
    """
    found = defaultdict[int, Counter[str]](Counter)
    whole = len(tokens) - len(tokens) % size
    for place in places:
        if place < whole and (place + 1) % size:
            found[place // size][tokens[place + 1]] += 1
    return list(found.values())
