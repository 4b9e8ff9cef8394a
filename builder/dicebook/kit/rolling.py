"""Examples and exercises that suit any game: playing it, tracing a play, and printed rolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicebook.kit.cards import AGAIN, NO_THROW, cards, heading_of
from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.rules import READING
from dicebook.kit.values import Faces, Rolls, Sentence, Table, Word, joined, say, table
from dicebook.kit.wording import percent, trimmed
from dicebook.model.dice import Die, Reading
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.sampling import LINE_LIMIT, Play, Turn, play
from dicebook.model.tally import expected_range
from dicebook.model.text import END, Tokens

__all__ = [
    "AGAIN",
    "ATTEMPTS",
    "END",
    "LINE_LIMIT",
    "MISREADINGS",
    "MOST_ROWS",
    "NO_THROW",
    "RARE",
    "READING",
    "Misreading",
    "added_up",
    "chosen_play",
    "misplayed",
    "page_of_rolls",
    "printed_rolls",
    "sentence",
    "sentences",
    "tally_ranges",
    "thrown",
    "trace",
]

ATTEMPTS = 150
MOST_ROWS = 34
# An answer this unlikely will not also turn up among the samples that a chapter prints.
RARE = Fraction(1, 400)


def sentence(game: Game, rolled: Play) -> Sentence:
    return Sentence(rolled.tokens, game.model.text.unit)


def sentences(draw: Draw, game: Game, count: int, limit: int = LINE_LIMIT) -> list[Sentence]:
    """Sentences just as they come, with none picked or thrown away."""
    return [sentence(game, play(game, draw.throw, limit)) for _ in range(count)]


def chosen_play(
    draw: Draw,
    game: Game,
    shortest: int,
    longest: int,
    again: bool = False,
    rare: bool = False,
    avoid: Tokens | None = None,
) -> Play:
    """A play to teach with: of a handy length, finished, new to the text and needing throws.

    With `again`, it meets "roll again" if it can. Lesser plays serve if there is no better.
    """

    def merit(rolled: Play) -> tuple[bool, ...]:
        thrown = [turn for turn in rolled.turns if turn.table.throws]
        repeats = sum(len(turn.readings) - 1 for turn in thrown)
        return (
            all(turn.context != avoid for turn in rolled.turns),
            len(rolled.tokens) >= shortest,
            len(thrown) >= 2,
            repeats <= 2,
            rolled.tokens not in game.model.text.sequences,
            rolled.ending == "stop",
            bool(repeats) == again,
            not rare or game.model.chance_of(rolled.tokens) < RARE,
        )

    best = play(game, draw.throw, longest)
    for _ in range(ATTEMPTS):
        if all(merit(best)):
            break
        best = max(best, play(game, draw.throw, longest), key=merit)
    return best


def thrown(turn: Turn) -> object:
    """A turn's throws, with each "roll again" marked."""
    if not turn.table.throws:
        return NO_THROW
    return joined((Faces(turn.table.die, reading) for reading in turn.readings), " ↻ ")


def trace(game: Game, rolled: Play) -> Table:
    """A play turn by turn: the card, the throw, the row that it hit, and the token."""
    rows = []
    for turn in rolled.turns:
        hit = turn.table.look_up(turn.readings[-1])
        row = Faces(turn.table.die, hit.first, hit.last) if turn.table.throws else ""
        rows.append((heading_of(turn.context, game), thrown(turn), row, Word(turn.token)))
    skip = 0 if game.model.memory else 1
    return table(
        ("Card", "Throw", "Row", "Write")[skip:],
        (row[skip:] for row in rows),
        align="l" * (4 - skip),
    )


@dataclass(frozen=True)
class Misreading:
    cause: str
    misread: Callable[[DiceTable, Reading], Reading]
    wastes: bool = False  # uses up a throw on a card that needs none


def added_up(dice: DiceTable, reading: Reading) -> Reading:
    """The reading that a pupil reaches by adding the throws and counting that far along."""
    return dice.die.reading(sum(reading) - dice.die.faces[0], dice.throws) if reading else reading


