"""A file's Markdown with every answer that its author wrote taken out, so that it can be public."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from jinja2 import nodes

from dicebook.document.compiling import parsed
from dicebook.document.expressions import as_template
from dicebook.document.front_matter import FENCED
from dicebook.document.labels import title_of
from dicebook.document.manuscript import Manuscript
from dicebook.document.statements import Assignment, Loop
from dicebook.document.syntax import markdown
from dicebook.document.syntax.comments import IN_MARKDOWN, uncommented
from dicebook.document.syntax.spans import STATEMENT
from dicebook.document.tree import Child, Computed, Exercise, WrittenAnswer, walk
from dicebook.document.vocabulary import expressions

TEXTS = {"text", "hand"}
# An answer that follows from one of these is worked out, and not written down.
WORKED_OUT = {*TEXTS, "texts", "runs", "measured", "given"}


@lru_cache(maxsize=1024)
def syntax_of(source: str) -> nodes.Template:
    return expressions().parse(as_template(source))


def names_in(trees: Iterable[nodes.Node]) -> set[str]:
    found = (each for tree in trees for each in (tree, *tree.find_all(nodes.Name)))
    return {each.name for each in found if isinstance(each, nodes.Name) and each.ctx == "load"}


def reads_the_text(node: nodes.Node) -> bool:
    """Its options, such as the dice, are the same whatever its words are."""
    if isinstance(node, nodes.Name):
        return node.name in TEXTS and node.ctx == "load"
    if isinstance(node, nodes.Getattr) and node.attr == "options":
        return False
    return any(map(reads_the_text, node.iter_child_nodes()))


def wording_in(node: nodes.Node) -> Iterator[str]:
    """Its strings, but none that is only compared or is handed straight to a function."""
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    passes_on = isinstance(node, nodes.Call | nodes.Filter | nodes.Keyword | nodes.Compare)
    for child in node.iter_child_nodes():
        if not isinstance(child, nodes.Operand) and not (passes_on and type(child) is nodes.Const):
            yield from wording_in(child)


def expressions_in(children: Iterable[Child]) -> list[nodes.Node]:
    return [syntax_of(node.source) for node in walk(children, Computed) if node.source]


@dataclass(frozen=True)
class SourceQuestion:
    """An exercise before it is worked out, with the `set`s and `for`s that it can see."""

    exercise: Exercise
    definitions: Sequence[Assignment | Loop]
    public: Sequence[nodes.Node]  # the file's other expressions, outside any `::: answer`

    def behind(self, trees: Sequence[nodes.Node]) -> list[nodes.Node]:
        """The definitions that these expressions rest on, however indirectly."""
        found: list[nodes.Node] = []
        while True:
            names = names_in([*trees, *found])
            used = [syntax_of(e.source) for e in self.definitions if names.intersection(e.names)]
            if len(used) == len(found):
                return found
            found = list(used)

    @property
    def uses_the_text(self) -> bool:
        own = expressions_in([self.exercise])
        return any(map(reads_the_text, [*own, *self.behind(own)]))

    @cached_property
    def secrets(self) -> list[nodes.Node]:
        """Whatever spells out an answer of its own outside a `::: answer` block."""
        found: list[nodes.Node] = []
        calls = (e for tree in expressions_in([self.exercise]) for e in tree.find_all(nodes.Call))
        for call in (each for each in calls if names_in([each.node]) == {"blank"} and each.args):
            sources = [call.args[0], *self.behind(call.args[:1])]
            names, worded = names_in(sources), [each for each in sources if any(wording_in(each))]
            if not names & WORKED_OUT and (worded or "draw" not in names):
                found += worded or sources
        # A list that only an answer draws on can go with it, but not one that a question needs too.
        behind = self.behind(expressions_in(walk(self.exercise.children, WrittenAnswer)))
        prose = [each for each in behind if any(" " in words for words in wording_in(each))]
        return found + [each for each in prose if each in self.behind(self.public)]


def questions_in(file: Manuscript) -> list[SourceQuestion]:
    tree = parsed(file).tree
    exercises = list(walk(tree, Exercise))
    owners = {id(node): each for each in exercises for node in walk(each.children)}
    defining = [node for node in walk(tree) if isinstance(node, Assignment | Loop)]
    hidden = {id(node) for node in walk(walk(tree, WrittenAnswer))}
    shown = (e for e in walk(tree, Computed) if id(e) not in hidden and type(e) is not Assignment)
    public = [syntax_of(each.source) for each in shown if each.source]
    return [
        SourceQuestion(
            each, [node for node in defining if owners.get(id(node), each) is each], public
        )
        for each in exercises
    ]


def written_out(file: Manuscript) -> frozenset[str]:
    """The ids of the exercises that cannot be worked out without their answers' being read."""
    return frozenset(each.exercise.id for each in questions_in(file) if each.secrets)


