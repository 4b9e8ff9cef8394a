"""Tables whose cells may hold a filter's bar, and whose rows a statement may choose or repeat."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

from dicebook.document.blocks import CONTROLS
from dicebook.document.syntax.lines import push, start_of
from dicebook.document.syntax.spans import EXPRESSION, STATEMENT, TERM

OURS = "|".join(span.pattern.pattern for span in (EXPRESSION, STATEMENT, TERM))
CELL = re.compile(rf"(?:\\\||{OURS}|[^|])*")
RULE = re.compile(r"(:?)-+(:?)")
SIDES = {(":", ""): "left", (":", ":"): "center", ("", ":"): "right"}


class TableLine(NamedTuple):
    number: int
    before: list[str]  # the statements outside the row's bars
    cells: list[str]
    after: list[str]


def statements_in(cell: str) -> list[str] | None:
    """Its statements, or None if it holds anything else."""
    return None if STATEMENT.pattern.sub("", cell).strip() else STATEMENT.pattern.findall(cell)


def read_line(state: StateBlock, number: int) -> TableLine:
    text = state.src[start_of(state, number) : state.eMarks[number]]
    cells, place = [], 0
    while place <= len(text) and (cell := CELL.match(text, place)):
        cells.append(cell[0].replace("\\|", "|").strip())
        place = cell.end() + 1
    if (before := statements_in(cells[0])) is not None:
        del cells[0]
    if (after := statements_in(cells[-1]) if cells else None) is not None:
        del cells[-1]
    return TableLine(number, before or [], cells, after or [])


def alignments(state: StateBlock, line: int, end: int) -> list[str]:
    """Each column's side, if a table's head is on this line."""
    if line + 1 >= end or state.sCount[line + 1] < state.blkIndent:
        return []
    if state.src.find("|", start_of(state, line), state.eMarks[line]) < 0:
        return []
    rules = [RULE.fullmatch(cell) for cell in read_line(state, line + 1).cells]
    if len(rules) != len(read_line(state, line).cells) or not all(rules):
        return []
    return [SIDES.get((rule[1], rule[2]), "") for rule in rules if rule]


def depths(statements: list[str], depth: int) -> Iterator[int]:
    """How many statements are open as each is read. Below 0, one began outside the table."""
    for name in ("".join(statement.split()[:1]) for statement in statements):
        if name in ("elif", "else") or name.startswith("end"):
            yield (depth := depth - 1)
        if name in ("elif", "else", *CONTROLS):
            yield (depth := depth + 1)


def body(state: StateBlock, first: int, end: int) -> list[TableLine]:
    """The rows, with every statement that both opens and closes among them."""
    lines, whole, depth, gap = list[TableLine](), 0, 0, False
    enders = state.md.block.ruler.getRules("blockquote")
    for number in range(first, end):
        if state.isEmpty(number):
            gap = gap or not depth
            continue
        line = read_line(state, number)
        barred = bool(line.before) or state.src.startswith("|", start_of(state, number))
        touching = not lines or (lines[-1].cells and lines[-1].number == number - 1)
        if state.sCount[number] < state.blkIndent:
            break
        if line.cells and not barred and (gap or not touching):
            break
        if line.cells and any(rule(state, number, end, True) for rule in enders):
            break
        if line.cells and (
            (gap and not depth and not line.before) or alignments(state, number, end)
        ):
            break
        levels = [depth, *depths(line.before + line.after, depth)]
        if min(levels) < 0:
            break
        lines.append(line)
        depth = levels[-1]
        if not depth and any(each.cells for each in lines[whole:]):
            whole, gap = len(lines), False
    return lines[:whole]


def push_row(state: StateBlock, line: TableLine, tag: str, sides: list[str]) -> None:
    place = [line.number, line.number + 1]
    for statement in line.before:
        push(state, "statement", statement, line.number)
    if line.cells:
        state.push("tr_open", "tr", 1).map = place
        for side, cell in zip(sides, line.cells + [""] * len(sides), strict=False):
            state.push(f"{tag}_open", tag, 1).attrs = (
                {"style": f"text-align:{side}"} if side else {}
            )
            inline = state.push("inline", "", 0)
            inline.map, inline.content, inline.children = place, cell, []
            state.push(f"{tag}_close", tag, -1)
        state.push("tr_close", "tr", -1)
    for statement in line.after:
        push(state, "statement", statement, line.number)


def table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    sides = alignments(state, line, end)
    if not sides or silent:
        return bool(sides)
    rows = body(state, line + 2, end)
    state.line = rows[-1].number + 1 if rows else line + 2
    state.push("table_open", "table", 1).map = [line, state.line]
    for group, tag, lines in (("thead", "th", [read_line(state, line)]), ("tbody", "td", rows)):
        if lines:
            state.push(f"{group}_open", group, 1)
            for each in lines:
                push_row(state, each, tag, sides)
            state.push(f"{group}_close", group, -1)
    state.push("table_close", "table", -1)
    return True
