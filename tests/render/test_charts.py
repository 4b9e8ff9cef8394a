"""A reader of the drawn chart gets back the numbers that went in, under the right names."""

import re
from fractions import Fraction

import pytest

from dicebook.kit.charts import HeatMap, Lines, Scatter, bars, line
from support import charts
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
        bar = min(shapes(panel, "patch_"), key=lambda bar: abs(bar.middle(X) - name.x))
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
