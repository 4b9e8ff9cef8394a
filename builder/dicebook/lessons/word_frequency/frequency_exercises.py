"""The worksheet's solvers."""

from collections.abc import Sequence
from fractions import Fraction

from dicebook.kit.exercises import Draw, Slip, Solution, blank, need
from dicebook.kit.rolling import tally_ranges
from dicebook.kit.study import Study
from dicebook.kit.values import Faces, say, table
from dicebook.kit.wording import decimal, percent, times, trimmed
from dicebook.lessons.word_frequency.frequency import (
    TAUGHT,
    Bag,
    bags,
    clearest,
)

__all__ = [
    "TAUGHT",
    "class_tally",
    "count_and_share",
    "counts_to_faces",
    "drawn_bag",
    "rounding_error",
    "unworked",
]


def unworked(study: Study, choices: Sequence[Bag], asked: Sequence[str]) -> Sequence[Bag]:
    """Leave out what the chapter works through, and tokens that the pupil is asked to count."""
    taught = clearest(study, [bag for bag in choices if len(bag.counts) == TAUGHT])
    new = [bag for bag in choices if not taught or bag.counts != taught.counts] or choices
    return [bag for bag in new if set(asked).isdisjoint(bag.tokens)] or new


def count_and_share(draw: Draw, study: Study) -> Solution:
    """given: tokens, asked. answer: table."""
    wordy = [token for token in study.ranked if token not in study.stops]
    no_stops = sum(map(study.count, wordy))
    rows = []
    # The class tally states the commonest word's count.
    one_for_each_count = {
        study.count(token): token for token in draw.shuffled(wordy[1:16] or wordy)
    }
    for token in draw.some(one_for_each_count.values(), draw.by_level(2, 3, 4)):
        count = study.count(token)
        row = [
            token,
            blank(count),
            blank(
                f"{count}/{study.tokens}",
                "word",
                [Slip(f"{count}/{no_stops}", "forgetting the full stop")],
            ),
        ]
        rows.append(row + [blank(percent(study.share(token)))] * (draw.level != "support"))
    head = ["Token", "Count", "Share, as a fraction", "As a percentage"][: len(rows[0])]
    return Solution(
        {"tokens": study.tokens, "asked": [row[0] for row in rows]}, {"table": table(head, rows)}
    )


def drawn_bag(draw: Draw, choices: Sequence[Bag], throws: int) -> Bag:
    """One of the bags that come nearest to needing this many throws."""
    need(choices, "several tokens with different counts")
    gap = min(abs(bag.exact.throws - throws) for bag in choices)
    return draw.pick([bag for bag in choices if abs(bag.exact.throws - throws) == gap])


def counts_to_faces(draw: Draw, study: Study, asked: Sequence[str] = ()) -> Solution:
    """given: throws, readings, first, last. answer: table."""
    choices = unworked(study, bags(study, study.die, draw.by_level(2, 3, 4)), asked)
    bag = drawn_bag(draw, choices, draw.by_level(1, 2, 2))
    dice = bag.exact
    ends = [
        Faces(dice.die, dice.die.reading(place, dice.throws)) for place in (0, dice.readings - 1)
    ]
    return Solution(
        {"throws": dice.throws, "readings": dice.readings, "first": ends[0], "last": ends[1]},
        {"table": bag.faces(hidden=True)},
        [
            f"The counts add up to {bag.total}, which goes into {dice.readings} "
            f"{times(bag.each)} with {bag.spare} over. "
            f"So multiply each count by {bag.each}."
        ],
    )


def rounding_error(draw: Draw, study: Study, asked: Sequence[str] = ()) -> Solution:
    """given: table, token, readings. answer: share, rounded, verdict."""
    unfair = [
        bag for bag in bags(study, study.die, draw.by_level(2, 3, 3)) if bag.rounded.worst_error
    ]
    need(unfair, "tokens whose counts do not fit the die exactly")
    choices = unworked(study, unfair, asked)
    fewest = min(bag.rounded.throws for bag in choices)
    bag = draw.pick([bag for bag in choices if bag.rounded.throws == fewest])
    token, readings = bag.worst, bag.rounded.readings
    share, rounded = bag.share(token), bag.on_dice(token)
    rows = [["Count", *bag.counts], ["Readings", *bag.rounded.widths]]
    gap = abs(Fraction(decimal(share * 100)) - Fraction(decimal(rounded * 100)))
    verdict = "too often" if rounded > share else "too seldom"
    return Solution(
        {
            "table": table(["Token", *bag.tokens], rows, align="l" + "c" * len(bag.tokens)),
            "token": token,
            "readings": readings,
        },
        {
            "share": blank(percent(share)),
            "rounded": blank(percent(rounded)),
            "verdict": blank(verdict, "word"),
        },
        [
            say(
                "It has {} of the {} counts, but {} of the {} readings: about {} points out.",
                int(share * bag.total),
                bag.total,
                int(rounded * readings),
                readings,
                trimmed(gap, 0),
            )
        ],
    )


def class_tally(draw: Draw, study: Study) -> Solution:
    """given: token, count, tokens, turns. answer: expected."""
    token = study.commonest_word
    turns = study.tokens * draw.between(2, draw.by_level(3, 6, 9))
    expected = study.share(token) * turns
    equal = Slip(trimmed(Fraction(turns, study.distinct), 1), "using Model 1")
    return Solution(
        {"token": token, "count": study.count(token), "tokens": study.tokens, "turns": turns},
        {"expected": blank(trimmed(expected), slips=[equal])},
        [
            f"{study.count(token)}/{study.tokens} × {turns} = {expected}.",
            tally_ranges(study.share(token)),
        ],
    )
