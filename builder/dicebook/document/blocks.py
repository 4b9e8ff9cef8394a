"""The blocks and statements that an author can write: how each is spelt, and the node it makes."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple

from dicebook.document import statements, tree
from dicebook.document.statements import Branch, Conditional
from dicebook.document.tree import Node
from dicebook.errors import DicebookError, nearest


class Form(NamedTuple):
    pattern: str
    usage: str
    make: Callable[..., Node]  # from its line and the pattern's groups


LABEL = r"(?P<id>[a-z0-9][a-z0-9-]*)"
NAMES = r"(?P<names>\w+(?:\s*,\s*\w+)*)"
SOURCE = r"(?P<source>.+)"

TIMES = r"(?:(?P<short>[0-9]+|-)/(?P<long>[0-9]+|-)\s+)?"
ONE_PLAN = r"(?P<plan>25|50)?"

CALLOUTS = ("try", "example", "mistake", "key", "deeper", "note")
CONTROLS = ("if", "claim", "for")
LISTS = "glossary|index|sources|answers|curriculum"
USUAL_LINES = 2


def callout(kind: str, line: int, title: str) -> Node:
    """The parser reads its title as Markdown."""
    return tree.Callout(line=line, kind=kind, children=(title,) if title else ())


def exercise(line: int, id: str, tags: str, source: str) -> Node:
    standards = tuple(tags.replace(",", " ").split())
    return tree.Exercise(line=line, kind="exercise", id=id, tags=standards, source=source)


def answer(line: int, lines: str) -> Node:
    return tree.WrittenAnswer(line=line, lines=int(lines or USUAL_LINES))


def definition(line: int, term: str) -> Node:
    anchor = "term-" + re.sub(r"\W+", "-", term.casefold())
    return tree.Definition(line=line, term=term, anchor=anchor)


def plan(line: int, minutes: str) -> Node:
    return tree.Plan(line=line, minutes=int(minutes))


def slide(line: int, short: str, long: str, title: str) -> Node:
    minutes = {plan: int(each) for plan, each in ((25, short), (50, long)) if each.isdecimal()}
    return tree.Slide(line=line, minutes=minutes, children=(title,))


def cue(kind: Literal["do", "say", "pupils"], line: int, plan: str) -> Node:
    return tree.Cue(line=line, kind=kind, plan=int(plan or 0))


def names_in(written: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in written.split(","))
    if reserved := {"true", "false", "none"} & {name.lower() for name in names}:
        raise DicebookError(f"'{reserved.pop()}' already means something. Use another name.")
    return names


def assignment(line: int, names: str, source: str) -> Node:
    return statements.Assignment(line=line, names=names_in(names), source=source)


def loop(line: int, names: str, source: str) -> Node:
    # As a list, so that a lazy filter's mistake is met in the expression.
    return statements.Loop(line=line, names=names_in(names), source=f"({source})|list")


def conditional(line: int, source: str, claim: bool = False) -> Node:
    return Conditional(line=line, claim=claim, children=(Branch(line=line, source=source),))


def citation(line: int, fact: str) -> Node:
    return statements.Citation(line=line, source=f"facts.{fact}")


BLOCKS = {
    **{kind: Form(r"(?P<title>.*)", "TITLE", partial(callout, kind)) for kind in CALLOUTS},
    "figure": Form(LABEL, "LABEL", partial(tree.Figure, kind="figure")),
    "table": Form(LABEL, "LABEL", partial(tree.Figure, kind="table")),
    "widget": Form(rf"{LABEL}\s*=\s*{SOURCE}", "NAME = DATA", tree.Widget),
    "exercise": Form(
        rf"{LABEL}(?:\s*\[(?P<tags>[^\]]*)\])?(?:\s*=\s*{SOURCE})?", "ID [TAGS] = SOLVER", exercise
    ),
    "question": Form("", "", partial(tree.Exercise, kind="question")),
    "answer": Form(r"(?P<lines>1?[0-9])?", "LINES", answer),
    "define": Form(r"(?P<term>.+)", "TERM", definition),
    "plan": Form(r"(?P<minutes>[0-9]+)", "MINUTES", plan),
    "slide": Form(rf"{TIMES}(?P<title>.+)", "MINUTES/MINUTES TITLE", slide),
    "reveal": Form("", "", tree.Reveal),
    "side": Form("", "", tree.Side),
    "do": Form(ONE_PLAN, "[25 or 50]", partial(cue, "do")),
    "say": Form(ONE_PLAN, "[25 or 50]", partial(cue, "say")),
    "pupils": Form(ONE_PLAN, "[25 or 50]", partial(cue, "pupils")),
    "web": Form("", "", partial(tree.OneMedium, medium="web")),
    "print": Form("", "", partial(tree.OneMedium, medium="print")),
}

STATEMENTS = {
    "set": Form(rf"{NAMES}\s*=\s*{SOURCE}", "NAME = VALUE", assignment),
    "if": Form(SOURCE, "CONDITION", conditional),
    "claim": Form(SOURCE, "CONDITION", partial(conditional, claim=True)),
    "elif": Form(SOURCE, "CONDITION", Branch),
    "else": Form("", "", Branch),
    "for": Form(rf"{NAMES}\s+in\s+{SOURCE}", "NAME in VALUES", loop),
    **{f"end{name}": Form("", "", Node) for name in CONTROLS},
    "need": Form(SOURCE, 'CONDITION, "what the text must have"', statements.Need),
    "cite": Form(r"(?P<fact>\w+)", "FACT", citation),
    "index": Form(r"(?P<term>.+)", "ENTRY", tree.IndexMark),
    "show": Form(r"@?(?P<key>(?:fig|tab|ex):[a-z0-9-]+)", "fig:LABEL", tree.Shown),
    "teaches": Form(r"@?(?P<key>ex:([a-z0-9-]+/)?[a-z0-9-]+)", "ex:ID", tree.Teaches),
    "plans": Form(r"(?P<lesson>[\w-]*)", "LESSON", tree.DeckPlans),
    "list": Form(rf"(?P<name>{LISTS})", LISTS, tree.Listing),
}


def read_form(source: str, line: int, forms: Mapping[str, Form], what: str) -> tuple[str, Node]:
    """The name of a block or statement, and its node."""
    name, rest = [*source.split(None, 1), "", ""][:2]
    if name not in forms:
        raise DicebookError(f"There is no {what} called '{name}'. {nearest(name, forms)}")
    found = re.fullmatch(forms[name].pattern, rest.strip(), re.S)
    if not found:
        raise DicebookError(f"Write this {what} as '{f'{name} {forms[name].usage}'.strip()}'.")
    return name, forms[name].make(line=line, **found.groupdict(""))
