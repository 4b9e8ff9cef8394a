"""Which parts of a chapter go on slides, and how large each can be set."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from dicebook.document.tree import (
    Callout,
    Child,
    Exercise,
    Figure,
    Node,
    Paragraph,
    Section,
    Value,
    Widget,
    has_tag,
    only,
    walk,
)
from dicebook.document.views import plain_text, spoken
from dicebook.kit.dealing import Cards
from dicebook.kit.values import Display, Passage, Strip, Table

ON_SLIDES = ("try", "example", "mistake", "key")
POINTS = {"pt": 1, "px": 0.75, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
SPARE = 8  # points, since heights are only estimated
UNFITTED = 14  # the type on a slide whose size is not given in those units
SIZES = (24, 22, 20, 18, 16, 15, 14, 13, 12)
LETTER = 0.53  # a letter's width in ems, on average


class Room(NamedTuple):
    """In points, below a slide's heading."""

    width: float
    height: float


def room_in(css: str) -> Room | None:
    """As slides.css gives it, by the rules for the page and for a heading."""
    import tinycss2

    lengths = {
        (getattr(rule, "at_keyword", "") + tinycss2.serialize(rule.prelude).strip(), each.name): [
            token.value * POINTS.get(getattr(token, "unit", ""), 0)
            for token in each.value
            if token.type in ("dimension", "number")
        ]
        for rule in tinycss2.parse_stylesheet(css)
        for each in tinycss2.parse_blocks_contents(getattr(rule, "content", None) or [])
        if each.type == "declaration"
    }

    def margins(selector: str) -> tuple[float, float]:
        """Across and down."""
        given = lengths.get((selector, "margin")) or [0]
        top, right, bottom, left = [*given, given[1]] if len(given) == 3 else (given * 4)[:4]
        return left + right, top + bottom

    if len(size := lengths.get(("page", "size"), [])) != 2 or not all(size):
        return None
    across, down = margins("page")
    heading = sum(lengths.get(("h2", "line-height"), [])) + margins("h2")[1]
    return Room(size[0] - across, size[1] - down - heading - SPARE)


def slides_of(
    children: Sequence[Child], room: Room | None
) -> Iterator[tuple[Node | None, Node, int]]:
    """What a chapter shows on slides, each with its section and the size of its type."""
    section = None
    for node in only(children, Node):
        match node:
            case Section():
                section = node
            case Widget():
                yield from ((section, figure, type_size(figure, room)) for figure in node.figures)
            case Callout(kind=kind) if kind in ON_SLIDES:
                yield section, node, type_size(node, room)
            case Figure() | Exercise(kind="question"):
                yield section, node, type_size(node, room)


def type_size(node: Node, room: Room | None) -> int:
    if isinstance(node, Exercise):
        return 20
    if room is None:
        return UNFITTED
    fitting = (size for size in SIZES if height(node, room.width / size - 2) * size <= room.height)
    return next(fitting, SIZES[-1])


def height(node: Node, width: float) -> float:
    """A rough height in ems, at a width in ems. What is too wide to fit is endlessly tall."""

    def lines(text: str) -> int:
        return ceil(len(text) * LETTER / width)

    total = 0.5 if isinstance(node, Figure) else 3.0
    for part in walk(node.children):
        value = part.value if isinstance(part, Value) else None
        if isinstance(part, Paragraph) or has_tag(part, "li", "tr"):
            total += (
                1.35 * lines(plain_text(part.children))
                + 0.5
                + 1.5 * any(has_tag(n, "mfrac") for n in walk(part.children))
            )
        elif isinstance(value, Table):
            rows = [value.head, *value.rows, *filter(None, [value.foot])]
            wide = sum(
                max(len(spoken(cell)) for cell in column) * LETTER + 1.4
                for column in zip(*rows, strict=True)
            )
            wraps = ceil(wide / width) if len(value.head) < 5 or wide <= width else 99
            total += len(rows) * (0.4 + 1.25 * wraps) + 1
        elif isinstance(value, Cards):
            total += value.height if width >= 0.92 * value.width else 99
        elif isinstance(value, Strip):
            total += sum(lines("___".join(line)) for line in value.lines) * (1.8 + value.numbered)
        elif isinstance(value, Passage):
            total += 1.35 * sum(map(lines, value.text.split("\n"))) + 1
        elif isinstance(value, Display):  # a chart or drawing, which sets its own size
            total += 17
    return total
