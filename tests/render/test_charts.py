"""A reader of the drawn chart gets back the numbers that went in, under the right names."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import dist

import pytest
from lxml import etree

from dicebook.kit.charts import Fitted, HeatMap, Lines, Scatter, bars, line
from dicebook.render.fonts import system_font
from support import charts
from support.books import edition, production
from support.charts import X, Y, drawn, nearest, panels, read_bars, scale, shapes, ticks, written
from support.pages import number, read_page


@pytest.mark.parametrize("upright", [False, True], ids=["bars", "columns"])
def test_each_bar_has_its_own_label_and_value(upright):
    chart = bars(["hen", "fox", "owl"], {"Day": [2, 7, 3], "Night": [5, 1, 9]}, upright=upright)
    assert read_bars(drawn(chart)) == {
        "Day": [("hen", "2"), ("fox", "7"), ("owl", "3")],
        "Night": [("hen", "5"), ("fox", "1"), ("owl", "9")],
    }
    assert "Day: “hen” 2; “fox” 7; “owl” 3." in chart.alt


def test_many_columns_are_read_against_the_axes():
    percentages = {str(100 + n): n * 7 % 31 for n in range(30)}
    shares = [Fraction(each, 100) for each in percentages.values()]
    (panel,) = panels(drawn(bars(percentages, {"Share": shares}, "percent", upright=True)))
    height, names = scale(panel, Y), ticks(panel, X)
    assert 5 < len(names) < 30
    for name in names:
        bar = min(shapes(panel, "bars_"), key=lambda bar: abs(bar.middle(X) - name.x))
        assert height(min(y for _, y in bar.points)) == percentages[name.text]


def test_each_line_passes_through_its_points_and_ends_at_its_name():
    series = {"rises": [(0, 1), (4, 3), (10, 9)], "falls": [(0, 8), (6, 7), (10, 2)]}
    each = tuple(line(name, points) for name, points in series.items())
    chart = Lines(each, "Step", "Loss", levels=(("guess", 5),), notes=(("bend", (6, 7)),))
    (panel,) = panels(drawn(chart))
    across, up = scale(panel, X), scale(panel, Y)
    names = {each.text: each for each in written(panel)}
    bend, _ = names.pop("bend"), names.pop("Loss")
    assert 6 < across(bend.x) < 6.5 and 7 < up(bend.y) < 8
    found = {
        nearest(names.values(), Y, path.points[-1][Y]): [(across(x), up(y)) for x, y in path.points]
        for path in shapes(panel, "line2d_")
    }
    assert {y for _, y in found.pop("guess")} == {5}
    assert found == series


def test_a_note_goes_under_its_point_if_the_line_rises_through_the_room_above():
    climb = line("", [(0, 4), (2, 6), (10, 7)])
    (panel,) = panels(drawn(Lines((climb,), "Step", "Loss", notes=(("the first point", (0, 4)),))))
    (note,) = (each for each in written(panel) if each.text == "the first point")
    assert 3 < scale(panel, Y)(note.y) < 4


def test_a_note_in_a_narrow_valley_moves_clear_of_every_line():
    valley = line("", [(0, 4), (20, 2.6), (50, 2.5), (120, 4.7), (400, 6)])
    slope = line("", [(0, 4), (20, 2.3), (50, 2), (100, 0.4), (400, 0)])
    chart = Lines((valley, slope), "Step", "Loss", notes=(("mínimo", (50, 2.5)),))
    (panel,) = panels(drawn(chart))
    (note,) = (each for each in written(panel) if each.text == "mínimo")
    curves = [path.points for path in shapes(panel, "line2d_") if len(path.points) == 5]
    assert len(curves) == 2 and dist((note.x, note.y), curves[0][2]) < 35
    for (x, y), (to_x, to_y) in (each for curve in curves for each in pairwise(curve)):
        for n in range(100):
            across, up = x + (to_x - x) * n / 100 - note.x, note.y - y - (to_y - y) * n / 100
            assert not (0 < across < 30 and 0 < up < 7)  # within the word's letters


def test_a_heat_map_is_darker_where_its_row_and_column_have_more():
    cells = ((0.1, 0.6, 0.3), (0.9, 0.2, 0.45))
    panel, _ = panels(drawn(HeatMap(("a", "b"), ("x", "y", "z"), cells, "First", "Next")))
    palest_first = sorted(
        shapes(panel, "PolyQuadMesh"), key=lambda cell: cell.style["fill"], reverse=True
    )
    assert [
        "".join(nearest(ticks(panel, axis), axis, cell.middle(axis)) for axis in (Y, X))
        for cell in palest_first
    ] == ["ax", "by", "az", "bz", "ay", "bx"]


def test_a_map_has_each_label_at_its_point_in_its_groups_shape():
    groups = {"vowels": {"a": (1, 8), "e": (3, 5)}, "others": {"t": (7, 2)}}
    svg = drawn(Scatter(tuple((name, tuple(each.items())) for name, each in groups.items())))
    (panel,) = panels(svg)
    across, up, link = scale(panel, X), scale(panel, Y), "{http://www.w3.org/1999/xlink}href"
    marks, names = (charts.inside(panel.getparent(), "legend", tag) for tag in ("use", "text"))
    legend = {mark.get(link): name.text for mark, name in zip(marks, names, strict=True)}
    found = {name: {} for name in legend.values()}
    for mark in charts.inside(panel, "line2d_", "use"):
        x, y = float(mark.get("x")), float(mark.get("y"))
        (name,) = (each for each in written(panel) if abs(each.x - x) + abs(each.y - y) < 7)
        found[legend[mark.get(link)]][name.text] = (across(x), up(y))
    assert found == groups


def test_equal_ratios_are_equally_far_apart_on_a_logarithmic_axis():
    points = [(1, 3), (10, 2), (100, 1), (1000, 0)]
    (panel,) = panels(drawn(Lines((line("", points),), "Step", "Loss", log="x")))
    (path,), names = shapes(panel, "line2d_"), ticks(panel, X)
    assert [each.text for each in names] == ["1", "10", "100", "1,000"]
    first, last = names[0].x, names[-1].x
    evenly = pytest.approx([first + (last - first) * n / 3 for n in range(4)], abs=0.02)
    assert [x for x, _ in path.points] == evenly and [each.x for each in names] == evenly


AWKWARD = [
    bars(["a"], {"Nothing": [0]}),
    bars(["w" * 30, "b"], {"A title that is far too long for one line " * 2: [-3, 10**13]}),
    bars("abc", {"Below": [-1, -2, -3]}, upright=True, axis="Letter"),
    Lines(tuple(line(f"line {n}", [(0, 1), (1, 1)]) for n in range(7)), "Across", "Up"),
    Lines((line("from nothing", [(0, 0), (5, 5)]),), "Across", "Up", log="xy"),
    Lines((line("one point", [(0, 0)]),), "Across", "Up"),
    HeatMap(("a",), ("homework", "dragon"), ((0, 0),), "First", "Next"),
    Scatter((("only", (("a", (1, 1)),)),)),
]


def spots_in(svg):
    """Where each line of text starts. One that is turned, or one of several, is moved there."""
    for each in svg.iter("{*}text"):
        moved = re.match(r"translate\((\S+) (\S+)\)", each.get("transform", ""))
        yield tuple(map(float, moved.groups() if moved else (each.get("x"), each.get("y"))))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("chart", AWKWARD)
def test_every_label_starts_inside_the_chart_and_none_is_on_another(chart):
    for each in (chart, chart.narrow, Fitted.into(chart, 470, 600, 28)):
        svg = etree.fromstring(drawn(each))
        width, height = map(float, svg.get("viewBox").split()[2:])
        spots = list(spots_in(svg))
        assert spots and all(0 < x < width and 0 < y < height for x, y in spots)
        assert len(set(spots)) == len(spots)


@pytest.mark.parametrize(("count", "least", "most"), [(5, 27.8, 28.2), (30, 12, 20)])
def test_a_fitted_chart_has_the_lettering_asked_for_unless_its_rows_would_touch(count, least, most):
    svg = drawn(Fitted.into(bars(range(count), {"n": range(count)}), 470, 600, 28))
    width, height = map(float, etree.fromstring(svg).get("viewBox").split()[2:])
    (panel,), enlarged = panels(svg), 470 / width
    (size,) = {
        charts.style_of(each)["font-size"]
        for each in charts.inside(panel, "ytick_", "text", deep=True)
    }
    first, second, *_ = ticks(panel, Y)
    assert size == "9px" and second.y - first.y > 9
    assert least < 9 * enlarged < most and height * enlarged <= 600


def test_a_projects_style_sheet_is_followed(tmp_path):
    style, chart = tmp_path / "book.mplstyle", bars(["$a$"], {"One": [1], "Two": [2]})
    style.write_text(
        "ytick.labelsize: 20\naxes.facecolor: ffeedd\naxes.titlecolor: 123456\n"
        "axes.prop_cycle: cycler('color', ['aa0000', 'tab:green'])\n"
    )
    svg = drawn(chart, style)
    first, second = panels(svg)
    assert [shapes(each, "bars_")[0].style["fill"] for each in (first, second)] == [
        "#aa0000",
        "#2ca02c",
    ]
    assert b"fill: #ffeedd" in svg and b"fill: #123456" in svg and b"font-size: 20px" in svg
    (name,) = ticks(first, Y)
    assert name.text == "$a$" and name.x > 30  # the margin has grown with it
    style.write_text("font.family: DejaVu Serif\n")
    assert b'id="DejaVuSerif-' in drawn(chart, style)


def test_another_script_is_outlined_in_a_font_that_has_it():
    if not system_font("שלום"):
        pytest.skip("this machine has no Hebrew font")
    svg = drawn(bars(["שלום"], {"n": [1]}))
    assert b"<text" not in svg and b"LastResort" not in svg and "<!-- שלום -->".encode() in svg


def test_a_chart_is_drawn_once_however_often_the_book_is_planned(monkeypatch):
    chart, made = bars("ab", {"Once": [1, 2]}), production(edition(lessons=(1,)))
    first = replace(made, outputs={"chart.svg": chart}).one("chart.svg")
    monkeypatch.delattr("dicebook.render.charts.drawing.draw")
    assert replace(made, outputs={"chart.svg": chart}).one("chart.svg") == first
    assert read_bars(first) == {"Once": [("a", "1"), ("b", "2")]}


def test_the_books_bar_charts_show_what_their_alternative_text_says(out):
    checked = 0
    for path in sorted((out / "site").glob("[0-9]*.html")):
        for image in read_page(path).select("img[alt^='Bar chart']"):
            if "the three highest" in image["alt"]:
                continue
            said = re.findall(r"“([^”]*)” ([−\d]\S*?)[;.](?: |$)", image["alt"])
            seen = read_bars((path.parent / image["src"]).read_bytes()).values()
            shown = [(name, number(value)) for panel in seen for name, value in panel]
            assert shown == [(name, number(value)) for name, value in said], path.name
            checked += 1
    assert checked
