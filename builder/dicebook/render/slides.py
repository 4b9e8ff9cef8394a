"""Which parts of a chapter go on slides, and how large each can be set."""

from collections.abc import Iterator, Sequence
from math import ceil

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
from dicebook.kit.cards import Cards
from dicebook.kit.values import Display, Passage, Strip, Table

ON_SLIDES = ("try", "example", "mistake", "key")
# In points, below a slide's heading. They agree with site/slides.css.
WIDTH, HEIGHT = 714, 355
SIZES = (24, 22, 20, 18, 16, 15, 14, 13, 12)
LETTER = 0.53  # a letter's width in ems, on average


def slides_of(children: Sequence[Child]) -> Iterator[tuple[Node | None, Node, int]]:
    """What a chapter shows on slides, each with its section and the size of its type."""
    section = None
    for node in only(children, Node):
        match node:
            case Section():
                section = node
            case Widget():
                yield from ((section, figure, type_size(figure)) for figure in node.figures)
            case Callout(kind=kind) if kind in ON_SLIDES:
                yield section, node, type_size(node)
            case Figure() | Exercise(kind="question"):
                yield section, node, type_size(node)


def type_size(node: Node) -> int:
    if isinstance(node, Exercise):
        return 20
    return next(
        (size for size in SIZES if height(node, WIDTH / size - 2) * size <= HEIGHT), SIZES[-1]
    )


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
