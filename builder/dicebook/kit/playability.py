"""How a text will play, and what to change if it will play badly, in a teacher's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

from dicebook.kit.boards import Board, lay_out
from dicebook.kit.study import Study
from dicebook.kit.values import visible
from dicebook.kit.wording import decimal, percent, plural, points
from dicebook.model import loops
from dicebook.model.dials import Dials
from dicebook.model.dice import DICE, Die
from dicebook.model.faces import quickest
from dicebook.model.sampling import LINE_LIMIT, Play, play, seeded
from dicebook.model.tokens import spell

TRIALS = 300
LONGEST_TRIAL = 60
MOST_SHEETS = 40


@dataclass(frozen=True)
class Checkup:
    """`study` is the whole text. `board` is what would be printed, which may be an excerpt."""

    study: Study
    board: Board
    notes: Sequence[str] = ()  # how its file was read

    @property
    def findings(self) -> list[tuple[str, str]]:
        study, game = self.study, self.study.game
        unit, count = study.options.unit, len(study.text.sequences)
        cut = (
            f"Cut into {plural(count, study.sequence_noun)}."
            if unit == "word"
            else f"Cut into {unit}s."
        )
        share = percent(Fraction(self.no_choice, len(game.model.counts)), 0)
        odds = f"Rounded: the worst is out by {points(game.worst_error)}."
        return [
            ("How it was read", " ".join([*self.notes, cut, f"It begins “{self.opening}”"])),
            ("Size", f"{plural(study.tokens, 'token')}, {study.distinct:,} distinct."),
            ("Board", self.sheets),
            ("Odds", "Exact." if game.odds == "exact" else odds),
            (
                "No choice",
                f"{self.no_choice:,} of {plural(len(game.model.counts), 'card')} ({share}): "
                "one row, so no throw.",
            ),
            ("Loops", self.loops),
            ("Throws", self.throwing),
        ]

    @property
    def opening(self) -> str:
        first = self.study.text.sequences[0]
        most = 12 if self.study.options.unit == "word" else 50
        return " ".join(spell(first[:most], self.study.options.unit).split()) + " …" * (
            len(first) > most
        )

    @property
    def sheets(self) -> str:
        printed = plural(len(self.board.sheets), "sheet")
        if not self.board.budget:
            return f"{printed}."
        whole = lay_out(self.study, replace(self.board.format, sheets=MOST_SHEETS))
        size = plural(len(whole.sheets), "sheet") if whole else f"over {MOST_SHEETS} sheets"
        return (
            f"The whole text would take {size}, so the board "
            f"has {self.board.part_of(self.study).name}, on {printed}."
        )

    @cached_property
    def _moves(self) -> loops.Moves:
        return loops.moves(self.study.game.model)

    @cached_property
    def no_choice(self) -> int:
        model = self.study.game.model
        plain = model.dials == Dials()
        return sum(
            len(after if plain else model.distribution(context).choices) == 1
            for context, after in model.counts.items()
        )

    @cached_property
    def trap(self) -> str:
        ends = self.study.options.unit == "word" and self.study.game.model.memory
        return arrows(loops.loop(loops.traps(self._moves))) if ends else ""

    @property
    def loops(self) -> str:
        if self.trap:
            return f"Play can get stuck for ever, as in {self.trap}."
        if not self.study.game.model.memory:
            return "None: every turn uses the same card."
        if not (found := loops.loop(self._moves)):
            return "None: no card can come up twice in one sentence."
        ending = (
            "but every sentence can end"
            if self.study.options.unit == "word"
            else "so stop when a line is full"
        )
        return f"Play can go round, as in {arrows(found)}, {ending}."

    @cached_property
    def trials(self) -> list[Play]:
        game, throw = self.study.game, seeded(Random(1))
        short = not game.model.memory and self.study.options.unit == "word"
        return [play(game, throw, LINE_LIMIT if short else LONGEST_TRIAL) for _ in range(TRIALS)]

    @cached_property
    def per_sentence(self) -> tuple[Fraction, Fraction]:
        """The turns and the throws that a sentence takes on average."""
        game, text = self.study.game, self.study.text
        model = game.model
        if not model.memory:
            table = game.table(())
            owned = zip(table.distribution.tokens, table.widths, strict=True)
            goes_on = Fraction(sum(n for token, n in owned if not text.stops(token)), table.used)
            turns = sum((goes_on**n for n in range(LINE_LIMIT)), Fraction(0))
            return turns, turns * table.expected_throws
        if self.estimated:
            turns = Fraction(sum(len(each.turns) for each in self.trials), TRIALS)
            return turns, Fraction(sum(len(each.rolls) for each in self.trials), TRIALS)
        # On average, play visits each card as often as a sentence of the text does.
        visits = [(table.distribution.total, table.expected_throws) for _, table in game.tables()]
        total = Fraction(sum(times * float(cost) for times, cost in visits))
        return Fraction(sum(times for times, _ in visits), len(text.sequences)), total / len(
            text.sequences
        )

    @property
    def estimated(self) -> bool:
        game = self.study.game
        return bool(game.model.memory) and (game.model.dials != Dials() or game.odds != "exact")

    @property
    def throwing(self) -> str:
        turns, throws = self.per_sentence
        dice = " and ".join(die.name for die in self.study.options.dice)
        unit = self.study.options.unit
        how = f"About {decimal(throws)}" if self.estimated else decimal(throws)
        if unit != "word" or self.trap:
            return f"{decimal(throws / turns)} for each {unit} on average, with your {dice}."
        return (
            f"{how} for each {self.study.sequence_noun} on average, "
            f"over {decimal(turns)} turns, with your {dice}."
        )

    @property
    def samples(self) -> list[str]:
        unit = self.study.options.unit
        spelt = (
            " ".join(spell(each.tokens, unit).split()) + " …" * (each.ending == "limit")
            for each in self.trials
        )
        return list(dict.fromkeys(spelt))[:5]

    @property
    def advice(self) -> list[str]:
        return list(self._faults()) or ["Nothing. This text should play well."]

    def _faults(self) -> Iterator[str]:
        study, model = self.study, self.study.game.model
        turns, throws = self.per_sentence
        words = study.options.unit == "word"
        if self.board.budget:
            yield (
                "It is too long for one board. Choose a passage of "
                "about 100 words in which words repeat, "
                "allow more sheets, or print the whole text as a dice dictionary."
            )
        if self.trap:
            yield (
                "Sentences may never end. Raise the temperature, "
                "or keep more choices with top-k or top-p."
            )
        if words and study.tokens < 30:
            yield "It is very short, so it will run out of surprises. Aim for 80 to 120 words."
        if model.memory and self.no_choice > len(model.counts) * Fraction(3, 4):
            cure = (
                "Use a shorter context"
                if model.memory > 1
                else "Use the same few words again in different places"
            )
            cure = cure if model.dials == Dials() else "Raise the temperature, top-k or top-p"
            yield f"Most cards have no choice, so play will mostly copy the text. {cure}."
        if words and model.memory and turns > 20 and not self.trap:
            yield (
                "Sentences are long, so each will take minutes. "
                "Add full stops or, for verse, split it by lines."
            )
        if throws > turns * Fraction(5, 2):
            yield (
                f"Each token takes {decimal(throws / turns)} throws, "
                f"which is slow. {self._quicker()}"
            )

    def _quicker(self) -> str:
        model = self.study.game.model
        busiest = max(model.counts, key=lambda context: sum(model.counts[context].values()))
        common = tuple(DICE[name] for name in ("d6", "d10", "d20", "d100"))
        best: Die = quickest(self.study.game.table(busiest).used, common)[0]
        if best in self.study.options.dice:
            return "A shorter text would be quicker."
        return f"A {best.name} would be quicker, and so would a shorter text."


def arrows(tokens: Sequence[str]) -> str:
    shown = tokens if len(tokens) <= 10 else (*tokens[:8], "…", tokens[-1])
    return " → ".join(map(visible, shown))
