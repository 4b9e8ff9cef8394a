"""The search game: a model that read half of the text, and clippings that hold what came later."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from dicebook.kit.cards import card as card_for
from dicebook.kit.dealing import Cards, cards
from dicebook.kit.exercises import Blank, need
from dicebook.kit.language import N_, _
from dicebook.kit.study import Study
from dicebook.kit.throws import even_dice, owned_by_each
from dicebook.kit.values import (
    Drawing,
    Phrase,
    Sentence,
    Strong,
    Table,
    Word,
    comma,
    joined,
    say,
    table,
    words,
)
from dicebook.kit.wording import whole
from dicebook.lessons.what_is_in_the_prompt.retrieval import (
    Prompt,
    Question,
    beads_in,
    cut_into_cards,
    next_after,
    questions_on,
    score,
)
from dicebook.model.counting import Model, followers
from dicebook.model.dice import Die
from dicebook.model.game import Game
from dicebook.model.text import Text, Tokens

__all__ = ["PLANTED_WORDS", "asked", "bead_picker", "index_of"]

MOST_CARDS = 6
MOST_QUESTIONS = 4
FEWEST_QUESTIONS = 2
SMALL_CARD = 5  # rows, so that the handout keeps to one side
# A planted clipping of so many words adds at most three beads to the three of a question.
PLANTED_WORDS = 8
MOST_BEADS = 6


def asked(question: Tokens) -> Phrase:
    return say("{}\u00a0…", Sentence(question))


@dataclass(frozen=True)
class Round:
    """One question, answered from the model's card and then with a search."""

    question: Question
    prompt: Prompt
    closed: Fraction  # the chance of the right answer, with nothing pasted in
    open: Fraction

    @property
    def asked(self) -> Phrase:
        return asked(self.question.words)

    @property
    def last(self) -> Word:
        return Word(self.question.words[-1])

    @property
    def answer(self) -> Word:
        return Word(self.question.answer)

    @property
    def beads(self) -> tuple[Word, ...]:
        return words(beads_in(self.prompt))

    @property
    def pasted(self) -> Prompt:
        return self.prompt[:-1]


@dataclass(frozen=True)
class Index:
    model: Model  # which has read up to the cut-off
    later: Sequence[Tokens]  # the clippings
    die: Die

    @property
    def read(self) -> int:
        return len(self.model.text.sequences)

    @cached_property
    def every_round(self) -> list[Round]:
        """For each question whose last word the model has a card for."""
        return [
            Round(
                each,
                prompt := each.looked_up(self.later),
                next_after(self.model, [each.words]).chance(each.answer),
                next_after(self.model, prompt).chance(each.answer),
            )
            for each in questions_on(self.later)
            if each.words[-1:] in self.model.counts
        ]

    @property
    def closed(self) -> Fraction:
        return Fraction(sum(each.closed for each in self.every_round), len(self.every_round))

    @property
    def open(self) -> Fraction:
        return Fraction(sum(each.open for each in self.every_round), len(self.every_round))

    @cached_property
    def playable(self) -> list[Round]:
        return [each for each in self.every_round if len(each.beads) <= MOST_BEADS // 2]

    @cached_property
    def example(self) -> Round:
        """One that only the search can answer, and that still needs a throw."""

        def fitness(each: Round) -> tuple[bool, ...]:
            return each.closed == 0, each.open < 1, self._followers(each) > 1, len(each.pasted) == 1

        return max(self.playable, key=fitness)

    @cached_property
    def rounds(self) -> list[Round]:
        """The questions that pupils play, as unlike one another as they can be."""
        left, chosen = [each for each in self.playable if each != self.example], list[Round]()

        def freshness(each: Round) -> tuple[bool, ...]:
            return (
                len(card_for(self._game, (str(each.last),)).rows) <= SMALL_CARD,
                each.question.card not in [other.question.card for other in chosen],
                each.open > each.closed,
                (each.open == 1, each.closed == 0)
                not in [(other.open == 1, other.closed == 0) for other in chosen],
                each.last not in [other.last for other in chosen],
                self._followers(each) > 1,
            )

        while left and len(chosen) < MOST_QUESTIONS:
            chosen.append(max(left, key=freshness))
            left.remove(chosen[-1])
        return chosen

    @cached_property
    def _game(self) -> Game:
        return Game(self.model, (self.die,))

    def _followers(self, played: Round) -> int:
        return len(self.model.counts[played.last,])

    def numbers(self, played: Round) -> list[int]:
        """Of the clippings that the search finds."""
        return [self.later.index(card) + 1 for card in played.pasted]

    def model_cards(self, *played: Round) -> Cards:
        return cards(self._game, [each.last for each in played])

    @property
    def drawn(self) -> Drawing:
        shown = list(map(Sentence, self.later))
        listed = table([_("Clipping"), _("What it says")], enumerate(shown, 1), align="cl")
        lines = (f"{whole(n)}: {card.label}" for n, card in enumerate(shown, 1))
        alt = _("Numbered clippings. {clippings}", clippings=" ".join(lines))
        return Drawing("index-cards", alt, {"cards": shown}, (listed,))

    def scores(self, played: Round) -> Table:
        rows = []
        for number, card in enumerate(self.later, 1):
            points = score(card, played.question.words)
            rows.append(
                [number, Sentence(card), Strong(points) if card in played.pasted else points]
            )
        return table([_("Clipping"), _("What it says"), _("Score")], rows, align="clc")

    @property
    def score_sheet(self) -> Table:
        searching = _("Best clippings"), _("Beads"), _("With search")
        head = [_("Question"), _("Without search"), *searching]
        rooms = Blank("word"), Blank("number"), Blank("word"), Blank("word")
        rows = ([each.asked, *rooms] for each in self.rounds)
        return table(head, rows, align="lllll")

    @property
    def solutions(self) -> Table:
        head = [_("Question"), _("Best clippings"), _("Beads"), _("Right answer")]
        rows = (
            [
                each.asked,
                joined(self.numbers(each), comma()),
                joined(each.beads),
                each.answer,
                each.closed,
                each.open,
            ]
            for each in self.rounds
        )
        return table([*head, _("Chance without"), _("Chance with")], rows, align="llllcc")


def index_of(study: Study) -> Index:
    sequences = study.text.sequences
    half = len(sequences) // 2
    need(half > 1, N_("four sentences or more"))
    later = cut_into_cards(each for each in sequences[half:] if each not in sequences[:half])
    index = Index(followers(Text(sequences[:half])), later[:MOST_CARDS], study.die)
    need(
        len(index.later) > 1 and len(index.playable) > FEWEST_QUESTIONS,
        N_("several longer sentences in its second half, with words from its first half"),
    )
    return index


def bead_picker(die: Die) -> Table:
    """The faces that pick each of the numbered beads."""
    numbers = map(whole, range(1, MOST_BEADS + 1))
    row = [_("Throw"), *owned_by_each(even_dice(MOST_BEADS, die))]
    return table([_("Bead"), *numbers], [row], align="lc*", style="grid")
