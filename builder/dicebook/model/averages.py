"""What a game gives on average, worked out from its dice tables and not by trying it."""

from collections import defaultdict
from functools import cache
from math import prod
from typing import NamedTuple

from dicebook.model.game import Game
from dicebook.model.text import END, Tokens

NEGLIGIBLE = 1e-12  # a chance that a sentence is still going
PLACES = 6  # of the results, so that an average of exactly 6 is not 5.999…


class Averages(NamedTuple):
    """For one sequence."""

    tokens: float
    throws: float
    new: float  # the chance that it is none of the text's own


def averages(game: Game, limit: int) -> Averages:
    """Play is cut short after `limit` turns."""
    model, text = game.model, game.model.text

    @cache
    def chances(context: Tokens) -> dict[str, float]:
        table = game.table(context)
        rows = zip(table.distribution.tokens, table.widths, strict=True)
        return {token: width / table.used for token, width in rows}

    def chance_of(sequence: Tokens) -> float:
        steps = enumerate(text.closed(sequence))
        return prod(chances(model.context_after(sequence[:n])).get(each, 0) for n, each in steps)

    visits = defaultdict[Tokens, float](float)
    reached = {model.start: 1.0}  # the chance of being at each card on this turn
    for _turn in range(limit):
        onward = defaultdict[Tokens, float](float)
        for context, here in reached.items():
            visits[context] += here
            for token, chance in chances(context).items():
                if not text.stops(token):
                    onward[(*context, token)[1:]] += here * chance
        reached = onward
        if sum(reached.values()) < NEGLIGIBLE:
            break
    tokens = sum(often * (1 - chances(each).get(END, 0)) for each, often in visits.items())
    throws = sum(often * game.table(each).expected_throws for each, often in visits.items())
    copied = sum(chance_of(each) for each in dict.fromkeys(text.sequences) if len(each) <= limit)
    return Averages(*(round(float(each), PLACES) for each in (tokens, throws, max(1 - copied, 0))))
