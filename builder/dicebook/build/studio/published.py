"""Keeping the studio's keys off the questions that its own site asks.

The site's seed would give away its keys, so the studio has only hashes of what pupils can see.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from itertools import pairwise

from dicebook.build.cache import digest
from dicebook.build.sides import PackSide, sample
from dicebook.document.documents import Document
from dicebook.document.evaluate import Drawn
from dicebook.document.inputs import Inputs
from dicebook.document.redaction import questions_in, written_out
from dicebook.document.tree import Children, Exercise, Value, WrittenAnswer, walk
from dicebook.document.views import for_pupils, in_full, marks
from dicebook.kit.codes import spelt_out
from dicebook.kit.exercises import LEVELS, Blank, Level
from dicebook.kit.study import Study
from dicebook.kit.wording import quoted

ALIKE = 0.5  # of the pairs of tokens in the shorter of two passages


def leaves(value: object) -> Iterator[str]:
    match value:
        case str() | int():  # most are, and the tests below are slow
            yield spelt_out(value)
            return
        case Blank():
            return
        case Mapping():
            parts = list(value.items())
        case tuple() | list() | set() | frozenset():
            parts = list(value)
        case _ if is_dataclass(value):
            parts = [getattr(value, part.name) for part in fields(value)]
        case _:
            yield spelt_out(value)
            return
    for part in parts:
        yield from leaves(part)


# The ways to know a question again. Neither a new title nor a new order of rows disguises it.


def by_values(drawn: Drawn) -> list[str]:
    return sorted(leaves([node.value for node in walk(for_pupils([drawn.exercise]), Value)]))


def by_givens(drawn: Drawn) -> list[str]:
    """These are often the same at another level, and for a text with a few words changed."""
    return sorted(leaves(drawn.given))


def by_wording(drawn: Drawn) -> list[str]:
    return [in_full(for_pupils([drawn.exercise]))]


Way = Callable[[Drawn], list[str]]
WAYS: tuple[Way, ...] = (by_values, by_givens, by_wording)


def fingerprint(way: Way, drawn: Drawn, hand: Study) -> str:
    parts = way(drawn)
    for name in (hand.full_name, hand.name, quoted(hand.title)):
        parts = [each.replace(name, "") for each in parts]
    return digest(way.__name__, drawn.exercise.id, *sorted(parts))[:16]


def pairs_in(hand: Study) -> frozenset[str]:
    pairs = (pair for tokens in hand.text.sequences for pair in pairwise(("", *tokens)))
    return frozenset(digest(*pair)[:8] for pair in pairs)


@dataclass(frozen=True)
class Published:
    """One worksheet as a site asks it, at every level. None of this follows from an answer."""

    questions: Collection[str]  # their fingerprints
    passage: Collection[str]  # its pairs of tokens
    from_the_text: Collection[str]  # the exercises that are about that passage
    written_out: Mapping[str, Mapping[Level, Children]]  # those that only pupils' eyes may see

    @classmethod
    def of(cls, sheet: Document, inputs: Inputs) -> "Published":
        asked = {n: sample(sheet, replace(inputs, level=n), 0, sheet.lack) for n in LEVELS}
        every = [drawn for questions in asked.values() for drawn in questions.values()]
        counted = {e.exercise.id for e in questions_in(sheet.manuscript) if e.uses_the_text}
        frozen = {
            id: {
                level: for_pupils(questions[id].exercise.children)
                for level, questions in asked.items()
                # It cannot be asked again of another text.
                if id and id in questions and id not in counted
            }
            for id in sorted(written_out(sheet.manuscript))
        }
        prints = {fingerprint(way, drawn, sheet.hand) for way in WAYS for drawn in every}
        # Sorted, so that the same site is the same bytes.
        return cls(sorted(prints), sorted(pairs_in(sheet.hand)), sorted(counted), frozen)

    def is_about(self, hand: Study) -> bool:
        """Whether this is much the same passage."""
        pairs = pairs_in(hand)
        shared = pairs.intersection(self.passage)
        return len(shared) >= ALIKE * min(len(pairs), len(self.passage))


@dataclass(frozen=True)
class StudioSide(PackSide):
    """What the studio may ask, at one level of one worksheet."""

    published: Published

    in_the_studio = True

    @cached_property
    def unshared(self) -> Collection[str]:
        return self.published.written_out

    @cached_property
    def hand(self) -> Study:
        study = self.inputs.texts["spare"]() if self.lack else self.inputs.text
        return self.inputs.hand_for(study, self.usual.manuscript.lesson)

    def is_known(self, way: Way, drawn: Drawn) -> bool:
        return fingerprint(way, drawn, self.hand) in self.published.questions

    @cached_property
    def ways(self) -> dict[str, list[Way]]:
        """For each exercise, all but a way that is the same in forms whose answers differ."""

        def tells_apart(way: Way, forms: list[Drawn]) -> bool:
            seen = {(fingerprint(way, e, self.hand), marks(e.exercise)) for e in forms}
            decides = len(seen) == len(dict(seen))
            return decides or not all(each in self.published.questions for each, _ in seen)

        ids = {id for each in self.samples for id in each}
        return {id: [e for e in WAYS if tells_apart(e, self.forms_of(id))] for id in ids}

    def is_published(self, drawn: Drawn) -> bool:
        ways = self.ways.get(drawn.exercise.id) or WAYS
        return bool(marks(drawn.exercise)) and any(self.is_known(way, drawn) for way in ways)

    @cached_property
    def unavoidable(self) -> set[str]:
        """The exercises that have no form but those that the site has."""
        return {id for id in self.ways if all(map(self.is_published, self.forms_of(id)))}

    @cached_property
    def withheld(self) -> set[str]:
        """Of those, the ones whose answers would be the site's too."""
        if self.published.is_about(self.hand):
            return self.unavoidable
        return self.unavoidable.difference(self.published.from_the_text)

    def may_ask(self, drawn: Drawn) -> bool:
        is_new = drawn.exercise.id in self.unavoidable or not self.is_published(drawn)
        return is_new and super().may_ask(drawn)

    def pick(self, draws: Iterator[Drawn]) -> Exercise:
        exercise = super().pick(draws)
        if asked := self.published.written_out.get(exercise.id, {}).get(self.inputs.level):
            return exercise.holding([*asked, *walk(exercise.children, WrittenAnswer)])
        return exercise
