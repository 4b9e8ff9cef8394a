"""How much room a slide's parts take, in ems of their type, without drawing them."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

from dicebook.document.tree import (
    Callout,
    Child,
    Children,
    Element,
    Node,
    Paragraph,
    Value,
    has_tag,
    only,
    walk,
)
from dicebook.document.views import spoken
from dicebook.kit.class_board import LiveDice
from dicebook.kit.dealing import Cards
from dicebook.kit.measuring import lines_in, unbreakable, width_of
from dicebook.kit.values import Faces, Passage, Phrase, Rolls, Strip, Strong, Table, Word, visible

# As in site/deck.css.
LINE = 1.25
INDENT = 1.4  # of a list
ITEM_GAP = 0.3
FRAME = 0.6  # the padding of a quotation or a key idea, on each side
CELL_SIDE, CELL_TOP = 0.5, 0.2
BOX_LINE = 1.85  # of a strip of tokens
SLACK = 1.03  # for bold words
# As wide as a no-break space and an em space, and as breakable.
STAND_INS = str.maketrans({"\u00a0": "`", "\u2003": " m "})


class MeasuredGrid(NamedTuple):
    """A table, whether it was written in Markdown or computed. Its first row is its head."""

    rows: Sequence[Sequence[Children]]

    def widths(self, room: float) -> list[float]:
        """Each column's. If they cannot all have what they want, the widest wrap."""
        columns = [
            [list(unbreakable(inline(c))) for c in each] for each in zip(*self.rows, strict=True)
        ]
        least, most = (
            [
                2 * CELL_SIDE + 0.1 + SLACK * max(measure([0, *cell]) for cell in each)
                for each in columns
            ]
            for measure in (max, sum)
        )
        share = min(max((room - sum(least)) / (sum(most) - sum(least) or 1), 0), 1)
        return [low + share * (high - low) for low, high in zip(least, most, strict=True)]

    def heights(self, room: float) -> list[float]:
        inside = [width - 2 * CELL_SIDE for width in self.widths(room)]
        return [2 * CELL_TOP + 0.06 + max(map(text_height, row, inside)) for row in self.rows]


def grid_of(node: Node) -> MeasuredGrid | None:
    if isinstance(node, Value) and isinstance(table := node.value, Table):
        rows = [table.head, *table.rows, *filter(None, [table.foot])]
        return MeasuredGrid([[(Value(value=cell),) for cell in row] for row in rows])
    if has_tag(node, "table"):
        lines = (each for each in walk(node.children) if has_tag(each, "tr"))
        return MeasuredGrid([[cell.children for cell in only(row.children, Node)] for row in lines])
    return None


def pieces(child: object) -> Iterator[object]:
    match child:
        case Value() | Strong():
            yield from pieces(child.value)
        case Node():
            yield from (piece for each in child.children for piece in pieces(each))
        case Phrase():
            yield from (piece for each in child.parts for piece in pieces(each))
        case Word() | Faces():
            yield child
        case _:
            yield spoken(child).translate(STAND_INS)


def inline(children: Children) -> Phrase:
    return Phrase(tuple(pieces(Node(children=children))))


def is_block(child: Child) -> bool:
    return isinstance(child, Paragraph) or has_tag(child, "ul", "ol", "li", "blockquote")


def text_height(children: Children, width: float) -> float:
    words = tuple(child for child in children if not is_block(child))
    blocks = [child for child in only(children, Node) if is_block(child)]
    total = sum(height_of(block, width) for block in blocks) + ITEM_GAP * max(len(blocks) - 1, 0)
    if words or not blocks:
        inside = list(walk(words))
        lines = lines_in(inline(words), width / SLACK) + sum(has_tag(n, "br") for n in inside)
        total += LINE * lines + any(has_tag(each, "mfrac") for each in inside)
    return total


def height_of(node: Node, width: float) -> float:
    """What is too wide to fit is endlessly tall."""
    if grid := grid_of(node):
        return sum(grid.heights(width)) if sum(grid.widths(width)) <= width + 0.01 else inf
    match node:
        case Value(value=Cards() as cards):
            return cards.height if cards.width <= width + 0.01 else inf
        case Value(value=Strip() as strip):
            boxes = ([Word(visible(token)) for token in line] for line in strip.lines)
            lines = sum(lines_in(Phrase(tuple(each)), width / 1.12) for each in boxes)
            return lines * (BOX_LINE + strip.numbered)
        case Value(value=Passage(text=text)) | Element(tag="pre", children=(str(text),)):
            rows = text.rstrip("\n").translate(STAND_INS).split("\n")
            fixed = not isinstance(node, Value) or getattr(node.value, "code", False)
            wrap = (
                ceil(0.6 * len(r) / (width - 2)) or 1 if fixed else lines_in(r, width - 1.2)
                for r in rows
            )
            return LINE * sum(wrap) + (2 * FRAME if fixed else 0.2)
        case Value(value=Rolls() as rolls):
            across = sum(width_of(each.mark(each.first[0])) + 1 for each in rolls.throws)
            return 2 * ceil(1.2 * across / width)
        case Value(value=LiveDice(game=game)):
            return 7.5 if game else 3
        case Callout() | Element(tag="blockquote"):
            body = node.body if isinstance(node, Callout) else node.children
            return text_height(body, (width - 2 * FRAME - 0.4) / SLACK) + 2 * FRAME + 0.3
        case Element(tag="ul" | "ol"):
            return text_height(node.children, width - INDENT)
        case Value():
            return text_height((node,), width)
    return text_height(node.children, width)
