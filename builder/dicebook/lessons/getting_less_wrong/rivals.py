"""What a network is measured against: counting the text, and copying it."""

from collections.abc import Sequence

from dicebook.model.text import Text


def counting_losses(
    text: Text, cut: int, longest: int, pretend_counts: Sequence[int]
) -> list[list[float]]:
    """Loss on the characters from `cut` on, by context length and then by pretend count.

    Each is the held-out loss of a `scoring.Guesser` with backoff. That works in exact fractions
    and takes seconds for each model on a long text, so here they are all marked together.
    """
    import numpy as np

    number = {character: n for n, character in enumerate(text.counts)}
    tokens = np.fromiter(map(number.get, text.sequences[0]), np.int64, text.tokens)
    pretend = np.array(pretend_counts)[:, None]
    contexts = np.zeros_like(tokens)  # each different context has a number of its own
    chances = np.full(1, 1 / text.distinct)
    losses = []
    for memory in range(longest + 1):
        _, pairs = np.unique(contexts * text.distinct + tokens, return_inverse=True)
        seen = np.bincount(pairs[:cut], minlength=len(tokens))[pairs[cut:]]
        # A follower table also counts the <end> that follows the training text.
        totals = np.bincount(contexts[: cut + bool(memory)], minlength=len(tokens) + 1)
        chances = (seen + pretend * chances) / (totals[contexts[cut:]] + pretend)
        losses.append(np.log(1 / chances).mean(axis=1).tolist())
        contexts = np.concatenate(([0], pairs[:-1] + 1))
    return losses


def longest_copy(written: str, training: str) -> str:
    """The longest stretch of what was written that is also in the training text."""
    best = ""
    for start in range(len(written)):
        while (stop := start + len(best) + 1) <= len(written) and written[start:stop] in training:
            best = written[start:stop]
    return best
