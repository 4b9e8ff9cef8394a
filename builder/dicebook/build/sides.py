"""Which sheets a pack may hold and which the studio may, so that no seed gives one the other's.

The studio is public, and makes keys. A hash of its answers gives each question to one side, if it
has enough forms to spare half of them. A worksheet with no such question is divided whole.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import islice
from math import prod

from dicebook.document.book import Book
from dicebook.document.documents import Document, work_out
from dicebook.document.evaluate import Drawn
from dicebook.document.inputs import Inputs
from dicebook.document.problems import Problems
from dicebook.document.redaction import written_out
from dicebook.document.tree import Exercise
from dicebook.document.views import marks

SAMPLES = 12  # sheets, from which both sides judge alike how much a worksheet varies
MANY = 10  # different forms of a question among them
PLENTY = 100  # of sheets that those forms could make
# Where that leaves doubt: so many different sheets in so many.
ENOUGH, CLOSER_LOOK = 54, 60
REDRAWS = 10

Sample = dict[str, Drawn]  # by exercise


class Unfit(Exception):
    """A question would not come right, so the whole sheet must be drawn again."""


def is_the_studios(answers: str) -> bool:
    return sha256(answers.encode()).digest()[0] % 2 == 0


def sample(usual: Document, inputs: Inputs, variant: int, lack: str) -> Sample:
    """The questions on one copy of a worksheet."""
    found: Sample = {}

    def note(draws: Iterator[Drawn]) -> Exercise:
        drawn = next(draws)
        found[drawn.exercise.id] = drawn
        return drawn.exercise

    sheet = work_out(usual.manuscript, inputs, Problems(), variant, lack, note)
    return found if sheet.lack == lack else {}


@dataclass(frozen=True)
class PackSide:
    """What a pack may ask, at one level of one worksheet."""

    usual: Document
    inputs: Inputs
    lack: str

    in_the_studio = False

    @cached_property
    def samples(self) -> list[Sample]:
        return self.sampled(range(SAMPLES))

    def sampled(self, variants: range) -> list[Sample]:
        inputs = replace(self.inputs, seed="sample")
        return [sample(self.usual, inputs, variant, self.lack) for variant in variants]

    @cached_property
    def unshared(self) -> Collection[str]:
        """The exercises whose answers the studio never has."""
        return written_out(self.usual.manuscript)

    def forms_of(self, id: str) -> list[Drawn]:
        return [each[id] for each in self.samples if id in each]

    def answers(self, exercises: Sequence[Exercise]) -> str:
        return "\n".join(marks(each) for each in exercises if each.id not in self.unshared)

    @cached_property
    def variety(self) -> dict[str, int]:
        """How many different answers each exercise has among the samples."""
        ids = {id for each in self.samples for id in each if id not in self.unshared}
        return {id: len({marks(each.exercise) for each in self.forms_of(id)}) for id in ids}

    @cached_property
    def has_sheets_to_spare(self) -> bool:
        """If not, packs have them all, since half might be too few for a class."""

        def different(samples: list[Sample]) -> int:
            return len({self.answers([e.exercise for e in each.values()]) for each in samples})

        if different(self.samples) < MANY:
            return False
        if prod(self.variety.values()) >= PLENTY:
            return True
        return different(self.samples + self.sampled(range(SAMPLES, CLOSER_LOOK))) >= ENOUGH

    @cached_property
    def divided(self) -> set[str]:
        """The exercises that are divided one by one."""
        varied = {id for id, forms in self.variety.items() if id and forms >= MANY}
        return varied if self.has_sheets_to_spare else set()

    def may_ask(self, drawn: Drawn) -> bool:
        exercise = drawn.exercise
        if exercise.id not in self.divided:
            return True
        return is_the_studios(f"{exercise.id} {marks(exercise)}") == self.in_the_studio

    def pick(self, draws: Iterator[Drawn]) -> Exercise:
        for drawn in islice(draws, REDRAWS):
            if self.may_ask(drawn):
                return drawn.exercise
        raise Unfit

    def may_give(self, sheet: Document) -> bool:
        if self.divided.intersection(each.id for each in sheet.exercises):
            return True
        studios = self.has_sheets_to_spare and is_the_studios(self.answers(sheet.exercises))
        return studios == self.in_the_studio

    def sheet(self, book: Book, variant: int) -> Document | None:
        """None, if this draw gives nothing that is this side's."""
        book = replace(book, inputs=self.inputs)
        try:
            sheet = book.another_copy(self.usual.manuscript, variant, self.lack, self.pick)
        except Unfit:
            return None
        return sheet if sheet.lack == self.lack and self.may_give(sheet) else None


SideOf = Callable[[Document, Inputs, str], PackSide]
