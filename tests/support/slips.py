"""Holding the wrong answers that a key prints to the mistakes that it blames them on."""

import re
from collections import Counter
from fractions import Fraction
from itertools import chain
from math import floor

from dicebook.document.views import spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Rolls
from support import pupil
from support.books import DRAGON, sheets

STOP = "forgetting the full stop"
ADDED = "adding the dice and counting that far along"
REVERSED = "reversing the order of the throws"
WASTED = "using a throw on an “always” card"

FEWEST_SHEETS = 12


def check_slips(lesson, mistakes, other_text=DRAGON):
    """`mistakes(sheet)` yields (exercise, place of the blank, cause, what that mistake gives).

    A set stands for a list in any order. Every printed slip must be among those yielded. Some
    are rare, so sheets are drawn until each cause has been printed.
    """
    settings = [(DRAGON, "support"), (DRAGON, "core"), (other_text, "stretch")]
    packs = (sheets(lesson, prose, level, variants=200) for prose, level in settings)
    made, printed = set(), set()
    for seen, sheet in enumerate(chain.from_iterable(zip(*packs, strict=True)), 1):
        results = {}
        for name, place, cause, result in mistakes(sheet):
            results[name, place + len(sheet[name].answers) if place < 0 else place, cause] = result
            made.add((name, cause))
        for name, question in sheet.items():
            for place, slips in enumerate(question.slips):
                for cause, slip in slips.items():
                    assert_reads(slip, results[name, place, cause], f"{name}: {cause}")
                    printed.add((name, cause))
        if seen >= FEWEST_SHEETS and made == printed:
            break
    assert made == printed, f"never printed: {made - printed}"


def assert_reads(slip, result, where):
    text = spoken(slip).replace("\u202f", " ")
    if isinstance(result, set):
        found, wanted = set(re.split(r"(?<=\S), | or ", text)), result
    else:
        found, wanted = text, spoken(result)
    assert found == wanted, f"{where} is printed as {found}, but gives {wanted}"


def misplay(question, cards, rolls, mistake, card_for):
    """What printed rolls give to a pupil who makes one mistake on every turn, with d6s."""
    deck, throws, written = pupil.read_cards(cards), list(rolls.faces), []
    limit = int(re.search(r"after (\d+) tokens", question.wording)[1])
    while len(written) < limit and not (written and written[-1] in pupil.CLOSERS):
        rows = deck.get("Every turn") or deck.get(card_for(written))
        if rows is None:
            break
        size = pupil.throws_on(rows)
        used = size or int("always" in mistake)
        if len(throws) < used:
            break
        reading, throws = tuple(throws[:size]), throws[used:]
        if size:
            if "reversing" in mistake:
                reading = reading[::-1]
            if "adding" in mistake:
                reading = tuple(map(int, pupil.readings(size)[sum(reading) - 1].split("-")))
        written += pupil.written_by(pupil.row_for(rows, reading))
    return " ".join(pupil.tokens_in([written]))


def unstopped(tokens):
    return [token for token in tokens if token not in pupil.CLOSERS]


def leaders(lines, word):
    return Counter({a: n for (a, b), n in pupil.pairs_in(lines).items() if b == word})


def tallied(box):
    return {f"{token} {count}" for token, count in box.items()}


def best_chance(box):
    return Fraction(max(box.values()), box.total())


def fixed(value, places=2):
    units = floor(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    return f"{'−' if value < 0 and units else ''}{units / 10**places:.{places}f}"


def stated(pattern, question):
    return re.search(pattern, question.wording)[1]


def misplays(sheet, causes, context=1):
    question = sheet["rolls"]

    def card_for(written):
        return " ".join(["START", *written][-context:])

    for cause in causes:
        played = misplay(question, *question.of(Cards), *question.of(Rolls), cause, card_for)
        yield "rolls", 0, cause, played
