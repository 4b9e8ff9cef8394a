"""How to play a game, in the words that boards and the dictionary share."""

from collections.abc import Iterable
from dataclasses import dataclass

from dicebook.kit.cards import AGAIN, NO_THROW, OPENING, heading_of
from dicebook.kit.values import Faces, Phrase, Word, listed, say
from dicebook.kit.wording import die_name, percent, plural, points, spelt, times, trimmed
from dicebook.model.dice import Die
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.sampling import LINE_LIMIT
from dicebook.model.text import END, Tokens

READING = {
    2: "H is heads and T is tails.",
    10: "A d10 reads 0 to 9: a face marked 10 counts as 0.",
    100: "A d100 is a tens die (00 to 90) plus a units die (0 to 9); 00 with 0 is 100.",
}


@dataclass(frozen=True)
class Rules:
    steps: tuple[Phrase, Phrase, Phrase]
    example: Phrase
    notes: tuple[str, ...]
    dice: tuple[Die, ...]  # the kinds that some table really uses


def rules(game: Game, tables: Iterable[tuple[Tokens, DiceTable]], card: str = "card") -> Rules:
    """`card` is what a table is called on the page."""
    thrown: dict[Die, int] = {}
    worked, again, unthrown = None, False, False
    for context, table in tables:
        unthrown |= not table.throws
        if table.throws:
            worked = worked or (context, table)
            thrown[table.die] = max(thrown.get(table.die, 0), table.throws)
            again |= table.used < table.readings
    dice = tuple(sorted(thrown))
    notes = [READING[die.sides] for die in dice if die.sides in READING]
    if game.model.memory and max(thrown.values(), default=0) > 1:
        notes.append("Where more throws are needed, read them in order. Never add them.")
    if again:
        notes.append(f"At {AGAIN}, write nothing and repeat the whole turn.")
    if " " in game.model.text.counts:
        notes.append(
            "␣ is a space" + ", and ↵ starts a new line" * ("\n" in game.model.text.counts) + "."
        )
    if unthrown:
        notes.append(f"“{NO_THROW.capitalize()}” needs no throw.")
    example = worked_throw(game, *worked, card) if worked else say("There is nothing to throw for.")
    return Rules(steps(game, dice, card), example, (*notes, *odds_notes(game)), dice)


def steps(game: Game, dice: tuple[Die, ...], card: str) -> tuple[Phrase, Phrase, Phrase]:
    model, text = game.model, game.model.text
    thing = text.unit
    die = f"the {die_name(dice[0])}" if len(game.dice) == 1 and dice else f"the die on the {card}"
    find = say(f"Find your throw on the {card}. Write down the {thing} beside it.")
    marks = sorted(filter(text.stops, text.counts))
    ending = (context for context, followers in model.counts.items() if END in followers)
    if any(END in model.distribution(context).weights for context in ending):
        marks.append(END)
    stop = say("{} or after ", listed(map(Word, marks), "or")) if marks else say("")
    if not model.memory:
        throws = game.table(()).throws
        how = f" {times(throws)}. Read the throws in order; never add them" if throws > 1 else ""
        limit = f"{LINE_LIMIT} tokens" if thing == "word" else "a full line"
        return (
            say(f"Throw {die}{how}." if throws else "You need no dice for this one."),
            find,
            say(f"Repeat. Stop {'at' if marks else 'after'} {{}}{limit}, and read it aloud.", stop),
        )
    if model.memory == 1:
        onward = f"Go to that {thing}’s {card} and repeat."
    else:
        onward = f"Go to the {card} for your last {spelt(model.memory)} {thing}s and repeat."
    if thing == "word":
        finish = say(" At {}, read your sentence aloud.", listed(map(Word, marks), "or"))
    else:
        finish = say(" Stop when your line is full{}.", " or at END" if marks else "")
    begin = f"Begin each {'sentence' if thing == 'word' else 'line'} at {OPENING}."
    return say(f"{begin} Throw {die}." if dice else begin), find, say("{}{}", onward, finish)


def worked_throw(game: Game, context: Tokens, table: DiceTable, card: str) -> Phrase:
    """A real throw, on the first table that needs one, taken from the middle of a row."""
    rows = table.rows
    row = next((row for row in rows[1:] if not game.model.text.stops(row.token or END)), rows[0])
    reading = table.die.reading(table.die.place(row.first) + row.width // 2, table.throws)
    throws = listed((Faces(table.die, (face,)) for face in reading), "then")
    place = say("At {}, you", heading_of(context, game)) if context else say("You")
    token = Word(row.token or END)
    outcome = say("write {}", token) if token != END else say("stop")
    if context and not game.model.text.stops(token):
        following = heading_of((*context[1:], token), game)
        outcome = say("{} and go to the {} headed “{}”", outcome, card, following)
    if row.width == 1:
        return say("{} throw {}, so {}.", place, throws, outcome)
    faces = Faces(table.die, row.first, row.last)
    return say("{} throw {}. That is in the row {}, so {}.", place, throws, faces, outcome)


def odds_notes(game: Game) -> list[str]:
    dials, notes = game.model.dials, []
    if dials.temperature == 0:
        notes.append("Temperature 0: only the favourite is kept.")
    elif dials.temperature != 1:
        notes.append(f"Temperature {trimmed(dials.temperature, 3)}.")
    if dials.top_k:
        notes.append(f"Each table keeps its top {plural(dials.top_k, 'choice')}.")
    if dials.top_p:
        share = percent(dials.top_p).replace(".0%", "%")
        notes.append(f"Each table keeps its commonest choices, enough to cover {share}.")
    if game.model.text.unit == "word" and (dials.temperature == 0 or dials.top_k or dials.top_p):
        notes.append("If no ending comes, stop when your line is full.")
    if game.odds == "nearest":
        notes.append(f"Odds are rounded: the worst is out by {points(game.worst_error)}.")
    return notes
