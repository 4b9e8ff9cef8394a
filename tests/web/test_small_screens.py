"""Nothing is cut off or too small to read, on a phone or a laptop."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from support.projects import built, own_lesson, write
from support.site import web_pages

SMALLEST = 11.5  # px, beside text of 16

OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
SETTLED = """async () => {
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
}"""
CUT_OFF = """() => [...document.querySelectorAll("html, :has(> table), td, th, .drawing, math")]
  .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent.slice(0, 80))"""
DRAWN_LABELS = """() => [...document.querySelectorAll("main svg text")].map((text) =>
  [text.textContent, parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a])"""
CHARTS = """() => Promise.all([...document.querySelectorAll(".chart")].map(async (chart) => {
  await chart.decode();
  return [chart.currentSrc, chart.width];
}))"""
CELLS = """(tables) => tables.map((table) =>
  [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent.trim())))"""


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.evaluate(SETTLED)


def test_no_table_on_any_page_is_cut_off(out, visit):
    page = visit(out / "site/index.html")
    for path in web_pages(out):
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        for width in (360, 390, 1366):
            resize(page, width)
            assert page.evaluate(CUT_OFF) == [], (path, width)


def test_every_figures_labels_can_be_read_on_a_phone(out, visit):
    page = visit(out / "site/index.html", viewport={"width": 360, "height": 740})
    labels = []
    for path in web_pages(out):
        if not re.search("<svg|<picture|data-widget|class=.chart", path.read_text("utf-8")):
            continue
        page.goto(path.as_uri())
        page.evaluate(OPEN_ALL)
        labels += [(path.name, *label) for label in page.evaluate(DRAWN_LABELS)]
        for address, width in page.evaluate(CHARTS):
            svg = Path(url2pathname(urlsplit(address).path)).read_text("utf-8")
            across = float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
            sizes = re.findall(r"<text [^>]*?([\d.]+)px[^>]*>([^<]*)", svg)
            assert sizes, address
            labels += [(path.name, text, float(size) * width / across) for size, text in sizes]
    assert labels
    assert [label for label in labels if label[2] < SMALLEST] == []


HEAD = ["Turn", *(name for n in range(1, 8) for name in (f"Model {n}", "Loss"))]
ROWS = [[f"row{r}", *(str(1000 * r + c) for c in range(14))] for r in (1, 2, 3)]


@pytest.fixture(scope="module")
def wide_table(tmp_path_factory):
    root = tmp_path_factory.mktemp("wide")
    own_lesson(root, "\n".join(f"|{'|'.join(row)}|" for row in [HEAD, ["-"] * 15, *ROWS]))
    write(root / "out", built(root))
    return root / "out/site/50-mine.html"


def test_bands_keep_every_cell_under_its_heading_and_beside_its_row(wide_table, visit):
    page = visit(wide_table)
    counts = []
    for width in (1366, 360, 1366):
        resize(page, width)
        assert page.evaluate(CUT_OFF) == []
        bands = page.locator("main table").evaluate_all(CELLS)
        for n, row in enumerate([HEAD, *ROWS]):
            assert {band[n][0] for band in bands} == {row[0]}
            assert [cell for band in bands for cell in band[n][1:]] == row[1:]
        assert all(band[0][1].startswith("Model") for band in bands)
        counts.append(len(bands))
    assert counts[0] == counts[2] < counts[1]


def test_without_scripts_a_wide_table_scrolls_to_its_end(wide_table, visit):
    page = visit(wide_table, java_script_enabled=False, viewport={"width": 360, "height": 740})
    last = page.get_by_role("cell", name=ROWS[-1][-1])
    last.scroll_into_view_if_needed()
    box = last.bounding_box()
    assert 0 < box["x"] < box["x"] + box["width"] <= 360
    assert page.get_by_role("heading", name="Mine").bounding_box()["x"] > 0
