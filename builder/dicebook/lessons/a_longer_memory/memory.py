"""What longer contexts gain, and what they cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from random import Random

from dicebook.kit.cards import card
from dicebook.kit.charts import Lines, line
from dicebook.kit.costly import costly
from dicebook.kit.dealing import Cards, balanced
from dicebook.kit.exercises import Blank, need
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.pairs import boxes_of_beads
from dicebook.kit.prompts import backing_off, prompt_tokens
from dicebook.kit.rolling import what_they_wrote
from dicebook.kit.study import Study
from dicebook.kit.throws import even_dice, owned_by_each
from dicebook.kit.values import (
    Drawing,
    Faces,
    Phrase,
    Strong,
    Table,
    Word,
    joined,
    nphrase,
    say,
    table,
    visible,
    words,
)
from dicebook.kit.wording import percent
from dicebook.lessons.a_longer_memory import quotation
from dicebook.model.counting import followers
from dicebook.model.dice import Die
from dicebook.model.distribution import Distribution
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.sampling import play, seeded, write
from dicebook.model.text import START, Text, Tokens

__all__ = [
    "GRID_CELLS",
    "HIDDEN_ONE_IN",
    "LENGTHS",
    "LONGEST_TRY",
    "MOST_CARDS",
    "RUN",
    "START",
    "TRIES",
    "Measure",
    "Measured",
    "Split",
    "backing_off",
    "backoff_table",
    "continuations",
    "grid_columns",
    "grid_dice",
    "grid_headings",
    "grid_in_words",
    "grid_rows",
    "in_brief",
    "measure",
    "samples",
    "shared_beads",
    "split",
    "two_word_game",
    "unseen",
    "unseen_chart",
]

LENGTHS = (1, 2, 3, 4)
RUN = quotation.QUOTATION
TRIES = 200
LONGEST_TRY = 40
HIDDEN_ONE_IN = 10
GRID_CELLS = 6
MOST_CARDS = 5


def two_word_game(study: Study) -> Game:
    return study.on_dice(followers(study.text, 2))


@dataclass(frozen=True)
class Split:
    """One word's card, and the two-word cards that take its place."""

    word: Word
    contexts: tuple[Tokens, ...]
    cards: Cards


@costly
def split(study: Study) -> Split:
    """Of the words whose cards split, the one with the most to show in a small figure."""
    game = two_word_game(study)

    def contexts(word: str) -> tuple[Tokens, ...]:
        return tuple(context for context in game.model.contexts if context[-1] == word)

    def merit(word: str) -> tuple[bool, bool, int]:
        rows = [len(game.model.counts[context]) for context in contexts(word)]
        small = len(rows) <= 3 and sum(rows) <= 8
        return (
            small,
            START not in (context[0] for context in contexts(word)),
            sum(rows) if small else -sum(rows),
        )

    splitting = [word for word in study.branching if len(contexts(word)) > 1]
    need(splitting, N_("a word with different tokens before it and different tokens after it"))
    word = max(splitting, key=merit)
    deck = [card(study.on_dice(study.followers), (word,))]
    deck += (card(game, context) for context in contexts(word)[:MOST_CARDS])
    return Split(word, contexts(word), balanced(deck, width=44, tall=14))


@dataclass(frozen=True)
class Measure:
    length: int
    tables: int
    single: Fraction  # the share of the tables that have one follower
    quoted: Fraction  # the share of the tokens written that are quotation


@dataclass(frozen=True)
class Measured:
    title: str
    tokens: int
    distinct: int
    rows: tuple[Measure, ...]

    @property
    def table(self) -> Table:
        rows = (
            [
                ngettext("{count} token", "{count} tokens", row.length),
                row.tables,
                percent(row.single),
                percent(row.quoted),
            ]
            for row in self.rows
        )
        head = [_("Context"), _("Tables"), _("With one follower"), _("Output that is quotation")]
        return table(head, rows, align="lrrr")


def _trial(text: Text, length: int) -> tuple[int, Fraction, list[Tokens]]:
    """How many tables there are, the share with one follower, and what they write."""
    model = followers(text, length)
    sizes = list(map(len, model.counts.values()))
    written = list(islice(write(model, Random(length), LONGEST_TRY), TRIES))
    return len(sizes), Fraction(sizes.count(1), len(sizes)), written


@costly
def measure(study: Study) -> Measured:
    tables, single, written = zip(*(_trial(study.text, each) for each in LENGTHS), strict=True)
    rows = map(Measure, LENGTHS, tables, single, quotation.quoted_shares(study.text, written))
    return Measured(study.title, study.tokens, study.distinct, tuple(rows))


