"""One Markdown file, worked out for a text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from dicebook.document.evaluate import Evaluator
from dicebook.document.manuscript import Manuscript, Role
from dicebook.document.parse import parse
from dicebook.document.problems import Problems
from dicebook.document.sandbox import Names
from dicebook.document.tree import Child, Node, walk
from dicebook.document.views import contents, plain_text
from dicebook.document.vocabulary import expressions, vocabulary
from dicebook.lessons.codes import short_code
from dicebook.lessons.costly import costly
from dicebook.lessons.exercises import Draw, Lacks, Level
from dicebook.lessons.study import Study


@dataclass(frozen=True)
class Materials:
    """All that a book is computed from, besides its Markdown."""

    text: Study
    texts: Mapping[str, Callable[[], Study]]
    runs: Mapping[str, Callable[[], object]]
    facts: Mapping[str, Mapping[str, Any]]
    seed: int
    level: Level

    @cached_property
    def code(self) -> str:
        """Tells one edition of the book from another."""
        return short_code(f"{self.text.code} {self.seed} {self.level}")


@dataclass(eq=False)
class Document:
    manuscript: Manuscript
    title: str
    body: list[Child]
    study: Study
    lack: str = ""  # what the book's text lacked, if the spare text stands in for it
    variant: int = 0  # which pupil's copy it is
    facts: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        return self.manuscript.name

    @property
    def number(self) -> int | None:
        return self.manuscript.number

    @property
    def role(self) -> Role:
        return self.manuscript.role

    @property
    def meta(self) -> dict[str, Any]:
        return self.manuscript.meta

    @property
    def page(self) -> str:
        """Its web page, within the output folder."""
        folder = {"chapter": "site", "guide": "teacher"}.get(self.role, f"site/{self.role}s")
        return f"{folder}/{self.name}.html"

    @property
    def printable(self) -> str:
        return self.manuscript.printable

    @property
    def anchor(self) -> str:
        return f"{self.role}-{self.name}" + f"-{self.variant}" * bool(self.variant)

    @cached_property
    def code(self) -> str:
        """Printed on a sheet and on its key. It follows the questions and answers alone."""
        return short_code(contents(self.body).replace(f"“{self.study.title}”", ""))

    def all(self, *kinds: str) -> list[Node]:
        return list(walk(self.body, *kinds))

    @property
    def lead(self) -> Node | None:
        """The opening paragraph, which in a chapter is its question."""
        first = self.body[0] if self.body else ""
        return first if isinstance(first, Node) and first.tag == "p" else None


@costly
def compiled(path: str, body: str) -> tuple[list[Child], Problems, dict[str, bytes]]:
    problems = Problems()
    tree = parse(body, problems.within(path))
    return (
        tree,
        problems,
        expressions().precompile(n.attrs["source"] for n in walk(tree) if n.attrs.get("source")),
    )


@lru_cache(maxsize=256)
def read(manuscript: Manuscript) -> tuple[list[Child], Problems]:
    """A file's tree and its mistakes. Its expressions are then ready to run."""
    tree, problems, code = compiled(manuscript.path, manuscript.body)
    expressions().code.update(code)
    return tree, Problems([*manuscript.front_matter[1], *problems])


def work_out(
    manuscript: Manuscript,
    materials: Materials,
    problems: Problems,
    variant: int = 0,
    lack: str = "",
) -> Document:
    """Evaluate a file on the book's text or, if that lacks what it needs, on the spare one."""
    tree, faults = read(manuscript)
    study = materials.texts["spare"]() if lack else materials.text
    document, found = (
        Document(manuscript, manuscript.name, [], study, lack, variant),
        Problems(faults),
    )
    report = found.within(manuscript.path)

    def fact(name: str) -> object:
        document.facts.add(name)
        return materials.facts[name]["value"]

    level = materials.level if manuscript.role == "worksheet" else "core"
    draw = Draw(f"{materials.seed}/{manuscript.role}/{manuscript.name}/{variant}", level)
    scope = vocabulary() | {
        "text": study,
        "hand": study.hand,
        "die": study.die,
        "texts": Names("texts", materials.texts, lambda name: materials.texts[name]()),
        "runs": Names("runs", materials.runs, lambda name: materials.runs[name]()),
        "facts": Names("facts", materials.facts, fact),
        "draw": draw,
        "level": level,
    }
    try:
        document.body = Evaluator(report, draw).run(tree, scope)
    except Lacks as lacking:
        if not lack:
            return work_out(manuscript, materials, problems, variant, str(lacking))
        report(
            int(lacking.__notes__[0]), f"This needs {lacking}, and even the spare text has none."
        )
    else:
        heading = document.body[0] if document.body else ""
        if isinstance(heading, Node) and heading.tag == "h1":
            document.title, document.body = plain_text(heading.children), document.body[1:]
        else:
            report(1, "The file must open with its title: '# Title'.")
    problems += found
    return document
