"""A whole text's dice tables as the entries of a dictionary, and how to read them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from dicebook.kit.boards import TITLES
from dicebook.kit.cards import NO_THROW, OPENING, heading_of
from dicebook.kit.rules import Rules, rules
from dicebook.kit.study import Study
from dicebook.kit.values import VISIBLE, Faces, Phrase, Strong, say
from dicebook.kit.wording import die_name, times
from dicebook.model.dice import Die, Reading
from dicebook.model.distribution import alphabetical
from dicebook.model.faces import DiceTable
from dicebook.model.pieces import UNSPACED
from dicebook.model.text import START, Tokens

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]

MORE = "(cont.)"
OTHER = "Numbers and signs"
LONG_WORK = 10_000  # entries
MOST_SECTIONS = 80  # more than any alphabet has letters


class Entry(NamedTuple):
    heading: str
    section: str  # the letter that it is filed under
    dice: str  # what to throw, or "" if there is only one choice
    tokens: Tokens
    ranges: tuple[str, ...]  # one for each token, and then one for any "roll again"

    @property
    def again(self) -> bool:
        return len(self.ranges) > len(self.tokens)

    def part(self, start: int, end: int | None = None) -> "Entry":
        """The entry with only some of its rows."""
        return self._replace(tokens=self.tokens[start:end], ranges=self.ranges[start:end])


@dataclass(frozen=True)
class Dictionary:
    study: Study
    entries: tuple[Entry, ...]
    rules: Rules
    specimen: Entry  # a short entry, to explain the notation with
    specimen_table: DiceTable

    @property
    def game_name(self) -> str:
        return TITLES[self.study.game.model.kind]

    @property
    def sectioned(self) -> bool:
        """Whether initials help: not among Chinese characters, nor if each has one entry."""
        sections = len({entry.section for entry in self.entries})
        return sections <= min(MOST_SECTIONS, len(self.entries) / 4)


def tracked(items: Iterable[Item], total: int, doing: str, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        if total >= LONG_WORK and not done % 500:
            progress(doing, done, total)
        yield item
    if total >= LONG_WORK:
        progress(doing, total, total)


@cache
def label(token: str) -> str:
    """A token as it is printed. One that would leave no ink goes by its code."""
    if token in VISIBLE or len(token) > 1:
        return VISIBLE.get(token, token)
    category = unicodedata.category(token)
    if category in ("Cc", "Cf") or token.isspace() or "SELECTOR" in unicodedata.name(token, ""):
        return f"U+{ord(token):04X}"
    return f"◌{token}" if category[0] == "M" else token


def written(die: Die, reading: Reading) -> str:
    """Throws side by side, with dots between them if a face can have two digits."""
    if die.sides == 2:
        return "".join(map(Faces(die, reading).mark, reading))
    return ("·" if die.faces[-1] > 9 else "").join(map(str, reading))


def between(first: str, last: str) -> str:
    if first == last:
        return first
    return f"{first} – {last}" if "·" in first else f"{first}–{last}"  # or dots hide the dash


def notation(faces: Faces) -> str:
    return between(written(faces.die, faces.first), written(faces.die, faces.last or faces.first))


@cache
def readings_of(die: Die, throws: int) -> Callable[[int], str]:
    return cache(lambda place: written(die, die.reading(place, throws)))


def ranges_of(table: DiceTable) -> tuple[str, ...]:
    at = readings_of(table.die, table.throws)
    ends = table.ends if table.used == table.readings else [*table.ends, table.readings]
    edges = zip([0, *ends], ends, strict=False)
    return tuple([between(at(start), at(end - 1)) for start, end in edges])


def dice_of(table: DiceTable) -> str:
    return f"{'coin' if table.die.sides == 2 else table.die.name}×{table.throws}"


def section_of(context: Tokens) -> str:
    if not context or context[0] == START:
        return OPENING
    initial = alphabetical(context[0])[0][:1]
    return initial if initial.isalpha() else OTHER


def dictionary(study: Study, progress: Progress = lambda *_: None) -> Dictionary:
    game = study.game
    entries = []
    # The rules need only one table of each kind, and a novel has too many to keep.
    kinds: dict[tuple[str, bool], tuple[Tokens, DiceTable]] = {}
    shapes: dict[tuple[str, bool, int], tuple[Entry, DiceTable]] = {}
    alike: dict[tuple[str, tuple[int, ...]], tuple[str, ...]] = {}  # most tables are small
    for context, table in tracked(game.tables(), len(game.model.counts), "Sharing faces", progress):
        shown = tuple([token if token == START else label(token) for token in context])
        tokens = tuple([choice.token for choice in table.distribution.choices])
        dice = dice_of(table) if table.throws else ""
        if (ranges := alike.get((dice, table.widths))) is None:
            ranges = alike[dice, table.widths] = ranges_of(table) if dice else ()
        entry = Entry(heading_of(shown, game), section_of(context), dice, tokens, ranges)
        entries.append(entry)
        again = entry.again
        kinds.setdefault((dice, again), (context, table))
        if not shapes or entry.section != OTHER:
            shapes.setdefault((dice, again, len(tokens)), (entry, table))
    how = rules(game, kinds.values(), card="entry")
    return Dictionary(study, tuple(entries), how, *min(shapes.values(), key=clumsiness))


def clumsiness(example: tuple[Entry, DiceTable]) -> tuple[int, ...]:
    """A good specimen has a few rows, two throws and a "roll again"."""
    entry, table = example
    rows = len(entry.tokens)
    return not table.throws, rows > 6, abs(table.throws - 2), not entry.again, abs(rows - 4)


def key(book: Dictionary, arrow: str) -> list[Phrase]:
    """The notation in words, as far as this dictionary uses it."""
    entry, table, text = book.specimen, book.specimen_table, book.study.text
    thing, notes = text.unit, []
    if book.study.game.model.memory:
        order = "Entries run in alphabetical order" + ", capitals first" * (thing == "character")
        notes.append(say(f"{order}. The top of each page names its first and last."))
        if any(map(UNSPACED.match, text.counts)):
            notes.append(say("Chinese characters come last, grouped by radical."))
    if book.study.game.model.memory > 1:
        notes.append(say(f"Until you have enough {thing}s, look under START and those you have."))
    if table.throws:
        die, reading = table.die, table.rows[0].last
        throw = f"{{}} beside a heading means throw the {die_name(die)} {times(table.throws)}."
        notes.append(say(throw, Strong(entry.dice)))
        if any(each.dice and not each.dice.endswith("×1") for each in book.entries):
            pair = (reading[0], die.faces[-1])
            order = ", and H comes before T" * (Die(2) in book.rules.dice)
            notes.append(
                say(
                    f"Write your throws side by side: {{}} then {{}} makes {{}}{order}.",
                    *(Faces(die, (face,)) for face in pair),
                    Faces(die, pair),
                )
            )
        if any(each.dice and "·" in each.ranges[0] for each in book.entries):
            dots = "A dot parts one throw from the next. Go by the first throw, then by the next."
            notes.append(say(dots))
        wide = next((row for row in table.rows if row.width > 1), None)
        if wide:
            ends = Faces(die, wide.first), Faces(die, wide.last)
            covers = "{} covers {}, {} and everything between."
            notes.append(say(covers, Faces(die, wide.first, wide.last), *ends))
        else:
            notes.append(say("A dash covers both its ends and everything between."))
    if any(not each.dice for each in book.entries):
        notes.append(
            say(f"{{}} means “{NO_THROW}”: write the {thing} it points to.", Strong(arrow))
        )
    if any(map(text.stops, text.counts)):
        notes.append(say("A closing mark has “stop” beside it. Write only the mark."))
    if "\t" in text.counts:
        notes.append(say("{} is a tab.", Strong(label("\t"))))
    overrun = f" A {thing} too long for its row runs on below." * (thing == "word")
    notes.append(
        say(f"{{}} marks an entry that began in an earlier column.{overrun}", Strong(MORE))
    )
    return notes
