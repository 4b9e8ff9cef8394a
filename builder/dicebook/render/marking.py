"""A class set's answers, arranged so that nothing common to every sheet is printed twice."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicebook.document.documents import Document
from dicebook.document.tree import Child, Exercise, Working, WorkingStep
from dicebook.document.views import answers_only, marks

Questions = list[tuple[str, list[Child]]]


@dataclass(frozen=True)
class Marking:
    columns: list[str]  # the questions that have computed answers
    grid: list[list[str]]  # a row for each sheet
    common: Questions
    working: list[Questions]


def parts_of(exercise: Exercise) -> list[Child]:
    """Its answers, then each step of its working as a part of its own."""
    parts: list[Child] = []
    for part in answers_only(exercise):
        steps = part.children if isinstance(part, Working) else ()
        parts += [WorkingStep(children=(step,)) for step in steps] or [part]
    return parts


def marking(sheets: Sequence[Document]) -> Marking:
    questions = [{node.number: node for node in sheet.exercises} for sheet in sheets]
    cells = [{number: marks(node) for number, node in sheet.items()} for sheet in questions]
    columns = sorted({number for row in cells for number in row if row[number]}, key=int)
    parts = [{number: parts_of(node) for number, node in sheet.items()} for sheet in questions]
    common = {
        number: [part for part in first if all(part in other.get(number, ()) for other in parts)]
        for number, first in parts[0].items()
        if len(sheets) > 1
    }
    own = (
        {n: [part for part in each if part not in common.get(n, ())] for n, each in sheet.items()}
        for sheet in parts
    )
    return Marking(
        columns,
        [[row.get(number, "") for number in columns] for row in cells],
        [(number, each) for number, each in common.items() if each],
        [[(number, each) for number, each in sheet.items() if each] for sheet in own],
    )
