"""Charts as SVG, in the book's typeface."""

import io
import logging
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from textwrap import fill

import matplotlib as mpl
import numpy as np
import uharfbuzz  # type: ignore[import-untyped]
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from dicebook.kit.charts import (
    Bars,
    Chart,
    HeatMap,
    Lines,
    Narrow,
    Scale,
    Scatter,
    short,
    shown_alike,
)
from dicebook.kit.language import N_, _
from dicebook.kit.wording import percent, places_needed, trimmed
from dicebook.render.fonts import fallback_fonts, open_font

WIDTH = 5.35  # inches: the book's column of text
NARROW = 3.0  # at which a label on a phone is about the size of a caption
NARROW_LINE = 38  # the characters of a title that fit across it
FAMILIES = ["Fira Sans", "Dicebook Marks"]
FACES = {
    "FiraSans-Regular": ("Book Sans", 400),
    "FiraSans-SemiBold": ("Book Sans", 600),
    "DicebookMarks": ("Book Marks", 400),
}
METADATA = ("Date", "Creator", "Type", "Format")
DASHES = ["solid", (0, (5, 2)), (0, (1, 1.4)), (0, (6, 1.5, 1, 1.5)), (0, (2.5, 1.2))]
SHAPES = "os^Dvp"
MOST_LETTERS = 30  # side by side on a phone

# A fallback font with no semibold weight is not worth a warning.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def draw(chart: Chart, style: Path, fonts: Mapping[str, Path]) -> bytes:
    width = WIDTH
    if isinstance(chart, Narrow):
        chart, width = chart.chart, NARROW
    with mpl.rc_context(fname=style):
        figure = Figure((width, 1), layout="constrained", edgecolor="none")
        match chart:
            case Bars():
                (columns if chart.upright else bars)(figure, chart)
            case Lines():
                lines(figure, chart)
            case HeatMap():
                heat_map(figure, chart)
            case Scatter():
                scatter(figure, chart)
        skip_empty_labels(figure)
        texts = figure.findobj(Text)
        written = "".join(text.get_text() for text in texts)
        others = set_fonts(texts, fonts)
        file = io.BytesIO()
        # Outlines are slow to print, but only they get other scripts' shaping and order right.
        with mpl.rc_context({"svg.fonttype": "path" if others else "none"}):
            # Not savefig, which would draw everything twice.
            canvas = FigureCanvasSVG(figure)
            canvas.print_svg(file, metadata=dict.fromkeys(METADATA))  # type: ignore[no-untyped-call]
    if others:
        return file.getvalue()
    svg = (
        file.getvalue().decode().replace(", ".join(map(repr, FAMILIES)), "'Book Sans','Book Marks'")
    )
    faces = "".join(
        font_face(fonts[name], *face, written + tick_characters()) for name, face in FACES.items()
    )
    return svg.replace("</style>", f"{faces}</style>", 1).encode()


def skip_empty_labels(figure: Figure) -> None:
    """matplotlib would measure every tick, three times, to find a place for each."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if not axis.get_label_text():
                axis.set_label_coords(0.5, 0.5)


def font_face(path: Path, family: str, weight: int, characters: str) -> str:
    """Just these characters of a font, for an image cannot use its page's fonts."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, characters))
    data = b64encode(uharfbuzz.subset(open_font(path).shaper.face, wanted).blob.data).decode()
    source = f"url(data:font/ttf;base64,{data})"
    return f"@font-face{{font-family:'{family}';font-weight:{weight};src:{source}}}"


@cache
def register(path: Path) -> None:
    font_manager.fontManager.addfont(path)


def set_fonts(texts: list[Text], fonts: Mapping[str, Path]) -> bool:
    """Returns whether any font of the system's was needed."""
    own = regular, semibold, _marks = [open_font(fonts[name]) for name in FACES]
    ticks = tick_characters()
    others = fallback_fonts("".join(text.get_text() for text in texts) + ticks, own)
    for font in (*own, *others):
        register(font.path)
    for text in texts:
        text.set_fontfamily([*FAMILIES, *dict.fromkeys(font.family for font in others)])
        # Naming the file keeps out an installed font of the same name, but allows no second font.
        font = regular if text.get_fontweight() in ("normal", 400) else semibold
        if font.has(text.get_text() + ticks):
            text.get_fontproperties().set_file(font.path)
    return bool(others)


def is_narrow(figure: Figure) -> bool:
    return figure.get_figwidth() < WIDTH


def wrapped(figure: Figure, title: str, room: int = NARROW_LINE) -> str:
    return fill(title, room) if is_narrow(figure) else title


def colour(place: int) -> str:
    colours: list[str] = mpl.rcParams["axes.prop_cycle"].by_key()["color"]
    return colours[place % len(colours)]


