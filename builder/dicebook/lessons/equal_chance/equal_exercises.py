"""The worksheet's solvers."""

from collections import Counter
from fractions import Fraction
from itertools import product

from dicebook.kit.cards import AGAIN
from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.rolling import tally_ranges
from dicebook.kit.study import Study
from dicebook.kit.values import Faces, Word, listed, say, table
from dicebook.lessons.equal_chance.equal import (
    D6,
    totals,
)
from dicebook.model.distribution import Distribution
from dicebook.model.faces import DiceTable

__all__ = ["AGAIN", "D6", "added_or_ordered", "class_tally", "fair_card", "two_spinners"]


def added_or_ordered(draw: Draw) -> Solution:
    """given: first, second, total, other. answer: readings, ordered, total, other."""
    first, second = draw.some(D6.faces, 2)
    two, total = totals(D6, D6), first + second
    other = draw.pick([each for each in two.ways if two.ways[each] != two.ways[total]])

    def ways_to(wanted: int) -> object:
        readings = [Faces(D6, (n, wanted - n)) for n in D6.faces if wanted - n in D6.faces]
        return say(
            "A total of {} comes from {}: {} out of {}.",
            wanted,
            listed(readings),
            len(readings),
            two.readings,
        )

    def chance(wanted: int) -> object:
        alike = Slip(Fraction(1, len(two.ways)), "treating all totals as equally likely")
        return blank(two.chance(wanted), slips=[alike])

    return Solution(
        {
            "first": Faces(D6, (first,)),
            "second": Faces(D6, (second,)),
            "total": total,
            "other": other,
        },
        {
            "readings": blank(two.readings, slips=[Slip(len(two.ways), "adding the dice")]),
            "ordered": blank(
                Fraction(1, two.readings), slips=[Slip(two.chance(total), "adding the dice")]
            ),
            "total": chance(total),
            "other": chance(other),
        },
        [ways_to(total), *[ways_to(other)] * (draw.level != "support")],
    )


def two_spinners(draw: Draw) -> Solution:
    """No die has these sizes, so neither the chapter's grid nor its widget has the answers.

    given: sizes, grid, first, second, total, other. answer: readings, ordered, total, other.
    """
    sizes = draw.pick(draw.by_level((3, 5), (3, 5), (5, 7))), draw.pick((4, 5, 6))
    down, across = (range(1, size + 1) for size in sizes)
    readings = list(product(down, across))
    ways = Counter(map(sum, readings))
    first, second = draw.pick(readings)
    total = first + second
    other = draw.pick([each for each in ways if ways[each] != ways[total]])

    def ways_to(wanted: int) -> str:
        found = ", ".join(f"{a} then {b}" for a, b in readings if a + b == wanted)
        return f"A total of {wanted} comes from {found}: {ways[wanted]} out of {len(readings)}."

    def chance(wanted: int) -> object:
        alike = Slip(Fraction(1, len(ways)), "treating all totals as equally likely")
        return blank(Fraction(ways[wanted], len(readings)), slips=[alike])

    grid = table(["+", *across], ([a, *(a + b for b in across)] for a in down), style="grid")
    added = Slip(Fraction(ways[total], len(readings)), "adding the spins")
    asked = [total] if draw.level == "support" else [total, other]
    return Solution(
        {
            "sizes": sizes,
            "grid": grid,
            "first": first,
            "second": second,
            "total": total,
            "other": other,
        },
        {
            "readings": blank(len(readings), slips=[Slip(len(ways), "adding the spins")]),
            "ordered": blank(Fraction(1, len(readings)), slips=[added]),
            "total": chance(total),
            "other": chance(other),
        },
        [f"{sizes[0]} × {sizes[1]} = {len(readings)} readings.", *map(ways_to, asked)],
    )


def fair_card(draw: Draw, study: Study) -> Solution:
    """given: nothing. answer: each, spare, table."""
    tokens = draw.some(study.ranked, draw.pick(draw.by_level((3, 4), (5, 7), (8, 10))))
    each = D6.sides**2 // len(tokens)
    dice = DiceTable(Distribution.of(dict.fromkeys(tokens, 1)), D6, 2, (each,) * len(tokens))
    rows = [
        [
            Word(span.token) if span.token else AGAIN,
            *(blank(Faces(D6, end)) for end in (span.first, span.last)),
        ]
        for span in filter(None, [*dice.rows, dice.again])
    ]
    spare = dice.readings - dice.used
    return Solution(
        {},
        {"each": blank(each), "spare": blank(spare), "table": table(["Token", "From", "To"], rows)},
        [f"{dice.readings} ÷ {len(tokens)} is {each}, with {spare} left over."],
    )


def class_tally(draw: Draw, study: Study) -> Solution:
    """The whole class must watch one token, so it is never drawn.

    given: token, turns, few. answer: chance, expected, any (of the few).
    """
    token = study.commonest_word
    each = draw.between(*draw.by_level((2, 5), (6, 15), (16, 30)))
    chance = Fraction(1, study.distinct)
    slips = [Slip(study.share(token), "using its count in the text, which Model 1 ignores")]
    if study.stops:
        slips.append(
            Slip(Fraction(1, study.distinct - len(study.stops)), "forgetting the full stop")
        )
    few = draw.some(study.ranked, draw.between(2, min(4, max(study.distinct - 1, 2))))
    by_count = Slip(sum(map(study.share, few)), "using the counts, which Model 1 ignores")
    return Solution(
        {"token": token, "turns": each * study.distinct, "few": listed(few, "or")},
        {
            "chance": blank(chance, slips=slips),
            "expected": blank(each),
            "any": blank(len(few) * chance, slips=[by_count]),
        },
        [
            f"Each of the {study.distinct} tokens has a chance of {chance}.",
            f"{each * study.distinct} ÷ {study.distinct} = {each}.",
            tally_ranges(chance),
        ],
    )
