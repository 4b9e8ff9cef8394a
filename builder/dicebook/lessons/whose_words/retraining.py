"""Training a model again: on a second text, or on its own output."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from dicebook.model.counting import Model, followers
from dicebook.model.sampling import write
from dicebook.model.text import Text

# Far beyond any likely sentence, since one cut short would teach the next model a false ending.
LONGEST_SENTENCE = 10_000


def fine_tuned(model: Model, extra: Text, times: int = 1) -> Model:
    """A follower model with the counts of another text added, that many times over."""
    if not times:
        return model
    counts = {context: Counter(seen) for context, seen in model.counts.items()}
    for context, seen in followers(extra, model.memory).counts.items():
        counts.setdefault(context, Counter()).update({t: n * times for t, n in seen.items()})
    both = Text(model.text.sequences + extra.sequences * times, extra.unit)
    return replace(model, text=both, counts=counts)


def generations(original: Text, random: Random, keep_original: bool = False) -> Iterator[Text]:
    """The original, and then endless texts, each written by a model of the one before.

    Each has as many sequences as the original. With `keep_original`, every model counts that too.
    """
    text, model = original, followers(original)
    while True:
        yield text
        written = islice(write(model, random, LONGEST_SENTENCE), len(original.sequences))
        text = Text(tuple(written), original.unit)
        model = fine_tuned(followers(text), original, times=int(keep_original))
