"""What can be referred to, read from every branch of every file, in this edition or not."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, product
from typing import NamedTuple

from dicebook.document.compiling import parsed
from dicebook.document.manuscript import Lesson, Manuscript
from dicebook.document.translation.catalogue import Catalogue
from dicebook.document.tree import Definition, Exercise, Figure, Node, Numbered, has_tag, only, walk
from dicebook.document.views import plain_text

FOR_TEACHERS = ("guide", "deck")


class Label(NamedTuple):
    key: str  # as a reference writes it, such as "fig:pairs"
    scope: str = ""  # the only lesson or file that can refer to it, if there is one


def scope_of(file: Manuscript) -> str:
    return file.lesson.name if file.lesson and file.number else file.name


def prefix_of(node: Numbered) -> str:
    if isinstance(node, Figure):
        return node.kind[:3]
    return "ex" if isinstance(node, Exercise) else "sec"


def label_of(node: Numbered, file: Manuscript) -> Label:
    """Exercises and a sheet's own figures are named afresh in each lesson."""
    own = isinstance(node, Exercise) or file.printable
    return Label(f"{prefix_of(node)}:{node.id}", scope_of(file) if own else "")


def own_label(file: Manuscript) -> Label | None:
    if file.role == "chapter":
        return Label(f"ch:{file.slug}")
    if file.part:
        return Label(f"part:{file.slug}")
    return Label(f"guide:{file.slug}") if file.role == "guide" and not file.number else None


def readings(key: str, file: Manuscript) -> tuple[Label, Label]:
    """What a reference in this file could mean, nearest first."""
    return Label(key, scope_of(file)), Label(key)


def forms_of(term: str) -> tuple[str, ...]:
    """A term may be used in the plural."""
    name = term.casefold()
    return name, name.removesuffix("s"), name.removesuffix("es")


def title_of(file: Manuscript, catalogue: Catalogue | None) -> str:
    """Of a file that this command does not work out."""
    headings = (node for node in only(parsed(file).tree, Node) if has_tag(node, "h1"))
    title = next((plain_text(each.children) for each in headings), file.name)
    entry = catalogue.entries().get(("", title)) if catalogue else None
    return entry.wording if entry and entry.wording else title


@lru_cache(maxsize=256)
def labels_in(file: Manuscript) -> list[Label]:
    return [label_of(node, file) for node in walk(parsed(file).tree, Numbered) if node.id]


@lru_cache(maxsize=256)
def terms_in(file: Manuscript) -> list[str]:
    return [node.term.casefold() for node in walk(parsed(file).tree, Definition)]


@lru_cache(maxsize=256)
def likely_terms(file: Manuscript) -> list[str]:
    return [each.strip().casefold() for each in re.findall(r"define\s(.*)", file.body)]


class Labels:
    """A file is parsed only if it has the right words in it, so a pack leaves most of them."""

    def __init__(self, files: Sequence[Manuscript]) -> None:
        self.files = [each for each in reversed(files) if each.role != "deck"]  # never referred to
        self.whole = {label: each for each in files if (label := own_label(each))}
        self._holder, self.definer = cache(self._holder_of), cache(self._definer_of)

    def _holder_of(self, label: Label, near: Lesson | None) -> Manuscript | None:
        name = label.key.partition(":")[2]
        files = chain((each for each in self.files if each.lesson == near), self.files)
        likely = (e for e in files if label.scope in ("", scope_of(e)) and name in e.body)
        return self.whole.get(label) or next((e for e in likely if label in labels_in(e)), None)

    def home(self, key: str, file: Manuscript) -> Manuscript | None:
        homes = (self._holder(label, file.lesson) for label in readings(key, file))
        return next((home for home in homes if home and reaches(file, home)), None)

    def keys_for(self, file: Manuscript) -> Iterator[str]:
        labels = chain(self.whole, *map(labels_in, reversed(self.files)))
        return (label.key for label in labels if self.home(label.key, file))

    @property
    def terms(self) -> list[str]:
        return [term for each in self.files for term in terms_in(each)]

    def _definer_of(self, term: str) -> Manuscript | None:
        pairs = product(forms_of(term), self.files)
        return next(
            (e for form, e in pairs if form in likely_terms(e) and form in terms_in(e)), None
        )


def reaches(file: Manuscript, other: Manuscript) -> bool:
    """Pupils are never sent to the teacher's guide."""
    return other.role not in FOR_TEACHERS or file.role in FOR_TEACHERS
