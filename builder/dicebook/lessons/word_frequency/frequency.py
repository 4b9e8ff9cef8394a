"""From counts to shares to faces."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from dicebook.kit.cards import AGAIN
from dicebook.kit.charts import Bars, bars
from dicebook.kit.costly import costly
from dicebook.kit.dealing import Cards, cards
from dicebook.kit.exercises import Lacks, blank
from dicebook.kit.language import N_, _, pgettext
from dicebook.kit.study import Study
from dicebook.kit.tables import Data, card_data
from dicebook.kit.values import Drawing, Faces, Table, Word, table, words
from dicebook.kit.wording import over, percent
from dicebook.model import counting, faces
from dicebook.model.dice import DICE, Die
from dicebook.model.distribution import Distribution
from dicebook.model.faces import DiceTable
from dicebook.model.game import Game
from dicebook.model.rounding import as_printed
from dicebook.model.text import Text

__all__ = [
    "AGAIN",
    "DICE",
    "TAUGHT",
    "Bag",
    "Outline",
    "bags",
    "clearest",
    "on_each_die",
    "outline",
    "rounded_alone",
    "shares",
    "teaching_bag",
    "top_counts",
]

TAUGHT = 3  # tokens in the chapter's tiny model, and in its table of shares


@costly
def top_counts(study: Study, most: int = 10) -> Bars:
    tokens = study.ranked[:most]
    return bars(tokens, {_("Times it appears"): map(study.count, tokens)})


@dataclass(frozen=True)
class Outline:
    distinct: int
    top_ten: Fraction  # the share of the ten commonest tokens
    once: int  # tokens that appear only once


@costly
def outline(study: Study) -> Outline:
    once = sum(count == 1 for count in study.text.counts.values())
    return Outline(study.distinct, sum(map(study.share, study.ranked[:10]), Fraction(0)), once)


def shares(study: Study, most: int = TAUGHT) -> Table:
    rows = [
        [
            token,
            study.count(token),
            over(study.count(token), study.tokens),
            percent(study.share(token)),
            percent(Fraction(1, study.distinct)),
        ]
        for token in study.ranked[:most]
    ]
    return table([_("Token"), _("Count"), _("Share"), _("Model 2"), _("Model 1")], rows)


def rounded_alone(study: Study, readings: int = 100) -> int:
    """How many readings are handed out if each token's share is rounded on its own."""
    return sum(int(as_printed(study.share(token) * readings, 0)) for token in study.ranked)


@dataclass(frozen=True)
class Bag:
    """A few of the text's tokens with their counts, laid out exactly and by rounding."""

    exact: DiceTable
    rounded: DiceTable

    @property
    def tokens(self) -> tuple[Word, ...]:
        return words(self.exact.distribution.tokens)

    @property
    def counts(self) -> list[int]:
        return [choice.seen for choice in self.exact.distribution.choices]

    @property
    def total(self) -> int:
        return self.exact.distribution.total

    @property
    def spare(self) -> int:
        return self.exact.readings - self.exact.used

    @property
    def each(self) -> int:
        """Readings for each count."""
        return self.exact.used // self.total

    @property
    def worst(self) -> Word:
        """The token that rounding treats least fairly."""
        return max(self.tokens, key=lambda token: abs(self.on_dice(token) - self.share(token)))

    def share(self, token: str) -> Fraction:
        return self.exact.distribution.chance(token)

    def on_dice(self, token: str) -> Fraction:
        return Fraction(self.rounded.widths[self.tokens.index(Word(token))], self.rounded.readings)

    def faces(self, hidden: bool = False) -> Table:
        """Counts, readings and ranges. With `hidden`, the last two are left for a pupil."""
        dice = self.exact
        cells = zip(
            [*self.tokens, _(AGAIN)], [*self.counts, ""], [*dice.rows, dice.again], strict=True
        )
        rows: list[list[object]] = []
        for token, count, span in cells:
            width = span.width if span else 0
            owned = Faces(dice.die, span.first, span.last) if span else pgettext("readings", "none")
            if hidden:
                rows.append([token, count, blank(width), blank(owned, "phrase")])
            elif span:
                rows.append([token, count, width, owned])
        return table([_("Token"), _("Count"), _("Readings"), _("Which ones")], rows, align="lrcl")

    @property
    def card(self) -> Cards:
        counts = Counter(dict(zip(map(str, self.tokens), self.counts, strict=True)))
        text = Text((tuple(counts.elements()),), "word")
        return cards(Game(counting.frequency(text), (self.exact.die,)))

    @property
    def drawing(self) -> Drawing:
        owners = [place for place, width in enumerate(self.exact.widths) for _n in range(width)]
        data = {
            "tokens": self.tokens,
            "counts": self.counts,
            "shares": list(map(self.share, self.tokens)),
            "written": [over(count, self.total) for count in self.counts],
            "owners": [*owners, *[None] * self.spare],
        }
        alt = _(
            "Three piles of slips become three slices of a wheel, and then three groups of "
            "readings. The tallest pile has the widest slice and the most readings."
        )
        return Drawing("count-share-faces", alt, data, (self.faces(),), shapes=((36, 13),))

    @property
    def comparison(self) -> Bars:
        series = {
            _("Exact, with “roll again”"): map(self.share, self.tokens),
            _("Rounded"): map(self.on_dice, self.tokens),
        }
        return bars(self.tokens, series, "percent")


@lru_cache(maxsize=8)  # every sheet in a pack draws from the same ones
def bags(study: Study, die: Die, size: int) -> tuple[Bag, ...]:
    """Handfuls of tokens whose table needs no dividing down first."""
    found = []
    # The rarest token makes for small totals, which suit a single throw.
    spread = dict.fromkeys([*study.ranked[:: 1 + study.distinct // 16][:15], study.ranked[-1]])
    for tokens in combinations(spread, size):
        counts = Distribution.of({token: study.count(token) for token in tokens})
        exact = faces.exact(counts, [die])
        if exact.used % counts.total == 0 and len(set(exact.widths)) > 1:
            found.append(Bag(exact, faces.nearest(counts, [die], None)))
    return tuple(found)


def clearest(study: Study, choices: Sequence[Bag]) -> Bag | None:
    """A small table that needs multiplying and "roll again", and goes wrong when rounded."""

    def clarity(bag: Bag) -> tuple[object, ...]:
        wordy = not any(map(study.text.stops, bag.tokens))
        return bag.each > 1, -bag.exact.throws, wordy, len(set(bag.counts)), bag.rounded.worst_error

    found = (bag for bag in choices if bag.spare and bag.rounded.worst_error)
    return max(found, key=clarity, default=None)


def teaching_bag(study: Study, die: Die) -> Bag:
    if bag := clearest(study, bags(study, die, TAUGHT)):
        return bag
    raise Lacks(N_("three tokens whose counts do not fit the die exactly"))


def uncounted_words(study: Study) -> list[Word]:
    """The words whose counts the chapter never gives."""
    bag = clearest(study, bags(study, study.die, TAUGHT))
    taught = {*study.ranked[:TAUGHT], study.commonest_word, study.ranked[-1]}
    taught.update(bag.tokens if bag else ())
    return [word for word in study.words if word not in taught]


def on_each_die(study: Study) -> Data:
    return {
        "first": study.die.name,
        "tables": {
            name: card_data((), study.on_dice(study.frequency, die).table(()))
            for name, die in DICE.items()
        },
        "tokens": study.tokens,
        "tallied": study.ranked[:TAUGHT],
    }
