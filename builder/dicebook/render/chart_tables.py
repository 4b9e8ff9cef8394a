"""A chart's numbers as tables with bars in their cells, for the studio, which has no matplotlib."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from dicebook.kit.aloud import chart_data
from dicebook.kit.charts import Bars, Chart, Fitted, HeatMap, Lines, Number, Scale, short, shown
from dicebook.kit.language import _
from dicebook.kit.measuring import BOLD, width_of
from dicebook.kit.wording import trimmed
from dicebook.render.theme import Theme

MOST_ROWS = 13
BAR, SHADED = 4, 1.3  # the least width of a cell, in ems


class Cell(NamedTuple):
    """Its bar runs between two shares of its width."""

    text: str
    start: float = 0
    end: float = 0


class ChartGrid(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def needs(self, column: int) -> float:
        """In ems."""
        texts = [self.head[column], *(row[column].text for row in self.rows)]
        return BOLD * max(map(width_of, texts)) + 0.6

    def width(self, shaded: bool) -> float:
        """All but the first column are equal, so that their bars can be compared."""
        others = range(1, len(self.head))
        each = SHADED if shaded else max(BAR, *map(self.needs, others))
        return self.needs(0) + each * len(others) + 1


def with_bars(
    labels: Iterable[str], rows: Sequence[Sequence[Number | None]], scale: Scale
) -> list[list[Cell]]:
    numbers = [0, *(float(each) for row in rows for each in row if each is not None)]
    low, span = min(numbers), max(numbers) - min(numbers) or 1

    def cell(number: Number | None) -> Cell:
        if number is None:
            return Cell("")
        return Cell(shown(number, scale), *sorted([-low / span, (number - low) / span]))

    return [[Cell(label), *map(cell, row)] for label, row in zip(labels, rows, strict=True)]


def bar_grids(chart: Bars) -> list[ChartGrid]:
    numbers = list(zip(*(each for _name, each in chart.series), strict=True))
    rows = with_bars(chart.labels, numbers, chart.scale)
    head = ["", *(name for name, _numbers in chart.series)]
    deep = ceil(len(rows) / ceil(len(rows) / MOST_ROWS))
    return [ChartGrid(head, rows[start : start + deep]) for start in range(0, len(rows), deep)]


def line_grid(chart: Lines) -> ChartGrid:
    """At evenly spaced points, and at those that have a name."""
    lines = [dict(each.points) for each in chart.lines]
    xs = sorted({x for each in lines for x in each})
    step = ceil((len(xs) - 1) / (MOST_ROWS - 1)) or 1
    named = {x: name for name, (x, _y) in chart.notes}
    if len(lines) == 1:
        lines[0] |= (point for _name, point in chart.notes)
    xs = sorted({*xs[::step], xs[-1], *named})
    labels = (f"{trimmed(x)} ({named[x]})" if x in named else trimmed(x) for x in xs)
    rows = with_bars(labels, [[each.get(x) for each in lines] for x in xs], chart.scale)
    return ChartGrid([chart.across, *(each.name for each in chart.lines)], rows)


def as_tables(chart: Chart, theme: Theme) -> str:
    chart = chart.chart if isinstance(chart, Fitted) else chart
    title, levels = "", []
    match chart:
        case Bars():
            title, grids = chart.axis, bar_grids(chart)
        case Lines():
            title, grids = chart.up, [line_grid(chart)]
            levels = [
                _("{name}: {value}.", name=name, value=shown(level, chart.scale))
                for name, level in chart.levels
            ]
        case HeatMap():
            rows = with_bars(map(short, chart.rows), chart.cells, chart.scale)
            title = f"{chart.down} / {chart.across}"
            grids = [ChartGrid(["", *map(short, chart.columns)], rows)]
        case _:
            grids = [
                ChartGrid(
                    list(map(str, each.head)), [[Cell(str(c)) for c in row] for row in each.rows]
                )
                for each in chart_data(chart)
            ]
    shaded = isinstance(chart, HeatMap)
    return theme.render(
        "print/chart-tables.html",
        grids=grids,
        title=title,
        levels=levels,
        shaded=shaded,
        ems=sum(each.width(shaded) for each in grids),
        alt=chart.alt,
    )
