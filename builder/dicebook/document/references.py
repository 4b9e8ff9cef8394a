"""Joining each reference and term to what it names. This makes new trees, and changes none."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from dicebook.document.checks import known
from dicebook.document.compiling import nodes_of
from dicebook.document.contents import Contents
from dicebook.document.documents import Document
from dicebook.document.labels import Label, Labels, forms_of, reaches, readings, title_of
from dicebook.document.manuscript import Lesson, Manuscript
from dicebook.document.numbering import page_name
from dicebook.document.problems import Problems, Report
from dicebook.document.translation.catalogue import Catalogue
from dicebook.document.tree import (
    DeckPlans,
    Definition,
    IndexMark,
    Node,
    Reference,
    Target,
    Teaches,
    Term,
    only,
    rewritten,
)
from dicebook.errors import nearest
from dicebook.kit.language import _
from dicebook.kit.wording import quoted


class Printable(NamedTuple):
    """A board, worksheet or handout."""

    title: str  # or "" for a sheet that is not made, whose translation need not be read
    lesson: Lesson | None
    made: bool  # it is among this build's files
    copy_of: str = ""  # a board that it stands for in its lesson, whose passage is different


class Defined(NamedTuple):
    definition: Definition
    home: Manuscript


def definitions_of(
    documents: Iterable[Document], bundled: Collection[str], problems: Problems
) -> dict[str, Defined]:
    """A new file's definition replaces that in a bundled file."""
    old, new = dict[str, Defined](), dict[str, Defined]()
    for document in documents:
        found = old if document.manuscript.path in bundled else new
        for node in only(document.nodes, Definition):
            first = found.setdefault(node.term.casefold(), Defined(node, document.manuscript))
            if first.definition is not node:
                problems.within(document.manuscript.path)(
                    node.line, f"'{node.term}' is already defined in {first.home.path}."
                )
    return old | new


@dataclass(frozen=True)
class Linker:
    contents: Contents
    lessons: Collection[str]  # in this edition, whether or not this command needs them
    evaluated: Collection[Manuscript]
    labels: Labels
    printables: Mapping[str, Printable]
    targets: Mapping[Label, Target]
    definitions: Mapping[str, Defined]
    catalogue_for: Callable[[Manuscript], Catalogue | None]
    broken: Collection[Manuscript]  # a mistake, which has been reported, left some of each out

    def title(self, file: Manuscript) -> str:
        return title_of(file, self.catalogue_for(file))

    def check(self, file: Manuscript, report: Report) -> None:
        """Report what names nothing, in every branch."""
        for node in nodes_of(file):
            if isinstance(node, Teaches) and "/" in node.key:
                continue  # A project that rewrites a quiz must not lose the decks that name it.
            if isinstance(node, Reference) and not self.knows(node.key, file):
                keys = [*self.labels.keys_for(file), *(f"print:{each}" for each in self.printables)]
                keys += [f"number:{each.name}" for each in self.contents.lessons]
                hint = nearest(node.key, keys)
                report(node.line, f"Nothing here is labelled '{node.key}'. {hint}")
            elif isinstance(node, DeckPlans) and node.lesson:
                names = [each.name for each in self.contents.lessons]
                known(node.lesson, names, "lesson", node.line, report)
            elif isinstance(node, Term) and not self.labels.definer(node.term):
                name = node.term.casefold()
                report(
                    node.line, f"No chapter defines '{name}'. {nearest(name, self.labels.terms)}"
                )

    def knows(self, key: str, file: Manuscript) -> bool:
        kind, _colon, name = key.partition(":")
        if kind == "print":
            return self.contents.printable(name) in self.printables
        if kind == "number":
            return any(name == lesson.name for lesson in self.contents.lessons)
        return self.labels.home(key, file) is not None

    def linked(self, document: Document, report: Report) -> Document:
        file, places, indexed = document.manuscript, count(), set[str]()

        def link(node: Node) -> Node:
            if isinstance(node, Reference) and self.knows(node.key, file):
                return self.resolved(node, file, report)
            if not isinstance(node, IndexMark):
                return node
            anchor, entry, home = f"{document.anchor}-term-{next(places)}", node.term, None
            if isinstance(node, Term):
                if not (defined := self.defined(node, report)):
                    return node
                node, entry = replace(node, definition=defined.definition), defined.definition.term
                home = defined.home
            if file.role != "chapter" or entry.casefold() in indexed:
                return node
            indexed.add(entry.casefold())
            if isinstance(node, Term):
                node = replace(node, defining=home == file)
            return replace(node, anchor=anchor)

        prints = {self.printable_for(n, file): by for n, by in file.meta.get("print", {}).items()}
        placed = replace(file, meta={**file.meta, "print": prints})
        return replace(document, manuscript=placed, body=rewritten(document.body, link))

    def printable_for(self, written: str, file: Manuscript) -> str:
        name = self.contents.printable(written)
        wanted = name, file.lesson
        copies = (n for n, each in self.printables.items() if (each.copy_of, each.lesson) == wanted)
        return next(copies, name)

    def defined(self, node: Term, report: Report) -> Defined | None:
        found = next(filter(None, map(self.definitions.get, forms_of(node.term))), None)
        home = self.labels.definer(node.term)
        if not found and home in self.evaluated and home not in self.broken:
            report(node.line, f"'{node.term}' is defined in a branch that this text does not take.")
        return found

    def resolved(self, node: Reference, file: Manuscript, report: Report) -> Reference:
        kind, _colon, name = node.key.partition(":")
        if kind == "number":
            return node.holding([str(self.contents.lesson(name).number)])
        if kind == "print":
            printable = self.printables[name := self.printable_for(name, file)]
            if printable.made:
                return replace(node, printable=name, children=(quoted(printable.title),))
            sheets = (each for each in self.contents.manuscripts if each.printable == name)
            title = next(map(self.title, sheets), printable.title)
            return node.holding([self.elsewhere(quoted(title), printable.lesson)])
        for target in filter(None, map(self.targets.get, readings(node.key, file))):
            if reaches(file, target.document):
                far = kind not in ("ch", "part") and target.document != file
                return replace(node, target=target, far=far, children=(target.name,))
        home = self.labels.home(node.key, file)
        if home and home not in self.evaluated:
            within = [lesson for lesson, part in self.contents.openings.items() if part == home]
            name = page_name(home, "" if home.number else self.title(home))
            return node.holding([self.elsewhere(name, home.lesson, *within)])
        if home not in self.broken:
            report(node.line, f"'{node.key}' is in a branch that this text does not take.")
        return node

    def elsewhere(self, name: str, *lessons: Lesson | None) -> str:
        """What to call something that this command does not make, given the lessons that it has."""
        names = {each.name for each in lessons if each}
        if names and names.isdisjoint(self.lessons):
            return _("{chapter_or_sheet} (not in this edition)", chapter_or_sheet=name)
        return name
