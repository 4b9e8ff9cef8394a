"""The key and its slips agree with a pupil who has only the sheet."""

import pytest

from dicebook.kit.exercises import LEVELS
from dicebook.kit.values import Drawing, Table
from support.books import edition, sheets
from support.network_sheet import check_sheet
from support.pages import number
from support.slips import check_slips

LESSON = "getting-less-wrong"


@pytest.mark.parametrize("level", LEVELS)
def test_the_key_agrees_with_a_pupil(level):
    for sheet in sheets(LESSON, level=level, variants=12):
        check_sheet(sheet)
        chart = sheet["curves"].of(Drawing)[0].data
        assert len(chart["marks"]) == 3 + LEVELS.index(level)
        for _, *heights in chart["marks"].values():
            between_lines = [height * (len(chart["levels"]) - 1) % 1 for height in heights]
            assert all(abs(each - 0.5) > 0.14 for each in between_lines)


def test_the_attention_shares_are_not_those_that_the_widget_reads_out():
    attention = edition(lessons=[LESSON]).book.inputs.runs["long"]().record.attention
    real = [row for layer in attention.shares for head in layer for row in head]
    for sheet in sheets(LESSON, variants=8):
        ((_, *cells, _),) = sheet["attention"].of(Table)[0].rows
        for row in (row for row in real if len(row) == len(cells)):
            shown = [(a, 100 * b) for a, b in zip(cells, row, strict=True) if isinstance(a, int)]
            assert any(abs(a - b) > 1 for a, b in shown)


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        letters = sheet["curves"].of(Table)[0].head[1:]
        training = dict(zip(letters, map(number, sheet["curves"].answers), strict=False))
        yield "curves", -1, "going by the training loss", min(training, key=training.get)
        target, *others = (row[1:-1] for row in sheet["characters"].of(Table)[0].rows)
        for place, row in enumerate(others):
            gaps = (abs(a - b) for a, b in zip(target, row, strict=True))
            yield "characters", place, "not squaring", sum(gaps)

    check_slips(LESSON, mistakes)