def bar_style(place: int) -> dict[str, object]:
    return {"facecolor": (colour(place), 0.35), "edgecolor": colour(place)}


def tick_labels(scale: Scale) -> FuncFormatter:
    def label(number: float, _place: int) -> str:
        if scale == "percent":
            return percent(number, places_needed(number * 100))
        big = next((size for size in BIG if abs(number) >= size), 0)
        return _(BIG[big], number=trimmed(number / big)) if big else trimmed(number, 4)

    return FuncFormatter(label)


BIG = {
    10**12: N_("{number} trillion"),
    10**9: N_("{number} billion"),
    10**6: N_("{number} million"),
}


def tick_characters() -> str:
    """All that ticks could need, since their labels are written only as they are drawn."""
    return "".join(_(size, number=percent(-1234567890)) for size in BIG.values())


def bars(figure: Figure, chart: Bars) -> None:
    count = len(chart.labels)
    down, across = (len(chart.series), 1) if is_narrow(figure) else (1, len(chart.series))
    figure.set_figheight((0.42 + 0.215 * count) * down)
    top = float(max(max(numbers) for _, numbers in chart.series)) or 1
    low = min(float(min(min(numbers) for _, numbers in chart.series)), 0)
    room = (top - low) * (0.04 + 0.12 * (2 if is_narrow(figure) else across))
    panels = figure.subplots(down, across, sharey=True, squeeze=False)
    beside_labels = NARROW_LINE - max(map(len, chart.labels))
    for place, (axes, (name, numbers)) in enumerate(zip(panels.flat, chart.series, strict=True)):
        drawn = axes.barh(range(count), list(map(float, numbers)), 0.72, **bar_style(place))
        axes.bar_label(drawn, shown_alike(numbers, chart.scale), padding=3)
        axes.set(title=wrapped(figure, name, beside_labels), xticks=[], ylim=(count - 0.5, -0.5))
        axes.set_xlim(low - room if low else 0, top + room)
        axes.spines["bottom"].set_visible(False)
        axes.spines["left"].set_position(("data", 0) if not low else ("outward", 0))
        axes.tick_params(length=0)
    for axes in panels[:, 0]:
        axes.set_yticks(range(count), chart.labels)
        axes.set_ylabel(chart.axis)


def columns(figure: Figure, chart: Bars) -> None:
    count = len(chart.labels)
    share = figure.get_figwidth() / WIDTH
    figure.set_figheight(0.85 + 1.15 * len(chart.series))
    panels = figure.subplots(len(chart.series), sharex=True, sharey=True, squeeze=False)[:, 0]
    for place, (axes, (name, numbers)) in enumerate(zip(panels, chart.series, strict=True)):
        drawn = axes.bar(range(count), list(map(float, numbers)), 0.76, **bar_style(place))
        axes.set(title=wrapped(figure, name), xlim=(-0.7, count - 0.3))
        axes.margins(y=0.2)
        if count <= 11 * share:
            axes.bar_label(drawn, shown_alike(numbers, chart.scale), padding=2)
            axes.set_yticks([])
            axes.spines["left"].set_visible(False)
        else:
            axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(tick_labels(chart.scale))
            axes.grid(axis="y")
    longest = max(map(len, chart.labels))
    every = 1 + count * (longest + 1) // round(70 * share)
    if longest == 1 and count <= MOST_LETTERS:  # a letter cannot be told from its neighbours
        every = 1
    panels[-1].set_xticks(range(0, count, every), chart.labels[::every])
    panels[-1].set_xlabel(wrapped(figure, chart.axis))


def lines(figure: Figure, chart: Lines) -> None:
    figure.set_figheight(2.6)
    axes = figure.subplots()
    ends = []
    for place, line in enumerate(chart.lines):
        xs, ys = ([float(point[n]) for point in line.points] for n in (0, 1))
        marker = SHAPES[place % len(SHAPES)] if line.dots else ""
        axes.plot(xs, ys, color=colour(place), linestyle=DASHES[place % len(DASHES)], marker=marker)
        if line.band:
            lows, highs = ([float(pair[n]) for pair in line.band] for n in (0, 1))
            axes.fill_between(xs, lows, highs, color=colour(place), alpha=0.15, linewidth=0)
        ends.append((line.name, max(zip(xs, ys, strict=True))[1], colour(place)))
    for name, level in chart.levels:
        axes.axhline(float(level), color="0.35", linewidth=0.8, linestyle=(0, (1, 2)))
        ends.append((name, float(level), "0.25"))
    for name, (x, y) in chart.notes:
        axes.plot(float(x), float(y), "o", color="black", markerfacecolor="white", markersize=6)
        paper = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
        axes.annotate(name, (float(x), float(y)), (5, 7), textcoords="offset points", bbox=paper)
    axes.set(xlabel=wrapped(figure, chart.across), title=wrapped(figure, chart.up))
    axes.set(xscale="log" if "x" in chart.log else "linear")
    axes.set(yscale="log" if "y" in chart.log else "linear")
    if chart.from_zero and "y" not in chart.log and axes.dataLim.ymin >= 0:
        axes.set_ylim(0, max(axes.dataLim.ymax, *(y for _, y, _ in ends)) * 1.06 or 1)
    if "x" not in chart.log and all(x == int(x) for each in chart.lines for x, _ in each.points):
        ticks = 4 if is_narrow(figure) else 7
        axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
    for axis, scale in (
        (axes.xaxis, tick_labels("number")),
        (axes.yaxis, tick_labels(chart.scale)),
    ):
        axis.set_major_formatter(scale)
        axis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y")
    name_ends(axes, [(wrapped(figure, name, 12), y, ink) for name, y, ink in ends if name])


