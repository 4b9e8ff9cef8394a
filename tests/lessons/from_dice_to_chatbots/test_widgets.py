"""The widgets in a real browser, held to Python's numbers."""

from support.widgets import STUDY, announced


def test_table_sizes_are_exact(widget):
    size = widget("table-size")
    assert announced(size).startswith("Rows: 2.5 billion.")
    size.get_by_role("slider").press("ArrowRight")
    assert announced(size).endswith("15 trillion tokens could fill 12% of them.")
    size.get_by_role("slider").press("End")
    for place, vocabulary in enumerate([50_000, STUDY.distinct]):
        size.get_by_label("Vocabulary").select_option(index=place)
        assert size.locator(".long-numbers b").first.inner_text() == f"{vocabulary**8:,}"
