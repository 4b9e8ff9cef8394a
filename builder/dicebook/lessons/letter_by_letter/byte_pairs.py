"""Word pieces, learned by joining the commonest pair again and again: byte-pair encoding."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from dicebook.model.text import Tokens


class Merge(NamedTuple):
    left: str
    right: str
    seen: int  # times that the two were neighbours when they were chosen

    @property
    def piece(self) -> str:
        return self.left + self.right


def merged(pieces: Tokens, merge: Merge) -> Tokens:
    """Join the pair wherever it appears, working from the left."""
    done: list[str] = []
    for piece in pieces:
        if piece == merge.right and done and done[-1] == merge.left:
            done[-1] = merge.piece
        else:
            done.append(piece)
    return tuple(done)


def cut(word: str, merges: Iterable[Merge]) -> Tokens:
    """Any word, seen before or not, as pieces. Merges apply in the order they were learned."""
    pieces = tuple(word)
    for merge in merges:
        if merge.piece in word:
            pieces = merged(pieces, merge)
    return pieces


def learn(words: Mapping[str, int]) -> Iterator[Merge]:
    """Merges for words that appear so many times each, until no pair repeats.

    Pairs never cross from one word to the next. A tie goes to the pair that is met first.
    """
    spelt = {word: tuple(word) for word in words}
    counts = Counter[tuple[str, str]]()

    def tally(word: str, times: int) -> None:
        for pair in pairwise(spelt[word]):
            counts[pair] += times

    for word, times in words.items():
        tally(word, times)
    while (most := max(counts.values(), default=0)) > 1:
        pairs = (pair for pieces in spelt.values() for pair in pairwise(pieces))
        merge = Merge(*next(pair for pair in pairs if counts[pair] == most), most)
        yield merge
        # Only the words that hold the new piece need counting again.
        piece = merge.piece
        for word in [word for word in words if piece in word]:
            tally(word, -words[word])
            spelt[word] = merged(spelt[word], merge)
            tally(word, words[word])
