"""Pairs of neighbours, as several lessons count them, list them and spoil them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from dicebook.kit.exercises import Draw
from dicebook.kit.study import Study
from dicebook.kit.values import Phrase, Word, joined, say
from dicebook.model.distribution import Distribution
from dicebook.model.text import START, Tokens


def tally(followers: Distribution) -> Phrase:
    return joined((say("{} {}", Word(each.token), each.seen) for each in followers.choices), ", ")


def before(study: Study, word: str) -> Distribution:
    """What comes just before the word: the table that reading each pair backwards gives."""
    pairs = (pair for each in study.text.sequences for pair in pairwise((START, *each)))
    return Distribution.of(Counter(first for first, second in pairs if second == word))


def fresh(study: Study, choices: Sequence[Word], wanted: int = 1) -> Sequence[Word]:
    """Leave out the word whose table the chapters print, if enough others remain."""
    others = [word for word in choices if word != study.example]
    return others if len(others) >= wanted else choices


def spoilt(draw: Draw, study: Study, tokens: Tokens) -> Tokens | None:
    """The sentence with a word changed or left out, so that exactly one pair is unseen."""
    seen = {
        (*context, token) for context, after in study.followers.counts.items() for token in after
    }
    wordy = list(map(str, study.words))
    for place in draw.shuffled(range(1, len(tokens) - 1)):
        for instead in [*((token,) for token in draw.shuffled(wordy)), ()]:
            changed = (*tokens[:place], *instead, *tokens[place + 1 :])
            unseen = [p for p in pairwise((START, *study.text.closed(changed))) if p not in seen]
            if len(unseen) == 1 and len(set(unseen[0])) == 2:
                return changed
    return None
