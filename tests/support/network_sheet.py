"""The network's worksheet, worked by a pupil, on the bundled runs or on a teacher's own."""

import re
from decimal import Decimal

from dicebook.kit.exercises import Blank
from dicebook.kit.values import Drawing, Table


def check_curves(asked):
    (chart,), (table,) = asked.of(Drawing), asked.of(Table)
    levels = chart.data["levels"]
    read = {
        name: [Decimal(levels[int(height * (len(levels) - 1) + 0.5)]) for height in heights]
        for name, (_, *heights) in chart.data["marks"].items()
    }
    *cells, stop = asked.answers
    expected = [row[n] for n in range(len(table.rows)) for row in read.values()]
    assert [Decimal(cell.replace("−", "-")) for cell in cells] == expected
    assert stop == min(read, key=lambda name: read[name][1])


def check_attention(asked):
    ((_, *cells),) = asked.of(Table)[0].rows
    assert isinstance(cells[-1], Blank)
    assert len(cells) == int(re.search(r"character (\d+)", asked.wording)[1]) + 1
    assert asked.answers == [100 - sum(cell for cell in cells if isinstance(cell, int)), 0]


def check_characters(asked):
    target, *others = asked.of(Table)[0].rows
    totals = [
        sum((a - b) ** 2 for a, b in zip(target[1:-1], row[1:-1], strict=True)) for row in others
    ]
    assert asked.answers == [*totals, others[totals.index(min(totals))][0]]
    assert totals.count(min(totals)) == 1


def check_words(asked):
    (target, own, _), *others = asked.of(Table)[0].rows
    shared = [len(set(own.parts) & set(row[1].parts) - {" "}) for row in others]
    assert asked.answers == [*shared, others[shared.index(max(shared))][0]]
    assert shared.count(max(shared)) == 1
    assert target not in [row[0] for row in others]


def check_sheet(sheet):
    check_curves(sheet["curves"])
    check_attention(sheet["attention"])
    check_characters(sheet["characters"])
    check_words(sheet["words"])
