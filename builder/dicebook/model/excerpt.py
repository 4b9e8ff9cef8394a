"""A part of a text, and the run of its sequences that branches most."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from dicebook.model.text import Text, Tokens

# Looking further finds little better, and a novel would take seconds.
SEARCH_TOKENS = 30_000


class Excerpt(NamedTuple):
    places: tuple[int, ...]  # of its sequences, from 0
    cut: int = 0  # the tokens kept of its one sequence, if that was too long

    def of(self, text: Text) -> Text:
        return Text(tuple(text.sequences[n][: self.cut or None] for n in self.places), text.unit)

    @property
    def runs(self) -> list[tuple[int, int]]:
        """The first and last of each run of neighbours, numbered from 1."""
        found: list[tuple[int, int]] = []
        for number in (place + 1 for place in self.places):
            first = found.pop()[0] if found and found[-1][1] == number - 1 else number
            found.append((first, number))
        return found

    @property
    def written(self) -> str:
        """As --passage takes it, such as 3,5,12-14."""
        return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in self.runs)


def excerpt(text: Text, budget: int) -> Excerpt:
    """The run of whole sequences, of at most `budget` tokens, with the most branching."""
    sequences = text.sequences
    if text.tokens <= budget:
        return Excerpt(tuple(range(len(sequences))))
    window = Window(text)
    best, first, searched = (-1, 0, 0, 0), 0, 0
    for last, sequence in enumerate(sequences):
        if len(sequence) > budget:
            window, first = Window(text), last + 1
            continue
        window.change(sequence, 1)
        while window.tokens > budget:
            window.change(sequences[first], -1)
            first += 1
        best = max(best, (window.branching, window.tokens, -first, last))
        searched += len(sequence)
        if searched > SEARCH_TOKENS:
            break
    _, tokens, before, last = best
    longest = max(range(len(sequences)), key=lambda place: len(sequences[place]))
    if tokens < budget // 4 and len(sequences[longest]) > budget:
        return Excerpt((longest,), budget)
    return Excerpt(tuple(range(-before, last + 1)))


class Window:
    """A running score for a stretch of text as sequences enter and leave it."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.pairs = Counter[tuple[str, str]]()
        self.followers = Counter[str]()
        self.tokens = 0
        self.branching = 0  # extra followers beyond each word's first

    def change(self, sequence: Tokens, step: int) -> None:
        self.tokens += step * len(sequence)
        for pair in pairwise(self.text.closed(sequence)):
            was = self.pairs[pair]
            self.pairs[pair] = was + step
            if bool(was) != bool(was + step):
                word = pair[0]
                self.branching -= max(self.followers[word] - 1, 0)
                self.followers[word] += step
                self.branching += max(self.followers[word] - 1, 0)
