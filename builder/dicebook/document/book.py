"""A whole book: its documents, numbered, linked and checked against one another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from dicebook.document.checks import KnownNames, check_document, check_manuscript
from dicebook.document.compiling import nodes_of
from dicebook.document.contents import Contents
from dicebook.document.deck_checks import check_deck
from dicebook.document.decks import Deck
from dicebook.document.documents import Document, work_out
from dicebook.document.equipment import equipment
from dicebook.document.evaluate import Pick, first
from dicebook.document.inputs import Inputs, Tables
from dicebook.document.labels import Labels
from dicebook.document.manuscript import Manuscript, Role
from dicebook.document.numbering import numbered, targets_of
from dicebook.document.plans import with_borrowings
from dicebook.document.problems import Problems
from dicebook.document.references import Linker, Printable, definitions_of
from dicebook.document.tree import (
    Children,
    Definition,
    Exercise,
    IndexMark,
    Listing,
    Target,
    Term,
    only,
    walk,
)
from dicebook.model.distribution import alphabetical


@dataclass
class IndexEntry:
    """A line of the index and, if it has a definition, of the glossary."""

    term: str
    definition: Definition | None = None
    home: Manuscript | None = None  # where it is defined
    uses: list[Target] = field(default_factory=list)  # the first in each chapter

    @property
    def anchor(self) -> str:
        return self.definition.anchor if self.definition else ""


class Division(NamedTuple):
    """A part's pages, or a run of pages that are in no part."""

    opening: Document | None
    documents: list[Document]


@dataclass(frozen=True)
class Book:
    inputs: Inputs
    documents: Sequence[Document]
    linker: Linker

    def having(self, role: Role) -> list[Document]:
        return [document for document in self.documents if document.role == role]

    @property
    def lessons(self) -> list[Document]:
        return [chapter for chapter in self.having("chapter") if chapter.number]

    def opening_of(self, document: Document) -> Document | None:
        """The page that opens its part, if this edition is in parts."""
        lesson = document.manuscript.lesson
        file = self.linker.contents.openings.get(lesson) if document.number else None
        return next((each for each in self.having("part") if each.manuscript == file), None)

    def divided(self, role: Role) -> list[Division]:
        runs = groupby(self.having(role), self.opening_of)
        return [Division(opening, list(documents)) for opening, documents in runs]

    @cached_property
    def pages(self) -> list[Document]:
        """The pupils' book, from front to back."""
        divisions = self.divided("chapter")
        return [page for opening, rest in divisions for page in (opening, *rest) if page]

    def of_lesson(self, role: Role, number: int | None) -> Document | None:
        return next((each for each in self.having(role) if number and each.number == number), None)

    @cached_property
    def decks(self) -> dict[int | None, Deck]:
        """By their lessons' numbers."""
        return {each.number: Deck(each) for each in (*self.lessons, *self.having("deck"))}

    def to_have_ready(self, number: int | None) -> Children:
        """For a lesson's plan, and the notes of its first slide."""
        sheet = self.of_lesson("worksheet", number)
        return (equipment(sheet, self.linker.printables),) if sheet else ()

    @property
    def standards(self) -> Tables:
        return self.inputs.standards

    @cached_property
    def printables(self) -> dict[str, str]:
        """Each title, by a name such as "boards/followers"."""
        return {name: each.title for name, each in self.linker.printables.items() if each.made}

    @cached_property
    def listings(self) -> dict[str, Document]:
        """The document that holds each generated list."""
        likely = (each for each in self.documents if only(nodes_of(each.manuscript), Listing))
        return {node.name: each for each in likely for node in walk(each.body, Listing)}

    @cached_property
    def index(self) -> list[IndexEntry]:
        defined = definitions_of(self.documents, self.linker.contents.bundled, Problems())
        entries = {
            key: IndexEntry(definition.translation or definition.term, definition, home)
            for key, (definition, home) in defined.items()
        }
        for document in self.having("chapter"):
            for mark in (each for each in walk(document.body, IndexMark) if each.anchor):
                term = (
                    mark.definition.term
                    if isinstance(mark, Term) and mark.definition
                    else mark.term
                )
                use = Target(
                    document.manuscript, mark.anchor, str(document.number or document.title)
                )
                entry = IndexEntry(mark.translation or term)
                entries.setdefault(term.casefold(), entry).uses.append(use)
        return sorted(entries.values(), key=lambda entry: alphabetical(entry.term.casefold()))

    @property
    def glossary(self) -> list[IndexEntry]:
        return [entry for entry in self.index if entry.definition]

    def sources_of(self, document: Document) -> list[Mapping[str, Any]]:
        names = {self.inputs.facts[fact]["source"] for fact in document.facts}
        return sorted(
            (self.inputs.sources[name] for name in names),
            key=lambda s: (s["author"].casefold(), s["title"]),
        )

    def tagged(self, standard: str) -> list[tuple[Document, Exercise]]:
        """The exercises that practise a curriculum standard."""
        return [
            (sheet, exercise)
            for sheet in self.having("worksheet")
            for exercise in sheet.exercises
            if standard in exercise.tags
        ]

    def another_copy(
        self, worksheet: Manuscript, variant: int, lack: str = "", pick: Pick = first
    ) -> Document:
        """A worksheet with other numbers in it, for another pupil."""
        problems = Problems()
        sheet = numbered(work_out(worksheet, self.inputs, problems, variant, lack, pick))
        targets = {**self.linker.targets, **targets_of([sheet], problems)}
        sheet = replace(self.linker, targets=targets).linked(sheet, problems.within(worksheet.path))
        problems.check()
        return sheet


def bind(
    drafts: Sequence[Document],
    contents: Contents,
    inputs: Inputs,
    boards: Mapping[str, Printable],
    names: KnownNames,
    problems: Problems,
) -> Book:
    """Number, link and check documents that have each been worked out alone."""
    documents = list(map(numbered, drafts))
    titles = {each.manuscript: each.title for each in documents}
    sheets = {
        each.printable: Printable(titles.get(each, ""), each.lesson, each in titles)
        for each in contents.manuscripts
        if each.printable
    }
    broken = {each for each in titles if any(fault.path == each.path for fault in problems)}
    linker = Linker(
        contents,
        inputs.lessons,
        titles.keys(),
        Labels(contents.manuscripts),
        {**boards, **sheets},
        targets_of(documents, problems),
        definitions_of(documents, contents.bundled, problems),
        inputs.catalogue_for,
        broken,
    )
    linked = []
    for document in documents:
        report = problems.within(document.manuscript.path)
        linker.check(document.manuscript, report)
        check_manuscript(document.manuscript, names, linker.printables, report)
        if document.manuscript not in broken:  # or each gap would be reported as another mistake
            check_document(document, names, report)
            check_deck(document, report)
        linked.append(linker.linked(document, report))
    return Book(inputs, with_borrowings(linked), linker)
