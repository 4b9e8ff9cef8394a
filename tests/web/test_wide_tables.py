"""A table that is too wide for the screen can still be read."""

import pytest

from support.projects import built, own_lesson, write
from support.screens import CUT_OFF, resize

CELLS = """(tables) => tables.map((table) =>
  [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent.trim())))"""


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
