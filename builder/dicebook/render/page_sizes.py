"""Whether a question in large print fits on one page, without setting it. Sizes are in ems."""

from dicebook.document import tree
from dicebook.document.tree import Node, Value, only, walk
from dicebook.document.views import for_pupils
from dicebook.kit.charts import Chart
from dicebook.kit.dealing import Cards
from dicebook.kit.exercises import Blank
from dicebook.kit.large_print import INDENT, TEXT_WIDTH, in_large_print, narrowed, page_height
from dicebook.kit.measuring import lines_in
from dicebook.kit.paper import NARROW_FROM
from dicebook.kit.values import Drawing, Phrase, Rolls, Table, joined
from dicebook.render.slide_sizes import MeasuredGrid, inline

# As in site/sheet.css.
LINE, AFTER, WRITING_LINE = 1.38, 0.4, 2.2
ROOMS = {"letter": 2, "number": 4, "word": 8, "phrase": 16, "line": 0}
PICTURE = 0.8  # its height for each unit of width
SPARE = 0.6


def height_of(node: Node, width: float, size: int) -> float:
    match node:
        case Value(value=Cards() as cards):
            large = in_large_print(cards, size)
            return AFTER + sum(each.height for each in large.parts) * large.size / size
        case Value(value=Table() as table):
            cells = ([each.head, *each.rows] for each in narrowed(table, size))
            grids = (
                MeasuredGrid([[(Value(value=c),) for c in row] for row in rows]) for rows in cells
            )
            return sum(1.1 + 1.15 * sum(each.heights(1.2 * width)) for each in grids)
        case Value(value=Rolls() as rolls):
            return 0.8 + 1.6 * lines_in(joined(rolls.throws), width / 1.25)
        case Value(value=Chart() | Drawing()) | tree.Picture():
            return PICTURE * width
        case tree.WritingLines():
            return WRITING_LINE * node.lines
    values = [each.value for each in walk([node], Value)]
    values += [part for each in values if isinstance(each, Phrase) for part in each.parts]
    blanks = [each for each in values if isinstance(each, Blank)]
    words = str(getattr(values[0], "text", "")) if isinstance(node, Value) else ""
    rules = ("m" * int(min(ROOMS[each.room], width - 1) / 0.88) for each in blanks)
    written = Phrase((inline((node,)), words, *rules))
    lines = lines_in(written, width) if str(written).strip() else 0
    return AFTER + LINE * lines + sum(0.6 if ROOMS[e.room] else WRITING_LINE for e in blanks)


def fits_a_page(exercise: tree.Exercise, size: int) -> bool:
    """As the pupil has it, so that a key is set out as its sheet is."""
    narrow = size >= NARROW_FROM
    width = TEXT_WIDTH / size - (0 if narrow else INDENT)
    parts = only(for_pupils(exercise.children), Node)
    height = sum(height_of(each, width, size) for each in parts) + (1.45 if narrow else 0)
    return height + SPARE <= page_height(size) / size
