"""A game's tables as plain data: the JSON of `dicebook tables`, which the widgets read too."""

from collections.abc import Iterator
from math import gcd
from typing import Any

from dicebook.model.branches import branches
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.text import END, Tokens

FORMAT = 1

Data = dict[str, Any]


def chance(weight: int, total: int) -> str:
    common = gcd(weight, total)
    return "1" if weight == total else f"{weight // common}/{total // common}"


def table_data(context: Tokens, table: DiceTable) -> Data:
    total, again = table.distribution.total, table.again
    return {
        "context": context,
        "dice": [table.die.name] * table.throws,
        "rows": [
            {
                "token": choice.token,
                "count": choice.seen,
                "chance": chance(choice.weight, total),
                "from": span.first,
                "to": span.last,
            }
            for choice, span in zip(table.distribution.choices, table.rows, strict=True)
        ],
        "again": again and {"from": again.first, "to": again.last},
    }


def card_data(context: Tokens, table: DiceTable) -> Data:
    """A table for a widget, with the rows that its card is drawn in."""
    drawn = [each._asdict() for each in branches(table)] if table.throws else []
    return table_data(context, table) | {"branches": drawn}


def each_table(game: Game) -> Iterator[Data]:
    return (table_data(context, table) for context, table in game.tables())


def summary(game: Game) -> Data:
    text = game.model.text
    found: Data = {
        "format": FORMAT,
        "odds": game.odds,
        "tokens": text.tokens,
        "distinct": text.distinct,
    }
    if game.odds == "nearest":
        found["worst_error"] = str(game.worst_error)
    return found


def game_data(game: Game) -> Data:
    """All that a widget needs in order to play."""
    text = game.model.text
    return {
        "unit": text.unit,
        "start": game.model.start,
        "stops": [END, *sorted(filter(text.stops, text.counts))],
        "tables": [card_data(context, table) for context, table in game.tables()],
    }
