"""A text as the network reads it: numbered characters, with the last tenth held out."""

from itertools import chain

import numpy as np

from dicebook.errors import DicebookError
from dicebook.model.neural.layers import Array
from dicebook.model.neural.settings import Shape
from dicebook.model.text import Text

SHORTEST = 100
MOST_DISTINCT = 6000  # room for a Chinese novel


class Corpus:
    def __init__(self, text: Text) -> None:
        if text.tokens < SHORTEST:
            raise DicebookError(
                f"The text is too short to train on: it needs at least {SHORTEST} characters "
                f"and has {text.tokens}."
            )
        if text.distinct > MOST_DISTINCT:
            raise DicebookError(
                f"The text has {text.distinct:,} different characters, and the network can learn "
                f"at most {MOST_DISTINCT:,}. Use a shorter part of it, or keep to one script."
            )
        self.text = text
        # Commonest first, like the rows of a dice table.
        self.alphabet = sorted(text.counts, key=lambda token: (-text.counts[token], token))
        number = {character: n for n, character in enumerate(self.alphabet)}
        self.numbers = np.fromiter(map(number.get, chain(*text.sequences)), np.int32, text.tokens)
        cut = text.tokens * 9 // 10
        self.train = range(1, cut)  # nothing comes before character 0, so it is never guessed
        self.held_out = range(cut, text.tokens)

    @property
    def shape(self) -> Shape:
        return Shape(vocabulary=len(self.alphabet))

    def spell(self, numbers: Array | list[int]) -> tuple[str, ...]:
        return tuple(self.alphabet[number] for number in numbers)

    def passages(self, starts: Array, context: int) -> Array:
        """One character longer than the context, so that the last guess has an answer."""
        passages: Array = self.numbers[starts[:, None] + np.arange(context + 1)]
        return passages

    def batch(self, size: int, context: int, random: np.random.RandomState) -> Array:
        """Passages picked at random from the training part."""
        starts = random.randint(self.train.stop - context, size=size, dtype=np.int64)
        return self.passages(starts, context)

    def passages_in(self, part: range, context: int) -> int:
        """How many passages a whole exam on that part has."""
        return len(part[:: max(1, context // 2)])

    def exam(self, part: range, context: int, limit: int | None = None) -> tuple[Array, Array]:
        """Passages that cover a part of the text, and which guesses in them to mark.

        Passages overlap by half and only the new half is marked, so that each character counts
        once and is guessed with plenty before it. `limit` keeps that many, evenly spread.
        """
        stride = max(1, context // 2)
        firsts = np.arange(part.start, part.stop, stride)
        if limit is not None and len(firsts) > limit:
            firsts = firsts[np.arange(limit) * len(firsts) // limit]
        stops = np.minimum(firsts + stride, part.stop)
        starts = np.maximum(stops - context - 1, 0)
        guessed = starts[:, None] + np.arange(1, context + 1)
        marked = (firsts[:, None] <= guessed) & (guessed < stops[:, None])
        return self.passages(starts, context), marked
