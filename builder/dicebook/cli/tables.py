"""dicebook tables: every dice table of a text, as text, JSON or CSV."""

import argparse
import csv
import json
import re
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from dicebook.cli.arguments import add_text, settings_of
from dicebook.cli.passages import add_passage, counted
from dicebook.kit.tables import chance, each_table, summary
from dicebook.kit.values import Faces, visible
from dicebook.kit.wording import percent, plural, points
from dicebook.model.dice import Die, Reading
from dicebook.model.faces import DiceTable, Span
from dicebook.model.game import Game
from dicebook.model.text import Tokens

NOT_TEXT = re.compile(r"\d|\A(?: *[-=+@\t\r]|'|(?i:true|false)\Z)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=list(FORMATS), default="text", help="(default: text)")
    add_passage(parser)
    add_text(parser)


def run(args: argparse.Namespace) -> None:
    FORMATS[args.format](counted(args, settings_of(args)).game)


def context_label(context: Tokens) -> str:
    return " ".join(map(visible, context)) or "every turn"


def span_label(table: DiceTable, span: Span) -> str:
    return faces_label(table.die.sides, span.first, span.last) if table.throws else "always"


@lru_cache(maxsize=1 << 15)
def faces_label(sides: int, first: Reading, last: Reading) -> str:
    return Faces(Die(sides), first, last).label


@lru_cache(maxsize=1 << 15)
def in_turn(reading: Reading) -> str:
    return " then ".join(map(str, reading))


def dice_label(table: DiceTable) -> str:
    return " ".join([table.die.name] * table.throws) or "no throw"


def as_text(game: Game) -> None:
    text = game.model.text
    odds = "Exact odds."
    if game.odds == "nearest":
        odds = f"Nearest odds: the worst is out by {points(game.worst_error)}."
    print(f"{plural(text.tokens, 'token')}, {text.distinct:,} distinct. {odds}")
    for context, table in game.tables():
        sys.stdout.write("\n".join(["", *text_lines(context, table), ""]))


def roughly(weight: int, total: int) -> str:
    return f"about {percent(Fraction(weight, total), 2)}"


def text_lines(context: Tokens, table: DiceTable) -> Iterator[str]:
    yield f"{context_label(context)} ({dice_label(table)})"
    total, again = table.distribution.total, table.again
    shown = chance if table.distribution.rational else roughly
    rows = [
        (
            span_label(table, span),
            visible(each.token),
            f"seen {each.seen:,}, chance {shown(each.weight, total)}",
        )
        for each, span in zip(table.distribution.choices, table.rows, strict=True)
    ]
    rows += [(span_label(table, again), "(roll again)", "")] if again else []
    first, second = (min(max(len(row[n]) for row in rows), 40) for n in (0, 1))
    yield from (
        f"  {faces:<{first}}  {token:<{second}}  {odds}".rstrip() for faces, token, odds in rows
    )


def as_json(game: Game) -> None:
    """One table to a line, written as each is worked out."""
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    sys.stdout.write(encode(summary(game)).removesuffix("}") + ', "tables": [')
    for place, table in enumerate(each_table(game)):
        sys.stdout.write((",\n " if place else "\n ") + encode(table))
    print("]}")


def inert(cell: str) -> str:
    """A cell that a spreadsheet will show as it is, and not as a formula, number or date."""
    return "'" + cell if NOT_TEXT.search(cell) else cell


def as_csv(game: Game) -> None:
    """A spreadsheet takes 1-3 and 2/5 for dates, so faces are spaced and a chance is two cells."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["context", "token", "count", "chance_in", "out_of", "dice", "from", "to"])
    between = " " if game.model.text.unit == "word" else ""
    for context, table in game.tables():
        after, dice = inert(between.join(context)), " ".join([table.die.name] * table.throws)
        cells = [
            (
                inert(each.token),
                each.seen,
                *f"{chance(each.weight, table.distribution.total)}/1".split("/")[:2],
            )
            for each in table.distribution.choices
        ]
        spans = filter(None, [*table.rows, table.again])
        for row, span in zip([*cells, ("<roll again>", "", "", "")], spans, strict=False):
            writer.writerow([after, *row, dice, in_turn(span.first), in_turn(span.last)])


FORMATS = {"text": as_text, "json": as_json, "csv": as_csv}