def as_text(words: str) -> str:
    """Markdown that prints just these words, which no catalogue is expected to have."""
    return f"{{{{ {json.dumps(words, ensure_ascii=False)}|as_is }}}}"


def with_blocks(body: str, insides: Mapping[int, Sequence[str]]) -> str:
    """With other lines inside the blocks that open on these lines."""
    lines, opened = [[each] for each in body.split("\n")], list[int]()
    for token in markdown().parse(body) if insides else ():
        if token.type != "marker" or not token.map:
            continue
        if token.meta["source"].strip(":"):
            opened.append(token.map[0])
        elif (first := opened.pop()) + 1 in insides:
            margin = re.sub(r"[^>\t]", " ", lines[first][0].partition(":::")[0])
            lines[first + 1 : token.map[0]] = [[]] * (token.map[0] - first - 1)
            lines[first] += [margin + each for each in insides[first + 1]]
    return "\n".join(line for each in lines for line in each)


def without_unused(file: Manuscript) -> Manuscript:
    """Without any `set` that only an answer had a use for."""
    tree = parsed(file).tree
    used = names_in(expressions_in(tree))
    unused = [node for node in walk(tree, Assignment) if used.isdisjoint(node.names)]

    def kept(found: re.Match[str]) -> str:
        line = file.body.count("\n", 0, found.start()) + 1
        gone = found[1].split()[:1] == ["set"] and any(
            node.line == line and found[1].split("=", 1)[-1].split() == node.source.split()
            for node in unused
        )
        return "" if gone else found[0]

    body = STATEMENT.pattern.sub(kept, file.body)
    return file if body == file.body else without_unused(replace(file, body=body))


def front_matter_of(file: Manuscript) -> str:
    return f"{found[0]}\n" if (found := FENCED.match(file.source)) else ""


def title_only(file: Manuscript, words: str = "") -> str:
    title = re.sub(r"[\\`*_{}\[\]<>#@$&]", r"\\\g<0>", title_of(file, None))
    return f"{front_matter_of(file)}# {title}\n\n{as_text(words)}\n"


def redacted(file: Manuscript, note: str, stand_in: Mapping[str, Sequence[str]]) -> str | None:
    """`note` takes the place of each written answer, and comments go.

    An exercise that is written out gives way to its lines in `stand_in`, by its id. None is for a
    file whose other parts need what spells out such an answer.
    """
    tree = parsed(file).tree
    insides: dict[int, Sequence[str]] = {
        node.line: [as_text(note)] for node in walk(tree, WrittenAnswer)
    }
    body = IN_MARKDOWN.sub(uncommented, file.body).split("\n")
    if not file.printable:  # so any question is one that readers check for themselves
        return front_matter_of(file) + with_blocks("\n".join(body), insides).lstrip("\n")
    secret = [each for each in questions_in(file) if each.secrets]
    for exercise in (each.exercise for each in secret):
        lines = stand_in.get(exercise.id, ())
        insides[exercise.line] = [*lines, "", "::: answer 0", as_text(note), ":::"]
        body[exercise.line - 1] = body[exercise.line - 1].partition("=")[0]
    public = without_unused(replace(file, body=with_blocks("\n".join(body), insides)))
    left = expressions_in(parsed(public).tree)
    if any(source in left for each in secret for source in each.secrets):
        return None
    return front_matter_of(file) + public.body.lstrip("\n")
