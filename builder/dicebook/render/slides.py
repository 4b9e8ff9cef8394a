"""Laying a slide out, in points, in the largest type that fits. Every writer follows this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from dicebook.document import tree
from dicebook.document.decks import Deck
from dicebook.document.tree import Children, Node, Paragraph, Slide, Value, has_tag, only
from dicebook.kit.cards import Card
from dicebook.kit.charts import Chart, Fitted
from dicebook.kit.dealing import Cards, balanced
from dicebook.kit.measuring import lines_in
from dicebook.kit.values import Display, Drawing, Strip
from dicebook.render.slide_pictures import (
    LETTERED,
    WELL_LETTERED,
    chart_height,
    drawing_height,
    drawing_type,
)
from dicebook.render.slide_sizes import grid_of, height_of, inline

WIDTH, HEIGHT = 960, 540
MARGIN = 48
TITLE_TOP, TOP, BOTTOM = 22, 100, 500
ACROSS = WIDTH - 2 * MARGIN
GUTTER = 32
GAP = 0.55  # between parts, in ems of the text
LEAST_PICTURE, LEAST_DRAWING = 13, 9  # their heights, in the same
DRAWING_TYPE = 22
BESIDE_CHART = 28  # larger words would take its room
LEAST_ROWS = 3  # in part of a card
TITLE_SIZES = (40, 36, 32, 26)


class Type(NamedTuple):
    text: int
    display: int  # for tables, cards and tokens in boxes
    cuts: bool = False  # whether a card that is too tall is shown in part


# The back row can read these. Smaller type is for a text that its author did not foresee.
READABLE = [Type(36, 36), Type(32, 30), Type(28, 26), Type(28, 22), Type(24, 22), Type(24, 18)]
READABLE += [Type(20, 16)]
SMALL = [Type(20, 14), Type(18, 13), Type(16, 12), Type(14, 10), Type(12, 8), Type(9, 6)]
# Part of a card in large type is more use than all of it in small.
WAYS = [*READABLE[:5], *(each._replace(cuts=True) for each in READABLE[2:])]
WAYS += [each._replace(cuts=True) for each in SMALL]
READABLE_WAYS = len(WAYS) - len(SMALL)


@dataclass(frozen=True)
class Part:
    node: Node
    step: int  # how many reveals it waits for
    side: bool
    left: float = 0
    top: float = 0
    width: float = 0
    height: float = 0
    size: float = 0
    marked: int = 0  # the step at which a card's row is picked out
    span: float = 0  # the width of a drawing that is narrower than its column

    @property
    def value(self) -> object:
        return self.node.value if isinstance(self.node, Value) else None

    @property
    def is_picture(self) -> bool:
        return isinstance(self.node, tree.Picture) or isinstance(self.value, Chart | Drawing)

    @property
    def is_key(self) -> bool:
        return isinstance(self.node, tree.Callout)


@dataclass(frozen=True)
class Screen:
    """A slide, laid out."""

    number: int
    slide: Slide
    title: Children
    title_size: int
    parts: Sequence[Part]
    readable: bool

    @property
    def steps(self) -> int:
        return max((part.step for part in self.parts), default=0)

    @property
    def columns(self) -> list[list[Part]]:
        sides = ([each for each in self.parts if each.side == side] for side in (False, True))
        return list(filter(None, sides))


def parts_of(children: Children, steps: Iterator[int], step: int, side: bool) -> Iterator[Part]:
    for node in only(children, Node):
        match node:
            case tree.Cue() | tree.Title() | tree.Definition() | tree.IndexMark():
                pass
            case tree.OneMedium(medium="web"):
                pass
            case tree.Reveal():
                yield from parts_of(node.children, steps, next(steps), side)
            case tree.Side():
                yield from parts_of(node.children, steps, step, True)
            case Paragraph() if pictures := only(node.children, tree.Picture):
                yield from (Part(each, step, side) for each in pictures)
                if words := tree.without(node.children, tree.Picture):
                    yield Part(node.holding(words), step, side)
            case Value(value=value) if not isinstance(value, Display):
                yield Part(Paragraph(children=(node,)), step, side)
            case Paragraph() | Value() | tree.Element():
                yield Part(node, step, side)
            case tree.Callout(kind="key") if node.body == only(node.body, Paragraph):
                yield Part(node, step, side)
            case tree.Section():
                yield Part(tree.Element(tag="h3", children=node.children), step, side)
            case _:
                yield from parts_of(node.children, steps, step, side)


def dealt(deck: Sequence[Card], width: float, size: float) -> Value:
    ems = max(width / size, *(max(each.least_width, each.faces_width + 4.5) for each in deck))
    return Value(value=balanced(deck, ems, tall=(BOTTOM - TOP) / size * 0.7))


def sized(part: Part, width: float, type: Type) -> Part:
    """A picture has the least height that it needs."""
    node, value = part.node, part.value
    small = isinstance(value, Cards | Strip | Chart | Drawing) or grid_of(node)
    size = type.display if small or has_tag(node, "pre") else type.text
    if isinstance(value, Cards) and value.whole:
        node = dealt(value.whole, width, size)
    if isinstance(value, Chart):
        size = min(size, LETTERED)
        height = chart_height(value, width, size)
    elif isinstance(value, Drawing) and value.shapes:
        height = drawing_height(value, width, size)
    elif isinstance(value, Drawing):  # whose author gave no size, so its type leaves room to spare
        size = min(size, DRAWING_TYPE, max(type.text * 3 // 4, READABLE[-1].display))
        height = LEAST_DRAWING * type.text
    elif part.is_picture:
        height = LEAST_PICTURE * type.text
    else:
        height = height_of(node, width / size) * size
    return replace(part, node=node, width=width, height=height, size=size)


def cut_down(part: Part, room: float) -> Part:
    """With no row to pick out, cards are cut only when the type can get no smaller."""
    if not isinstance(part.value, Cards) or not (deck := part.value.whole):
        return part
    if part.size > READABLE[-1].display and not any(row.hit for c in deck for row in c.rows):
        return part
    for longest in max(deck, key=lambda each: len(each.rows)).ever_shorter(LEAST_ROWS):
        if part.height <= room:
            break
        node = dealt([each.cut_to(len(longest.rows)) for each in deck], part.width, part.size)
        part = replace(part, node=node, height=height_of(node, part.width / part.size) * part.size)
    return part


def filling(part: Part) -> Part:
    """A picture, as large as its box allows."""
    if isinstance(part.value, Chart):
        roomy = chart_height(part.value, part.width, WELL_LETTERED) <= part.height
        size = WELL_LETTERED if roomy else part.size
        chart = Fitted.into(part.value, part.width, part.height, size)
        return replace(part, node=Value(value=chart), size=size)
    if isinstance(part.value, Drawing) and part.value.shapes:
        size, span, _height = drawing_type(part.value, part.width, part.height)
        return replace(part, size=size, span=span)
    return part


def stacked(parts: Sequence[Part], left: float, width: float, type: Type) -> list[Part]:
    """A column, whose pictures share what the words leave."""
    column = [sized(part, width, type) for part in parts]
    gap, pictures = GAP * type.text, sum(part.is_picture for part in column)
    room = BOTTOM - TOP - gap * (len(column) - 1)
    if type.cuts:
        decks = sum(isinstance(part.value, Cards) for part in column) or 1
        rest = sum(part.height for part in column if not isinstance(part.value, Cards))
        column = [cut_down(part, (room - rest) / decks) for part in column]
    spare = room - sum(part.height for part in column)
    placed, top = [], float(TOP)
    for part in column:
        height = part.height + (max(spare, 0) / pictures if part.is_picture else 0)
        if isinstance(part.value, Drawing) and part.value.shapes and spare > 0:
            height = drawing_type(part.value, width, height).height
        placed.append(replace(part, left=left, top=top, height=height))
        top += height + gap
    return placed


class FittedColumn(NamedTuple):
    shrunk: int  # how many sizes of type were too large for it
    parts: list[Part]


def column_of(parts: Sequence[Part], left: float, width: float) -> FittedColumn:
    has_cards = any(isinstance(part.value, Cards) for part in parts)
    has_chart = parts[1:] and any(isinstance(part.value, Chart) for part in parts)
    for shrunk, type in enumerate(WAYS):
        if has_chart and type.text > BESIDE_CHART:
            continue
        if not has_cards and type.cuts and type._replace(cuts=False) in WAYS:
            continue
        placed = stacked(parts, left, width, type)
        if all(part.top + part.height <= BOTTOM + 0.01 for part in placed):
            return FittedColumn(shrunk, placed)
    cut = (replace(e, top=min(e.top, BOTTOM), height=min(e.height, BOTTOM - TOP)) for e in placed)
    return FittedColumn(len(WAYS), list(cut))


def fitted(parts: Sequence[Part]) -> FittedColumn:
    """Two columns are as even as they can be without costing either a size of type."""
    main, side = ([part for part in parts if part.side == each] for each in (False, True))
    if not (main and side):
        return column_of(parts, MARGIN, ACROSS)
    ways = []
    for share in (0.5, 0.4, 0.6, 0.3):
        width = (ACROSS - GUTTER) * share
        left = column_of(main, MARGIN, width)
        right = column_of(side, MARGIN + width + GUTTER, ACROSS - GUTTER - width)
        ways.append(FittedColumn(max(left.shrunk, right.shrunk), left.parts + right.parts))
        if ways[-1].shrunk <= 1:
            break
    return min(ways, key=lambda each: each.shrunk)


def lay_out(number: int, slide: Slide, untitled: str) -> Screen:
    parts = list(parts_of(slide.children, count(1), 0, False))
    last = max((part.step for part in parts), default=0)
    # The class looks for the row before it is shown to them.
    shrunk, placed = fitted([replace(each, marked=min(each.step + 1, last)) for each in parts])
    title = slide.title or (untitled,)
    one_line = (n for n in TITLE_SIZES if lines_in(inline(title), ACROSS / n / 1.08) == 1)
    # A little of any spare room goes above, so that a short slide does not cling to its title.
    drop = min((BOTTOM - max((e.top + e.height for e in placed), default=0)) / 3, 40)
    placed = [filling(replace(each, top=each.top + max(drop, 0))) for each in placed]
    return Screen(
        number, slide, title, next(one_line, TITLE_SIZES[-1]), placed, shrunk < READABLE_WAYS
    )


@lru_cache(maxsize=32)  # since a deck is written three ways
def screens_of(deck: Deck) -> list[Screen]:
    return [lay_out(number, slide, deck.document.title) for number, slide in deck.slides.items()]


def too_full(deck: Deck) -> list[int]:
    """The numbers of the written slides that had to be set too small for the back row."""
    if deck.document.role != "deck":
        return []
    return [each.number for each in screens_of(deck) if not each.readable]
