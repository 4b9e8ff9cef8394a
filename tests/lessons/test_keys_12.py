"""Lesson 12 agrees with a pupil who has only the sheet, and stays true on a teacher's own runs."""

import inspect
import itertools
import re
import subprocess
import sys
from decimal import Decimal

import pytest

from dicebook.build.edition import evaluate
from dicebook.build.records import write_record
from dicebook.build.settings import Settings
from dicebook.document.views import plain_text
from dicebook.errors import DicebookError
from dicebook.kit.exercises import LEVELS, Blank
from dicebook.kit.values import Drawing, Table
from dicebook.lessons.getting_less_wrong import insides, network
from dicebook.model.neural import settings as neural
from dicebook.model.neural.corpus import Corpus
from dicebook.model.neural.layers import Attention
from dicebook.model.neural.run import train
from dicebook.model.tokens import tokenise
from support.books import edition, environment, question, sheets, sources_in
from support.texts import AWKWARD


def check_curves(asked):
    (chart,), (table,) = asked.of(Drawing), asked.of(Table)
    levels = chart.data["levels"]
    read = {
        name: [Decimal(levels[int(height * (len(levels) - 1) + 0.5)]) for height in heights]
        for name, (_, *heights) in chart.data["marks"].items()
    }
    rows = [[train, held_out, held_out - train] for train, held_out in read.values()]
    *cells, stop = asked.answers
    expected = [row[n] for n in range(len(table.rows)) for row in rows]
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


@pytest.mark.parametrize("level", LEVELS)
def test_the_key_agrees_with_a_pupil(level):
    for sheet in sheets(12, level=level, variants=12):
        check_sheet(sheet)
        chart = sheet["curves"].of(Drawing)[0].data
        assert len(chart["marks"]) == 3 + LEVELS.index(level)
        for _, *heights in chart["marks"].values():
            between_lines = [height * (len(chart["levels"]) - 1) % 1 for height in heights]
            assert all(abs(each - 0.5) > 0.14 for each in between_lines)


def test_the_attention_shares_are_not_those_that_the_widget_reads_out():
    attention = edition(lessons=[12]).book.inputs.runs["long"]().record.attention
    real = [row for layer in attention.shares for head in layer for row in head]
    for sheet in sheets(12, variants=8):
        ((_, *cells, _),) = sheet["attention"].of(Table)[0].rows
        for row in (row for row in real if len(row) == len(cells)):
            shown = [(a, 100 * b) for a, b in zip(cells, row, strict=True) if isinstance(a, int)]
            assert any(abs(a - b) > 1 for a, b in shown)


def chapter_of(made):
    return " ".join(plain_text(made.book.of_lesson("chapter", 12).body).split())


def test_the_bundled_runs_show_what_the_chapter_is_about():
    prose = chapter_of(edition(lessons=[12]))
    for shown in ["ln 65, which is 4.174", "guessing blindly", "then it climbs", "= 10,788,929"]:
        assert shown in prose


def test_the_parts_of_the_large_network_match_a_count_by_hand():
    layer = 4 * 384 + 3 * 384 * 384 + 385 * 384 + 385 * 1536 + 1537 * 384
    assert network.dials_by_part(network.LARGE) == (321 * 384, layer, 2 * 384 + 385 * 65)


def test_the_printed_code_is_the_network_s_own():
    source = inspect.getsource(Attention.shares)
    printed = insides.attention_code().text.splitlines()
    assert all(line.strip() in source for line in printed)
    assert len(printed) > 5 and printed[-1].strip() == source.splitlines()[-1].strip()


def own_book(folder, prose, steps, stop_after=None, level="core"):
    """The lesson with both runs replaced by a tiny network's."""
    (folder / "content").mkdir(exist_ok=True)
    (folder / "content/own.txt").write_text(prose, "utf-8")
    corpus, calls = Corpus(tokenise(prose, unit="character")), itertools.count()
    shape = neural.Shape(corpus.shape.vocabulary, context=16, width=8, layers=1, heads=2)
    settings = neural.Settings(shape, steps=steps, batch=4)
    record = train(corpus, settings, 1, stop=lambda: next(calls) == stop_after)
    write_record(folder / "content/own.json", record)
    own = {"record": "own.json", "text": "own.txt"}
    changes = {"lessons": (12,), "level": level, "runs": {"long": own, "small": own}}
    return evaluate(sources_in(folder, Settings().changed(changes)))


@pytest.mark.parametrize(
    ("prose", "steps", "stop_after", "level"),
    [
        (AWKWARD["story"].strip(), 12, None, "core"),
        (AWKWARD["chinese"] * 5, 1, None, "stretch"),
        (AWKWARD["hebrew"] * 2, 50, 0, "support"),
        (AWKWARD["russian"] * 2, 50, 3, "stretch"),
        (AWKWARD["markup"] * 2, 2, None, "core"),
        ("abc" * 40, 2, None, "stretch"),
    ],
    ids=["story", "chinese", "never started", "interrupted", "markup", "three characters"],
)
def test_a_teacher_s_own_run(tmp_path, prose, steps, stop_after, level):
    made = own_book(tmp_path, prose, steps, stop_after, level)
    said = chapter_of(made)
    for untrue in ["The network wins", "then it climbs", "own capital", "rose from", "1 steps"]:
        assert untrue not in said
    assert "Counting wins" in said
    assert ("stopped before its planned end" in said) == (stop_after is not None)
    exercises = made.book.of_lesson("worksheet", 12).exercises
    check_sheet({node.id: question(node.children) for node in exercises})


def test_a_run_with_too_few_characters_to_compare_is_explained(tmp_path):
    with pytest.raises(DicebookError, match="at least three different characters"):
        chapter_of(own_book(tmp_path, "ab" * 60, 1))


def test_a_rebuild_does_not_import_numpy(tmp_path):
    build = [sys.executable, "-X", "importtime", "-m", "dicebook", "build", "--lessons=12"]
    for _ in range(2):
        done = subprocess.run(
            [*build, "--no-pdf"], cwd=tmp_path, env=environment(), capture_output=True, check=True
        )
    assert (
        b"dicebook.lessons.getting_less_wrong.rivals" in done.stderr and b"numpy" not in done.stderr
    )
