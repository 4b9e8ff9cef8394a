"""A real model's recorded choices on a class's dice: its cards, and every path through them."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.cards import Card, card_with, throws_hint, with_throws
from dicebook.kit.dealing import Cards, side_by_side
from dicebook.kit.gamebook_cards import heading_of, row_of, signpost
from dicebook.kit.language import _
from dicebook.kit.tables import Data
from dicebook.kit.values import Faces
from dicebook.kit.wording import percent
from dicebook.model import faces
from dicebook.model.chatbot.gamebook import first_cards, odds
from dicebook.model.chatbot.record import (
    About,
    Answer,
    Continuation,
    Fork,
    Ids,
    Token,
    Way,
    in_bytes,
    spelt,
)
from dicebook.model.dice import Die, Reading
from dicebook.model.faces import DiceTable

FORMAT = 1


class GamebookMove(NamedTuple):
    """One row of one card."""

    card: int  # its number, from 1
    row: int  # its place, from 0
    way: Way
    faces: Faces | None  # that pick it, unless it is the only row
    chance: Fraction  # on the dice


@dataclass(frozen=True)
class Route:
    """A way through, from the first card to a stop."""

    moves: tuple[GamebookMove, ...]

    @cached_property
    def reply(self) -> Continuation:
        """Its `chance` is the model's own, before any dial."""
        return Continuation(tuple(token for move in self.moves for token in move.way.tokens))

    @property
    def chance(self) -> Fraction:
        """On the dice."""
        return math.prod((move.chance for move in self.moves), start=Fraction(1))

    @property
    def greedy(self) -> bool:
        """Whether the model finished it greedily."""
        return bool(self.moves[-1].way.greedy)