def name_ends(axes: Axes, ends: list[tuple[str, float, str]]) -> None:
    """Name each line at the right-hand edge, nudging the names apart where lines end together."""
    axes.autoscale_view()
    to_height = axes.transScale + axes.transLimits
    x, floor = axes.get_xlim()[1], -1.0
    for name, y, ink in sorted(ends, key=lambda end: end[1]):
        half = 0.045 * (name.count("\n") + 1)
        height = max(float(to_height.transform((x, y))[1]), floor + half)
        axes.text(1.015, height, name, color=ink, va="center", transform=axes.transAxes)
        floor = height + half


def heat_map(figure: Figure, chart: HeatMap) -> None:
    cell = min(0.3, 3.3 / max(len(chart.rows), len(chart.columns)))
    narrow = is_narrow(figure)
    if narrow:  # cells give up being square, so that each row has room for its label
        cell = max(cell, 0.135)
    figure.set_figheight((1.2 if narrow else 0.6) + cell * len(chart.rows))
    axes = figure.subplots()
    cells = [[float(number) for number in row] for row in chart.cells]
    top = max(map(max, cells)) or 1
    # A square root keeps the faint cells visible, and stopping short of black spares the copier.
    shade = mpl.colors.PowerNorm(0.5, 0, top)
    inks = mpl.colors.LinearSegmentedColormap.from_list("ink", ["white", colour(0)], 24)
    across, down = range(len(chart.columns) + 1), range(len(chart.rows) + 1)
    # Cells too faint to see are left out, since each one is slow to print.
    mesh = axes.pcolor(across, down, np.ma.masked_less(cells, top / 300), cmap=inks, norm=shade)
    rules = [((x, 0), (x, down[-1])) for x in across] + [((0, y), (across[-1], y)) for y in down]
    axes.add_collection(LineCollection(rules, colors="0.85", linewidths=0.3))
    axes.set_xticks([n + 0.5 for n in across[:-1]], list(map(short, chart.columns)))
    axes.set_yticks([n + 0.5 for n in down[:-1]], list(map(short, chart.rows)))
    axes.set(xlabel=wrapped(figure, chart.across), ylabel=chart.down, ylim=(down[-1], 0))
    axes.set_aspect("auto" if narrow else "equal")
    axes.xaxis.set(ticks_position="top", label_position="top")
    axes.tick_params(length=0, labelsize=min(9, cell * 66))
    axes.spines[:].set_visible(False)
    if narrow and max(len(short(name)) for name in chart.columns) > 1:
        axes.tick_params("x", labelrotation=90)
    side, length = ("bottom", 1) if narrow else ("right", 0.7)
    key = figure.colorbar(mesh, location=side, shrink=length, format=tick_labels(chart.scale))
    if narrow:
        key.set_ticks(MaxNLocator(3, steps=[1, 2, 5, 10]))
    if key.solids:
        key.solids.set_rasterized(False)


def scatter(figure: Figure, chart: Scatter) -> None:
    figure.set_figheight(3.3)
    axes = figure.subplots()
    for place, (name, members) in enumerate(chart.groups):
        xs, ys = ([float(point[n]) for _, point in members] for n in (0, 1))
        style = {"marker": SHAPES[place % len(SHAPES)], "color": colour(place), "markersize": 14}
        axes.plot(xs, ys, linestyle="", markerfacecolor="none", label=name, **style)  # type: ignore[arg-type]
        for (label, _point), x, y in zip(members, xs, ys, strict=True):
            axes.text(x, y, short(label), ha="center", va="center_baseline")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5 if is_narrow(figure) else 8, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(tick_labels("number"))
    axes.grid()
    axes.margins(0.08)
    across = 2 if is_narrow(figure) else len(chart.groups)
    figure.legend(loc="outside lower center", ncols=across, frameon=False)
