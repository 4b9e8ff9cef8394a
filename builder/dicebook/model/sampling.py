"""Writing with a game, one roll at a time. The rolls are an argument, so any can be replayed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from dicebook.errors import DicebookError
from dicebook.model.counting import Model
from dicebook.model.dice import Die, Reading
from dicebook.model.faces import DiceTable, Span
from dicebook.model.game import Game
from dicebook.model.text import END, Tokens

Throw = Callable[[Die], int]
Ending = Literal["stop", "limit", "no rolls", "no table"]

# Where a sentence is cut short if no closing mark has come up.
LINE_LIMIT = 14


class OutOfRolls(Exception):
    pass


def pick(random: Random, size: int) -> int:
    """A whole number below `size`. Only random() is promised never to change with Python."""
    return int(random.random() * size)


def seeded(random: Random) -> Throw:
    return lambda die: die.faces[pick(random, die.sides)]


class Recorded:
    """Faces that came up on real dice, used in order."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self.rolls = tuple(rolls)
        self.used = 0

    @property
    def left(self) -> int:
        return len(self.rolls) - self.used

    def __call__(self, die: Die) -> int:
        if not self.left:
            raise OutOfRolls
        face = self.rolls[self.used]
        self.used += 1
        # Real dice print these two faces the other way round.
        face = {(10, 10): 0, (100, 0): 100}.get((die.sides, face), face)
        if face not in die.faces:
            raise DicebookError(
                f"Roll {self.used} is {face}, but that throw uses a {die.name}, "
                f"which reads {die.faces[0]} to {die.faces[-1]}."
            )
        return face


class Turn(NamedTuple):
    """One token's worth of play. Every reading but the last said "roll again"."""

    context: Tokens
    table: DiceTable
    readings: tuple[Reading, ...]
    token: str

    @property
    def hits(self) -> Iterator[tuple[Reading, Span]]:
        return ((reading, self.table.look_up(reading)) for reading in self.readings)


@dataclass(frozen=True)
class Play:
    prompt: Tokens
    turns: tuple[Turn, ...]
    ending: Ending

    @property
    def tokens(self) -> Tokens:
        return (*self.prompt, *[turn.token for turn in self.turns if turn.token != END])

    @property
    def rolls(self) -> tuple[int, ...]:
        return tuple(face for turn in self.turns for reading in turn.readings for face in reading)


def take_turn(context: Tokens, table: DiceTable, throw: Throw) -> Turn:
    readings = []
    token = None
    while token is None:
        readings.append(tuple(map(throw, (table.die,) * table.throws)))
        token = table.token(readings[-1])
    return Turn(context, table, tuple(readings), token)


def play(
    game: Game,
    throw: Throw,
    limit: int = LINE_LIMIT,
    prompt: Sequence[str] = (),
    backoff: bool = False,
) -> Play:
    """Roll one sequence, adding at most `limit` tokens to the prompt."""
    tokens, turns = list(prompt), list[Turn]()
    ending: Ending = "limit"
    while len(turns) < limit:
        using = game
        while backoff and using.model.context_after(tokens) not in using.model.counts:
            using = using.shorter
        context = using.model.context_after(tokens)
        if context not in using.model.counts:
            ending = "no table"
            break
        try:
            turns.append(take_turn(context, using.table(context), throw))
        except OutOfRolls:
            ending = "no rolls"
            break
        tokens.append(turns[-1].token)
        if game.model.text.stops(tokens[-1]):
            ending = "stop"
            break
    return Play(tuple(prompt), tuple(turns), ending)


def write(model: Model, random: Random, limit: int = LINE_LIMIT) -> Iterator[Tokens]:
    """Endless sequences from a model, for simulations that have no use for the throws."""
    game, throw = Game(model, (Die(100),)), seeded(random)
    while True:
        yield play(game, throw, limit).tokens