@costly
def samples(study: Study) -> Table:
    """The first two sentences at each context length, with their quotations picked out."""

    def marked(tokens: Tokens, copied: set[int]) -> Phrase:
        return joined(Strong(token) if n in copied else token for n, token in enumerate(tokens))

    def written_with(length: int) -> Iterable[Phrase]:
        written = list(islice(write(followers(study.text, length), Random(length), 20), 2))
        return map(marked, written, quotation.quoted(study.text, written))

    return what_they_wrote(_("Context"), {n: written_with(n) for n in LENGTHS}, "cl")


@costly
def unseen(study: Study) -> tuple[Fraction, ...]:
    """Hide every tenth sentence. For each length, the share of its turns that have no table."""
    sequences = study.text.sequences
    hidden = Text(sequences[::HIDDEN_ONE_IN])
    rest = Text(tuple(each for n, each in enumerate(sequences) if n % HIDDEN_ONE_IN))
    # In one stream, a run that straddles two sequences is never a context that play could meet.
    opening = (START,) * max(LENGTHS)
    stream = tuple(chain.from_iterable(opening + rest.closed(e)[:-1] for e in rest.sequences))
    shares = []
    for length in LENGTHS:
        met = followers(hidden, length).counts
        # Only which contexts exist matters, and that is much quicker to find than their counts.
        known = set(met).intersection(quotation.runs(stream, length))
        turns = {context: sum(after.values()) for context, after in met.items()}
        missed = sum(count for context, count in turns.items() if context not in known)
        shares.append(Fraction(missed, sum(turns.values())))
    return tuple(shares)


def unseen_chart(series: dict[str, Sequence[Fraction]]) -> Lines:
    drawn = (
        line(name, zip(LENGTHS, shares, strict=True), dots=True) for name, shares in series.items()
    )
    return Lines(tuple(drawn), _("Context length, in tokens"), _("Turns with no table"), "percent")


def in_brief(after: Distribution) -> Phrase:
    rows = (say("{}\u00a0{}", Word(each.token), each.seen) for each in after.choices[:3])
    shown, more = joined(rows, ", "), len(after.choices) - 3
    if more <= 0:
        return shown
    return nphrase(
        "{followers}, and {count} other", "{followers}, and {count} others", more, followers=shown
    )


@costly
def backoff_table(study: Study, prompt: str) -> Table:
    tokens = prompt_tokens(prompt, study.options, study.text)
    rows = (
        [len(context), joined(words(context)), in_brief(after) if after else _("no table")]
        for context, after in backing_off(followers(study.text, LENGTHS[-1]), tokens)
    )
    return table([_("Length"), _("Context"), _("Followers and counts")], rows, align="cll")


@costly
def continuations(studies: Sequence[Study], prompts: Sequence[str]) -> Table:
    """Each text's first try at each prompt, with two words of context and backoff."""
    rows, throw = [], seeded(Random(7))
    for prompt in prompts:
        for study in studies:
            tokens = prompt_tokens(prompt, study.options, study.text)
            rolled = play(Game(followers(study.text, 2), (Die(100),)), throw, 9, tokens, True)
            added = study.sentence(rolled.tokens[len(tokens) :])
            shown = say(
                "{} {}" if rolled.ending == "stop" else "{} {}…", Strong(" ".join(tokens)), added
            )
            rows.append([study.title.replace(" ", "\u00a0"), shown])
    return table([_("Training text"), _("The prompt, and what came next")], rows, align="ll")


def grid_dice(die: Die) -> DiceTable:
    return even_dice(GRID_CELLS, die)


def grid_columns(die: Die) -> list[Faces]:
    """The readings that pick each cell in a row of the blank grid."""
    return [Faces(die, row.first, row.last) for row in grid_dice(die).rows]


def grid_headings(die: Die) -> list[Phrase]:
    """The same, one throw at a time."""
    return owned_by_each(grid_dice(die))


def grid_in_words(die: Die, filled: Sequence[Sequence[str]], blank: int) -> Table:
    """The grid as a table. With no rows to spare, it is an example, and has no room to write."""
    head = [_("Context, first"), _("Context, second"), *grid_headings(die)]
    empty = [Blank("word") if blank else ""] * len(head)
    rows = [*filled, *[()] * blank]
    return table(head, ([*words(row), *empty][: len(head)] for row in rows))


def grid_rows(study: Study) -> list[tuple[Word, ...]]:
    """A grid filled in: each context, then a cell for every time that it was followed."""
    rows: dict[Tokens, list[str]] = {}
    for sequence in study.text.sequences:
        for run in quotation.runs((START, START, *study.text.closed(sequence)), 3):
            rows.setdefault(run[:2], []).append(run[2])
    return [words((*context, *cells)) for context, cells in rows.items()]


def shared_beads(study: Study) -> Drawing:
    """A split, as boxes of beads."""
    found, model = split(study), followers(study.text, 2)
    longer = {
        " ".join(map(visible, context)): model.distribution(context)
        for context in found.contexts[:MOST_CARDS]
    }
    return boxes_of_beads({found.word: study.after(found.word), **longer}, shared=True)