MISREADINGS = (
    Misreading("adding the dice and counting that far along", added_up),
    Misreading("reversing the order of the throws", lambda _, reading: reading[::-1]),
    Misreading("using a throw on an “always” card", lambda _, reading: reading, wastes=True),
)


def misplayed(
    game: Game, shown: set[Tokens], rolls: Sequence[int], limit: int, mistake: Misreading
) -> Tokens:
    """What a pupil who makes one mistake every time writes, until the throws or cards run out."""
    tokens, left = list[str](), list(rolls)
    while len(tokens) < limit and not (tokens and game.model.text.stops(tokens[-1])):
        context = game.model.context_after(tokens)
        dice = game.table(context)
        needed = dice.throws or mistake.wastes
        if len(left) < needed or context not in shown:
            break
        reading, left = tuple(left[: dice.throws]), left[needed:]
        if (token := dice.look_up(mistake.misread(dice, reading)).token) is not None:
            tokens.append(token)
    return tuple(token for token in tokens if token != END)


def printed_rolls(
    draw: Draw, game: Game, shortest: int, longest: int, avoid: Tokens | None = None
) -> Solution:
    """Write a sentence from throws made in advance, so that it has one right answer.

    The game must use one kind of die. `avoid` is a card that would answer another question.
    given: cards, rolls, rules. answer: sentence.
    """
    model, die = game.model, game.dice[0]
    rolled = chosen_play(draw, game, shortest, longest, draw.level == "stretch", True, avoid)
    rolls = (*rolled.rolls, *(draw.throw(die) for _ in range(3)))  # so their number is no clue
    shown = {turn.context for turn in rolled.turns}
    # Spare cards hide which ones the sentence needs.
    for context in draw.some((each for each in model.contexts if each != avoid), len(shown) + 3):
        rows = sum(len(game.table(each).widths) + 1 for each in shown | {context})
        shown |= {context} if rows <= MOST_ROWS else set()
    tables = [game.table(context) for context in shown]
    ending = "at a closing mark or " * any(map(model.text.stops, model.text.counts))
    if any(END in each.distribution.tokens for each in tables):
        ending = "at END, " + ending
    rules = [
        "Use the throws in order, and cross each one off.",
        READING.get(die.sides, "") * (die.sides == 2),
        "Where a card needs more throws, take them all and read them in order."
        * any(each.throws > 1 for each in tables),
        f"At {AGAIN}, cross off the whole turn and take a new one."
        * any(each.again for each in tables),
        "An “always” card uses none." * any(not each.throws for each in tables),
        f"Stop {ending}after {longest} tokens.",
        "Some throws will be left over.",
    ]
    slips = (
        Slip(
            Sentence(misplayed(game, shown, rolls, longest, mistake), model.text.unit),
            mistake.cause,
        )
        for mistake in MISREADINGS
    )
    turns = (say("{} → {}", thrown(turn), Word(turn.token)) for turn in rolled.turns)
    return Solution(
        {
            "cards": cards(game, shown),
            "rolls": Rolls(die, rolls),
            "rules": " ".join(filter(None, rules)),
        },
        {"sentence": blank(sentence(game, rolled), "line", slips)},
        [joined(turns, ";  ")],
    )


def page_of_rolls(draw: Draw, die: Die) -> Rolls:
    """About as many throws as fill one side."""
    return Rolls(die, tuple(draw.throw(die) for _ in range(450 if die.sides == 100 else 600)))


def tally_ranges(chance: Fraction, sizes: Sequence[int] = (50, 100, 150, 200, 300)) -> Table:
    """What a class should expect when it pools its turns, for several sizes of pool."""
    ranges = [expected_range(turns, chance) for turns in sizes]
    return table(
        ["Turns in the class tally", *sizes],
        [
            ["Expected count", *(trimmed(turns * chance, 1) for turns in sizes)],
            ["Usual range", *(f"{each.lowest} to {each.highest}" for each in ranges)],
            ["Chance of being in it", *(percent(each.chance) for each in ranges)],
        ],
        align="l" + "r" * len(sizes),
    )
