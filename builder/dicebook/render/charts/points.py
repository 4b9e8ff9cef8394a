"""Line charts and maps of labelled points."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import cos, radians, sin
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from dicebook.kit.charts import Lines, Point, Scatter, short
from dicebook.render.charts.layout import (
    GAP,
    LINE,
    arrange,
    colour,
    is_narrow,
    set_size,
    shifted,
    type_size,
    widest,
    wrapped,
    write,
)
from dicebook.render.charts.ticks import number_ticks

LINES_HEIGHT, MAP_HEIGHT = 187.2, 237.6
# Each place in a list of series has its own, since a copier loses their colours.
DASHES: list[Any] = [None, (0, (5, 2)), (0, (1, 1.4)), (0, (6, 1.5, 1, 1.5)), (0, (2.5, 1.2))]
SHAPES = "os^Dvp"
MAP_MARK, NARROW_MAP_MARK = 14, 11
PAPER = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}


class End(NamedTuple):
    name: str
    y: float
    colour: Any


def unzipped(points: Sequence[Point]) -> tuple[list[float], list[float]]:
    return [float(x) for x, _ in points], [float(y) for _, y in points]


def lines(figure: Figure, chart: Lines, height: float | None) -> None:
    width = figure.bbox.width
    set_size(figure, width, height or LINES_HEIGHT)
    axes = figure.add_subplot()
    if "x" in chart.log:
        axes.set_xscale("log")
    if "y" in chart.log:
        axes.set_yscale("log")
    ends = plot_lines(axes, chart)
    axes.autoscale_view()
    if chart.from_zero and "y" not in chart.log and axes.dataLim.ymin >= 0:
        axes.set_ylim(0, axes.dataLim.ymax * 1.06 or 1)
    heights = number_ticks(axes.yaxis, 5 if height else 7, chart.scale)
    axes.grid(axis="y")
    beside: dict[str, Any] = {"transform": shifted(axes, axes.transAxes, GAP, 0), "va": "center"}
    names = [
        (axes.text(1, 0.5, wrapped(name, 0.26 * width), color=ink, **beside), y)
        for name, y, ink in ends
        if name
    ]
    before = widest(heights, "ytick.labelsize") + 3 * GAP
    room = width - before - widest(name.get_text() for name, _ in names)
    whole = all(x == int(x) for each in chart.lines for x, _ in each.points)
    for steps in range(5 if is_narrow(figure) else 7, 0, -1):
        labels = number_ticks(axes.xaxis, steps, whole=whole)
        if (widest(labels, "xtick.labelsize") + GAP) * len(labels) <= room:
            break
    axes.set_title(wrapped(chart.up, width - before - GAP, "axes.titlesize"))
    axes.set_xlabel(wrapped(chart.across, width - 2 * GAP, "axes.labelsize"))
    arrange(figure)
    place_names(axes, names)
    write_notes(axes, chart.notes, width)


def plot_lines(axes: Axes, chart: Lines) -> list[End]:
    ends = []
    for place, line in enumerate(chart.lines):
        xs, ys = unzipped(line.points)
        marker = SHAPES[place % len(SHAPES)] if line.dots or len(xs) == 1 else None
        axes.plot(xs, ys, color=colour(place), linestyle=DASHES[place % len(DASHES)], marker=marker)
        if line.band:
            axes.fill_between(xs, *unzipped(line.band), color=colour(place), alpha=0.15, lw=0)
        ends.append(End(line.name, max(zip(xs, ys, strict=True))[1], colour(place)))
    for name, level in chart.levels:
        axes.axhline(float(level), color="0.35", linewidth=0.8, linestyle=(0, (1, 2)))
        ends.append(End(name, float(level), "0.25"))
    if chart.notes:
        xs, ys = unzipped([point for _, point in chart.notes])
        axes.plot(xs, ys, "o", color="black", markerfacecolor="white", markersize=6)
    return ends


def boxes_around(x: float, y: float, wide: float, tall: float) -> Iterator[Bbox]:
    """Ever further from a point, for as long as they would still be read as its label."""
    for reach in range(8, int(2.5 * tall), 3):
        for angle in map(radians, range(0, 360, 15)):
            across, up = cos(angle), sin(angle)
            # The side that faces the point is the one at that distance.
            left = x + reach * across - wide / 2 * (1 - max(min(2 * across, 1), -1))
            bottom = y + reach * up - tall / 2 * (1 - max(min(2 * up, 1), -1))
            yield Bbox.from_bounds(left, bottom, wide, tall)


def write_notes(axes: Axes, notes: Sequence[tuple[str, Point]], width: float) -> None:
    """Each beside its point, where no line crosses it if that can be, and clear of the others."""
    line, taken = LINE * type_size(), list[Bbox]()
    curves = [
        each.get_transform().transform_path(each.get_path())
        for each in axes.lines
        if each.get_linestyle() != "None"
    ]

    def is_clear(box: Bbox) -> bool:
        across = axes.bbox.x0 <= box.x0 and box.x1 <= width + 0.01
        inside = across and axes.bbox.y0 <= box.y0 <= axes.bbox.y1 + 7
        crossed = any(curve.intersects_bbox(box.padded(3), filled=False) for curve in curves)
        return inside and not crossed and not box.count_overlaps(taken)

    for words, point in notes:
        spot, wide = (float(point[0]), float(point[1])), widest([words])
        x, y = axes.transData.transform(spot)
        corners = [
            Bbox.from_bounds(left, bottom, wide, line)
            for bottom in (y + 7, y - 7 - line)
            for left in (min(x + 5, width - wide), x - wide / 2, x - 5 - wide)
            if left + wide <= width + 0.01
        ]
        places = chain(corners, boxes_around(x, y, wide, line))
        box = next(filter(is_clear, places), corners[0])
        while box.count_overlaps(taken):
            box = box.translated(0, line + 1)
        taken.append(box)
        write(
            axes,
            *spot,
            words,
            transform=shifted(axes, axes.transData, *box.p0 - (x, y)),
            bbox=PAPER,
        )


def place_names(axes: Axes, names: Sequence[tuple[Text, float]]) -> None:
    """Each beside the end of its line, and nudged apart where lines end together."""
    to_share, x = axes.transScale + axes.transLimits, axes.get_xlim()[1]
    line = LINE * type_size() / axes.bbox.height
    floor, placed = -line / 2, []
    for name, y in sorted(names, key=lambda each: each[1]):
        half = line * len(name.get_text().splitlines()) / 2
        share = max(float(to_share.transform((x, y))[1]), floor + half)
        placed.append((name, share, half))
        floor = share + half
    ceiling = 1 + line / 2
    for name, share, half in reversed(placed):  # and down again, if that took any out of the top
        name.set_y(middle := min(share, ceiling - half))
        ceiling = middle - half


def scatter(figure: Figure, chart: Scatter, height: float | None) -> None:
    width = figure.bbox.width
    set_size(figure, width, height or MAP_HEIGHT)
    axes = figure.add_subplot()
    # From far away, it is the letters that must stand out, and not their frames.
    letters = {"size": "large", "weight": 600} if height else {}
    size = NARROW_MAP_MARK if is_narrow(figure) and not height else MAP_MARK
    for place, (name, members) in enumerate(chart.groups):
        xs, ys = unzipped([point for _, point in members])
        (marks,) = axes.plot(xs, ys, SHAPES[place % len(SHAPES)], color=colour(place), label=name)
        marks.set(markersize=size, markerfacecolor="none", markeredgewidth=0.5 if height else 1)
        for (label, _point), x, y in zip(members, xs, ys, strict=True):
            write(axes, x, y, short(label), ha="center", va="center_baseline", **letters)
    axes.margins(0.08)
    for axis in (axes.xaxis, axes.yaxis):
        number_ticks(axis, 5 if is_narrow(figure) else 8)
    axes.grid()
    entry = widest((name for name, _ in chart.groups), "legend.fontsize") + 4 * type_size()
    across = max(min(len(chart.groups), int(width // entry)), 1)
    key = figure.legend(loc="lower center", ncols=across, frameon=False, labelspacing=1)
    arrange(figure, below=key.get_window_extent().y1)
