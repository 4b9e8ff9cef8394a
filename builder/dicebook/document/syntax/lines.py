"""The syntax that has a line to itself."""

import re
from itertools import pairwise

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from dicebook.document.syntax.spans import STATEMENT

MARKER = re.compile(r":{2,}.*")
LABEL = re.compile(r"\s*\{#([a-z0-9-]+)\}$")
END_OF_LINE = re.compile(r"[ \t]*$", re.M)


def start_of(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def push(state: StateBlock, kind: str, source: str, line: int) -> None:
    token = state.push(kind, "", 0)
    token.map, token.meta = [line, line + 1], {"source": source.strip()}


def marker(state: StateBlock, line: int, _: int, silent: bool) -> bool:
    """`::: name` opens a block, and `:::` closes one."""
    found = MARKER.match(state.src, start_of(state, line))
    if found and not silent:
        push(state, "marker", found[0], line)
        state.line = line + 1
    return bool(found)


def statement_line(state: StateBlock, line: int, _: int, silent: bool) -> bool:
    """A `{% statement %}` with nothing beside it, which may enclose whole paragraphs."""
    found = STATEMENT.pattern.match(state.src, start_of(state, line))
    if not found or not END_OF_LINE.match(state.src, found.end()):
        return False
    if not silent:
        push(state, "statement", found[1], line)
        state.line = line + 1 + found[0].count("\n")
    return True


def heading_labels(state: StateCore) -> None:
    """`## Title {#label}` names a section."""
    for heading, inline in pairwise(state.tokens):
        if heading.type == "heading_open" and (label := LABEL.search(inline.content)):
            heading.meta["label"], inline.content = label[1], inline.content[: label.start()]
