"""The board that a class holds, as slides show it: its own rules, cards and throws."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from dicebook.errors import DicebookError
from dicebook.kit.boards import Layout, best_layout
from dicebook.kit.cards import Card, as_context, heading_of, row_for
from dicebook.kit.dealing import Cards, side_by_side
from dicebook.kit.exercises import Draw
from dicebook.kit.rolling import chosen_play
from dicebook.kit.rules import Rules
from dicebook.kit.study import Study
from dicebook.kit.tables import Data
from dicebook.kit.throws import thrown
from dicebook.kit.values import Display, Faces, Phrase, Sentence, Word, phrase, visible
from dicebook.model.dice import Die, Reading
from dicebook.model.sampling import LINE_LIMIT, Turn
from dicebook.model.text import Tokens
from dicebook.model.tokens import spell

PLAYS_TRIED = 12
LIVE_LETTERS = 60
EASY_CARD = 14  # its height, in ems


@dataclass(frozen=True)
class LiveDice(Display):
    """Dice to throw on the screen. With `game`, each throw is looked up on a board."""

    die: Die
    count: int = 1
    game: Data | None = None
    others: tuple[Die, ...] = ()  # that the game also uses

    @property
    def json(self) -> str:
        faces = {
            die.name: {face: Faces(die, (face,)).mark(face) for face in die.faces}
            for die in (self.die, *self.others)
        }
        return json.dumps({"dice": [self.die.name] * self.count, "faces": faces, "game": self.game})

    @property
    def still(self) -> Phrase:
        """What stands in for them where no script runs."""
        dice = Faces(self.die, (self.die.faces[-1],) * self.count)
        if self.count > 1:
            return phrase("{dice} Throw real ones.", dice=dice)
        return phrase("{dice} Throw a real one.", dice=dice)


class BoardMove(NamedTuple):
    """One visit to a card."""

    heading: str
    card: Cards  # with the row that was hit picked out
    thrown: int  # how many throws the card needs
    throws: object
    words: Word | Sentence  # that the row says to write
    so_far: Sentence


def live(die: Die, count: int = 1) -> LiveDice:
    return LiveDice(die, count)


@dataclass(frozen=True)
class ClassBoard:
    study: Study
    _shown: dict[Card, Cards] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def _layout(self) -> Layout:
        return best_layout(self.study)

    @property
    def rules(self) -> Rules:
        return self._layout.rules

    @property
    def folded(self) -> bool:
        return self._layout.folded

    @cached_property
    def contexts(self) -> Sequence[Tokens]:
        """Those that have cards, in the board's order."""
        return tuple(self._deck)

    @cached_property
    def _deck(self) -> dict[Tokens, Card]:
        return {each.context: each for each in self._layout.deck}

    @property
    def start(self) -> Cards:
        return self.cards(self.study.game.model.start)

    def has(self, context: Sequence[str] | str) -> bool:
        return as_context(context) in self.contexts

    def cards(self, *contexts: Sequence[str] | str) -> Cards:
        return side_by_side([self._card(as_context(each)) for each in contexts])

    def hit(self, context: Sequence[str] | str, token: str) -> Cards:
        """A card, with a token's rows picked out."""
        whole = self._card(as_context(context))
        rows = tuple(replace(row, hit=row.token == token) for row in whole.rows)
        return side_by_side([replace(whole, rows=rows)])

    def play(self, draw: Draw, moves: int = 5) -> list[BoardMove]:
        """A sentence to teach with, which visits about so many cards."""
        game = self.study.game
        if game.model.text.unit != "word" or not game.model.memory:
            return list(self._moves(chosen_play(draw, game, moves, moves).turns))

        def awkwardness(found: list[BoardMove]) -> tuple[float, ...]:
            tallest = max(each.card.height for each in found)
            return (
                not game.model.text.stops(found[-1].so_far.tokens[-1]),
                len(found) < min(moves, 3),
                max(tallest, EASY_CARD),
                max(abs(len(found) - moves), 1),
                not any(each.thrown > 1 for each in found),  # play stalls there, unless it is shown
                abs(len(found) - moves),
            )

        plays = (chosen_play(draw, game, moves, LINE_LIMIT) for _ in range(PLAYS_TRIED))
        return min((list(self._moves(each.turns)) for each in plays), key=awkwardness)

    @property
    def live(self) -> LiveDice:
        game = self.study.game
        unit = game.model.text.unit
        places = {context: n for n, context in enumerate(self.contexts)}

        def row_data(context: Tokens, token: str | None, last: Reading) -> Data:
            run = row_for(game, context, token, self._layout.folding).tokens
            onward = (
                None if game.model.text.stops(run[-1]) else places.get((*context, *run)[len(run) :])
            )
            return {
                "to": last,
                "label": spell(map(visible, run)),
                "text": spell(run, unit),
                "length": len(run),
                "next": onward,
            }

        cards = [
            {
                "heading": heading_of(context, game),
                "dice": [table.die.name] * table.throws,
                "rows": [row_data(context, span.token, span.last) for span in table.rows],
            }
            for context, table in zip(places, map(game.table, places), strict=True)
        ]
        limit = LIVE_LETTERS if unit != "word" else LINE_LIMIT * (2 if game.model.memory else 1)
        between = " " if " " in spell(game.model.text.sequences[0] * 2) and unit == "word" else ""
        data = {
            "cards": cards,
            "start": places[game.model.start],
            "limit": limit,
            "between": between,
        }
        return LiveDice(game.dice[0], game=data, others=tuple(game.dice[1:]))

    def _card(self, context: Tokens) -> Card:
        if context not in self.contexts:
            raise DicebookError(f"This board has no card for “{' '.join(context)}”.")
        return self._deck[context]

    def _moves(self, turns: Sequence[Turn]) -> Iterator[BoardMove]:
        written = Tokens()
        for turn in (each for each in turns if each.context in self.contexts):
            whole, reading = self._card(turn.context), turn.readings[-1]
            rows = tuple(replace(row, hit=row.holds(reading)) for row in whole.rows)
            run = next(row.tokens for row in rows if row.hit)
            written += run
            if (marked := replace(whole, rows=rows)) not in self._shown:
                self._shown[marked] = side_by_side([marked])
            yield BoardMove(
                whole.heading,
                self._shown[marked],
                turn.table.throws,
                thrown(turn),
                self.study.sentence(run) if run[1:] else Word(run[0]),
                self.study.sentence(written),
            )
