"""How a text will play, and what to change if it will play badly, in a teacher's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from random import Random

from dicebook.kit.boards import Board
from dicebook.kit.language import N_, _, ngettext
from dicebook.kit.study import Study
from dicebook.kit.values import visible
from dicebook.kit.wording import decimal, die_label, percent, points
from dicebook.model import loops
from dicebook.model.dials import Dials
from dicebook.model.dice import DICE, Die
from dicebook.model.faces import quickest
from dicebook.model.sampling import LINE_LIMIT, Play, play, seeded
from dicebook.model.tokens import spell

TRIALS = 300
LONGEST_TRIAL = 60

EACH_TOKEN = {
    "word": N_("{throws} for each word on average, with your {dice}."),
    "letter": N_("{throws} for each letter on average, with your {dice}."),
    "character": N_("{throws} for each character on average, with your {dice}."),
}
EACH_LINE = N_("{throws} for each line on average, over {turns} turns, with your {dice}.")
EACH_SENTENCE = N_("{throws} for each sentence on average, over {turns} turns, with your {dice}.")


@dataclass(frozen=True)
class Checkup:
    """`study` is the whole text. `board` is what would be printed, which may be an excerpt."""

    study: Study
    board: Board
    notes: Sequence[str] = ()  # how its file was read

    @property
    def findings(self) -> list[tuple[str, str]]:
        study, game = self.study, self.study.game
        begins = _("It begins “{opening}”", opening=self.opening)
        size = ngettext(
            "{count} token, {distinct} distinct.",
            "{count} tokens, {distinct} distinct.",
            study.tokens,
            distinct=study.distinct,
        )
        odds = _("Rounded: the worst is out by {gap}.", gap=points(game.worst_error))
        no_choice = ngettext(
            "{some} of {count} card ({share}): one row, so no throw.",
            "{some} of {count} cards ({share}): one row, so no throw.",
            len(game.model.counts),
            some=self.no_choice,
            share=percent(Fraction(self.no_choice, len(game.model.counts)), 0),
        )
        return [
            (_("How it was read"), " ".join([*self.notes, self.cut, begins])),
            (_("Size"), size),
            (_("Board"), self.sheets),
            (_("Odds"), _("Exact.") if game.odds == "exact" else odds),
            (_("No choice"), no_choice),
            (_("Loops"), self.loops),
            (_("Throws"), self.throwing),
        ]

    @property
    def cut(self) -> str:
        unit, count = self.study.options.unit, len(self.study.text.sequences)
        if unit != "word":
            return _("Cut into letters.") if unit == "letter" else _("Cut into characters.")
        if self.study.by_lines:
            return ngettext("Cut into {count} line.", "Cut into {count} lines.", count)
        return ngettext("Cut into {count} sentence.", "Cut into {count} sentences.", count)

    @property
    def opening(self) -> str:
        first = self.study.text.sequences[0]
        most = 12 if self.study.options.unit == "word" else 50
        return self._on_one_line(first[:most], cut_short=len(first) > most)

    def _on_one_line(self, tokens: Sequence[str], cut_short: bool) -> str:
        line = " ".join(spell(tokens, self.study.options.unit).split())
        return f"{line} …" if cut_short else line

    @property
    def sheets(self) -> str:
        if not self.board.passage:
            return ngettext("{count} sheet.", "{count} sheets.", len(self.board.sheets))
        return ngettext(
            "The board has {part}, on {count} sheet.",
            "The board has {part}, on {count} sheets.",
            len(self.board.sheets),
            part=self.board.part_of(self.study).full_name,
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
            return _("Play can get stuck for ever, as in {loop}.", loop=self.trap)
        if not self.study.game.model.memory:
            return _("None: every turn uses the same card.")
        if not (found := loops.loop(self._moves)):
            return _("None: no card can come up twice in one sentence.")
        if self.study.options.unit == "word":
            return _(
                "Play can go round, as in {loop}, but every sentence can end.", loop=arrows(found)
            )
        return _(
            "Play can go round, as in {loop}, so stop when a line is full.", loop=arrows(found)
        )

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
        unit = self.study.options.unit
        dice = reduce(
            lambda rest, last: _("{rest} and {last}", rest=rest, last=last),
            map(die_label, self.study.options.dice),
        )
        if unit != "word" or self.trap:
            return _(EACH_TOKEN[unit], throws=decimal(throws / turns), dice=dice)
        wording = EACH_LINE if self.study.by_lines else EACH_SENTENCE
        how = _("About {number}", number=decimal(throws)) if self.estimated else decimal(throws)
        return _(wording, throws=how, turns=decimal(turns), dice=dice)

    @property
    def samples(self) -> list[str]:
        spelt = (self._on_one_line(each.tokens, each.ending == "limit") for each in self.trials)
        return list(dict.fromkeys(spelt))[:5]

    @property
    def advice(self) -> list[str]:
        return list(self._faults()) or [_("Nothing. This text should play well.")]

    def _faults(self) -> Iterator[str]:
        study, model = self.study, self.study.game.model
        turns, throws = self.per_sentence
        words = study.options.unit == "word"
        if self.board.passage:
            yield _(
                "It is too long for one board. Choose a passage of "
                "about 100 words in which words repeat, "
                "allow more sheets, or print the whole text as a dice dictionary."
            )
        if self.trap:
            yield _(
                "Sentences may never end. Raise the temperature, "
                "or keep more choices with top-k or top-p."
            )
        if words and study.tokens < 30:
            yield _("It is very short, so it will run out of surprises. Aim for 80 to 120 words.")
        if model.memory and self.no_choice > len(model.counts) * Fraction(3, 4):
            if model.dials != Dials():
                cure = _("Raise the temperature, top-k or top-p.")
            elif model.memory > 1:
                cure = _("Use a shorter context.")
            else:
                cure = _("Use the same few words again in different places.")
            yield _("Most cards have no choice, so play will mostly copy the text.") + " " + cure
        if words and model.memory and turns > 20 and not self.trap:
            yield _(
                "Sentences are long, so each will take minutes. "
                "Add full stops or, for verse, split it by lines."
            )
        if throws > turns * Fraction(5, 2):
            slow = _(
                "Each token takes {throws} throws, which is slow.", throws=decimal(throws / turns)
            )
            yield f"{slow} {self._quicker()}"

    def _quicker(self) -> str:
        model = self.study.game.model
        busiest = max(model.counts, key=lambda context: sum(model.counts[context].values()))
        common = tuple(DICE[name] for name in ("d6", "d10", "d20", "d100"))
        best: Die = quickest(self.study.game.table(busiest).used, common)[0]
        if best in self.study.options.dice:
            return _("A shorter text would be quicker.")
        return _("A {die} would be quicker, and so would a shorter text.", die=die_label(best))


def arrows(tokens: Sequence[str]) -> str:
    shown = tokens if len(tokens) <= 10 else (*tokens[:8], "…", tokens[-1])
    return " → ".join(map(visible, shown))