@dataclass(frozen=True)
class Gamebook:
    model: About
    answer: Answer
    dice: tuple[Die, ...]
    within: Fraction | None = None  # the worst error that rounding may make
    codes: Mapping[int, str] = field(default_factory=dict)  # that stand in for characters

    @property
    def forks(self) -> tuple[Fork, ...]:
        return self.answer.cards

    @property
    def numbers(self) -> range:
        return range(1, len(self.forks) + 1)

    def first(self, count: int) -> "Gamebook":
        return replace(self, answer=replace(self.answer, cards=first_cards(self.forks, count)))

    def without(self, lacking: Callable[[str], Iterable[str]]) -> "Gamebook":
        """To print, with bytes in place of the characters that no font has."""
        question = self.answer.question
        texts = {name: getattr(question, name) for name in ("prompt", "system", "begun")}
        every = "".join([*texts.values(), *(route.reply.text for route in self.routes)])
        codes = {ord(letter): in_bytes(letter) for letter in lacking(every)}
        shown: dict[str, Any] = {name: text.translate(codes) for name, text in texts.items()}
        answer = replace(self.answer, question=replace(question, **shown))
        return replace(self, answer=answer, codes=codes)

    @cached_property
    def tables(self) -> dict[int, DiceTable]:
        """By the cards' numbers."""
        temperature = self.answer.question.temperature
        return {
            number: faces.nearest(odds(fork.tokens, temperature), self.dice, self.within)
            for number, fork in zip(self.numbers, self.forks, strict=True)
        }

    def moves(self, number: int) -> list[GamebookMove]:
        """A card's rows."""
        if number not in self.numbers:
            raise DicebookError(f"This gamebook's cards are 1 to {len(self.forks)}, not {number}.")
        table, found = self.tables[number], list[GamebookMove]()
        for way, span in zip(self.forks[number - 1].rows, table.rows, strict=True):
            picked = Faces(table.die, span.first, span.last) if table.throws else None
            found.append(
                GamebookMove(number, len(found), way, picked, Fraction(span.width, table.used))
            )
        return found

    def cut(self, number: int) -> float:
        """The model's chance, at a card, for all the tokens that have no row."""
        return self.forks[number - 1].cut

    @cached_property
    def before(self) -> dict[int, tuple[Token, ...]]:
        """What has been written on reaching each card."""
        found: dict[int, tuple[Token, ...]] = {1: ()}
        for number, fork in enumerate(self.forks, 1):
            found |= {way.onward: found[number] + way.tokens for way in fork.rows if way.onward}
        return found

    def context(self, number: int) -> Ids:
        return (*self.answer.context, *(token.id for token in self.before[number]))

    @cached_property
    def routes(self) -> list[Route]:
        """Every reply that a pupil could reach, from the likeliest down."""

        def onward(moves: tuple[GamebookMove, ...], number: int) -> Iterator[Route]:
            for move in self.moves(number):
                made = (*moves, move)
                yield from onward(made, move.way.onward) if move.way.onward else [Route(made)]

        return sorted(onward((), 1), key=lambda route: -route.chance)

    @property
    def kept(self) -> float:
        """The model's own chance of writing one of those replies."""
        return sum(route.reply.chance for route in self.routes)

    @property
    def worst_error(self) -> Fraction:
        return max(table.worst_error for table in self.tables.values())

    def play(self, rolls: Sequence[int]) -> Route:
        """Follow some throws, using as many as it takes."""
        moves, number, left = list[GamebookMove](), 1, list(rolls)
        while number:
            table = self.tables[number]
            reading: Reading = tuple(left[: table.throws])
            if len(reading) < table.throws or not set(reading) <= set(table.die.faces):
                raise DicebookError(
                    f"These rolls do not take a {table.die.name} past card {number}."
                )
            del left[: table.throws]
            moves.append(self.moves(number)[int(table.token(reading) or 0)])
            number = moves[-1].way.onward
        return Route(tuple(moves))

    def written(self, move: GamebookMove, count: int | None = None) -> str:
        """What a row, or its first tokens, add. A character goes to the row that finishes it."""
        before, tokens = self.before[move.card], move.way.tokens[:count]
        more = bool(move.way.onward) or tokens != move.way.tokens
        added = spelt(before + tokens, so_far=more).removeprefix(spelt(before, so_far=True))
        return added.translate(self.codes)

    def card(self, number: int, hit: int | None = None) -> Card:
        moves, table = self.moves(number), self.tables[number]
        rows = [replace(row_of(m.way, partial(self.written, m)), hit=m.row == hit) for m in moves]
        before = spelt(self.before[number], so_far=True).translate(self.codes)
        cut = _("{share} cut", share=percent(self.cut(number), 0))
        return card_with(
            tuple(with_throws(table, lambda place: rows[int(place or 0)])),
            heading_of(number, before),
            " · ".join(filter(None, [throws_hint(table, len(self.dice) > 1), cut])),
            start=number == 1,
            context=(signpost(number),),
        )

    def cards(self, *numbers: int) -> Cards:
        """As they are printed, for a chapter, a sheet or a slide."""
        return side_by_side(list(map(self.card, numbers)))

    def hit(self, move: GamebookMove) -> Cards:
        """A card with one row picked out, for a slide."""
        return side_by_side([self.card(move.card, move.row)])

    @property
    def data(self) -> Data:
        """For a file of JSON, or a widget."""

        def row(move: GamebookMove) -> Data:
            way, token = move.way, move.way.tokens[0]
            return {
                "id": token.id,
                "token": token.text,
                "model_chance": token.chance,
                "chance": str(move.chance),
                "from": move.faces.ends[0] if move.faces else [],
                "to": move.faces.ends[-1] if move.faces else [],
                "ids": [each.id for each in way.tokens],
                "text": self.written(move),
                "greedy_from": way.greedy or None,
                "next": way.onward or None,
                "ends": way.tokens[-1].ends,
            }

        cards = [
            {
                "number": number,
                "context": self.context(number),
                "dice": [table.die.name] * table.throws,
                "cut": round(self.cut(number), 4),
                "rows": list(map(row, self.moves(number))),
            }
            for number, table in self.tables.items()
        ]
        about = {"model": self.model.name, "revision": self.model.revision}
        return {"format": FORMAT, **about, "prompt": self.answer.question.prompt, "cards": cards}
