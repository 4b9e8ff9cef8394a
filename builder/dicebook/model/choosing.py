"""Choosing, from anywhere in a text, the sentences that make the best game."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from heapq import nlargest
from itertools import islice
from math import log
from random import Random

from dicebook.model.sampling import pick
from dicebook.model.selection import Selection
from dicebook.model.text import Text, Tokens
from dicebook.model.variety import CHOICES, LONGEST, SHORTEST, UNEVEN

CANDIDATES = 400
TOKENS = 130  # that make a good game on one sheet, and can still be counted by hand
AMPLE = 32  # a merit beyond which it is not worth the time to look for better
STEPS, WANDERED = 2500, 60  # for the random search, and the sentences that it looks among

Places = tuple[int, ...]
Fits = Callable[[Places], bool]


def choose(text: Text, wanted: Callable[[Tokens], bool], fits: Fits, sheets: int) -> Places:
    """The places of some wanted sentences, in the text's order. None, if not even one fits."""
    pool = candidates(text, wanted, CANDIDATES + 50 * (sheets - 1))
    selection, fits = Selection(text, pool), cache(fits)
    more, enough = pool[:1], TOKENS * sheets
    while more and selection.tokens < enough:
        for place in more:
            selection.toggle(place)
        more = best_to_add(selection, sheets)
        if sheets > 1 and selection.tokens >= enough and fits(in_order(selection.chosen)):
            enough = selection.tokens * 3 // 2
    keep(selection, fitting(selection.chosen, fits, step=1 + sheets // 4))
    if sheets == 1 and pool:
        polish(selection, fits)
        if not selection.variety.good:
            wander(selection, pool[:WANDERED], fits)
            polish(selection, fits)
    return in_order(selection.chosen)


def in_order(places: Iterable[int]) -> Places:
    return tuple(sorted(places))


def candidates(text: Text, wanted: Callable[[Tokens], bool], most: int) -> list[int]:
    """Sentences of a handy length and in the text's common words, none of them twice."""
    # Beyond a point, being commoner still only makes one card enormous.
    commonness = {each: log(min(n, text.tokens / 400 + 3)) for each, n in text.counts.items()}
    first = dict[Tokens, int]()
    for place, sequence in enumerate(text.sequences):
        first.setdefault(sequence, place)

    def promise(sequence: Tokens) -> tuple[int, float]:
        if awkward := max(5 - len(sequence), len(sequence) - LONGEST - 2, 0):
            return -awkward, 0
        return 0, sum(map(commonness.__getitem__, sequence)) / (len(sequence) + 1)

    ranked = sorted(first, key=promise, reverse=True)
    return [first[each] for each in islice(filter(wanted, ranked), most)]


def gain(selection: Selection, place: int) -> float:
    """What a sentence would add to the game, for the room that it takes."""
    choices, uneven, rows = selection.effect(place)
    length = len(selection.text.sequences[place])
    average = (selection.tokens + length) / (len(selection.chosen) + 1)
    # Aim well inside the targets, since the last sentences may not fit.
    strays = max(SHORTEST + 2 - average, average - LONGEST + 2, 0)
    worth = choices * (1 if selection.choices < CHOICES + 4 else 0.6) + 0.15 * rows
    worth += uneven * (0.9 if selection.uneven < UNEVEN + 2 else 0.3)
    return worth / (length + 4) - 0.04 * strays


def best_to_add(selection: Selection, count: int, barred: Sequence[int] = ()) -> list[int]:
    others = selection.pairs.keys() - {*selection.chosen, *barred}
    return nlargest(count, sorted(others), key=partial(gain, selection))


def fitting(order: Sequence[int], fits: Fits, step: int) -> Sequence[int]:
    """As many as fit, from the first, to within a `step`."""
    counts = [0, *range(1, len(order), step), len(order)] if order else [0]
    too_many = bisect_left(counts, True, 1, key=lambda count: not fits(in_order(order[:count])))
    return order[: counts[too_many - 1]]


def keep(selection: Selection, places: Iterable[int]) -> None:
    for place in sorted(set(places) ^ set(selection.chosen)):
        selection.toggle(place)


def merit(selection: Selection) -> tuple[bool, float]:
    """Whether it meets the targets, then how nearly or how amply."""
    found = selection.variety
    score = found.choices + found.uneven + 10 * found.new - 3 * found.shortfall
    return found.good, score + selection.tokens / 100 if selection.chosen else -1e9


def polish(selection: Selection, fits: Fits) -> None:
    """Fill any room that is left, and try a better sentence in place of each."""
    best = merit(selection)

    def add_better(barred: Sequence[int], tries: int) -> bool:
        nonlocal best
        for other in best_to_add(selection, tries, barred):
            selection.toggle(other)
            if (score := merit(selection)) > best and fits(in_order(selection.chosen)):
                best = score
                return True
            selection.toggle(other)
        return False

    while selection.tokens < TOKENS and add_better((), 4):
        pass
    for place in list(selection.chosen):
        if best >= (True, AMPLE):
            break
        selection.toggle(place)
        if not add_better([place], 2):
            selection.toggle(place)


def wander(selection: Selection, pool: Sequence[int], fits: Fits) -> None:
    """Swap sentences at random, favouring what is small and near the targets (annealing).

    A short story has few ways to meet them, which adding the best sentence each time can miss.
    """

    @cache  # most swaps are undone, and then come up again
    def cost(places: Places) -> float:
        keep(selection, places)
        if (variety := selection.variety).good:
            sizes[places] = selection.size
        return variety.shortfall + selection.size / 25

    def toggle(places: Iterable[int]) -> None:
        for place in places:
            (chosen.remove if place in chosen else chosen.append)(place)

    random, start, chosen = Random(0), in_order(selection.chosen), list(selection.chosen)
    sizes, good = dict[Places, float](), dict[Places, float]()
    now = cost(start)
    for _ in range(min(STEPS, 2 ** len(pool))):
        moved = [pool[pick(random, len(pool))]]
        if chosen and random.random() < 0.7:
            moved.append(chosen[pick(random, len(chosen))])
        toggle(moved)
        if (then := cost(places := in_order(chosen))) < now - 0.45 * log(1 - random.random()):
            now = then
            if places in sizes:
                good[places] = sizes[places]
        else:
            toggle(moved)
    keep(selection, chosen)
    selection.chosen = chosen  # in the order that they came
    smallest = sorted(good, key=good.__getitem__)[:12]
    keep(selection, next((each for each in smallest if fits(each)), start))
