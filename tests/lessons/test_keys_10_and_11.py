"""The keys of lessons 10 and 11 agree with a pupil who has only the sheet."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import pairwise
from math import exp, log

import pytest

from dicebook.kit.values import Passage, Table, Word
from support import pupil
from support.books import TEXTS_AND_LEVELS, sheets


def number(cell):
    return Decimal(str(cell).replace("−", "-").removesuffix("%"))


def numbers(cells):
    return list(map(number, cells))


def rounded(value, unit):
    return value.quantize(Decimal(unit), ROUND_HALF_UP)


def percentage(cell):
    part, _, whole = cell.partition(" of ")
    return rounded(100 * number(part) / number(whole), "1") if whole else number(cell)


def losses_on(sheet):
    (printed,) = sheet[""].of(Table)
    found = {
        number(row[0]) + units: number(cell)
        for row in printed.rows
        for units, cell in enumerate(row[1:])
        if cell != "infinite"
    }
    return found | {100: Decimal(0)}


def test_the_look_up_table_agrees_with_a_calculator():
    losses = losses_on(next(sheets(10)))
    assert losses == {n: Decimal(f"{log(100 / n):.2f}") for n in range(1, 101)}


@TEXTS_AND_LEVELS
def test_scoring_three_models(prose, level):
    for sheet in sheets(10, prose, level, variants=8):
        loss, question = losses_on(sheet), sheet["models"]
        answers, totals = iter(question.answers), [0, 0, 0]
        for row in question.of(Table)[0].rows:
            for model, cell in enumerate(row[1::2]):
                if not isinstance(cell, str):
                    word, token = (part.label for part in row[0].parts[::2])
                    box = pupil.followers_of(pupil.read_lines(*question.of(Passage)), word)
                    cell = f"{box[token]} of {box.total()}"
                    assert next(answers) == cell
                assert number(next(answers)) == loss[percentage(cell)]
                totals[model] += loss[percentage(cell)]
        *sums, best = answers
        assert (numbers(sums), best) == (totals, f"Model {totals.index(min(totals)) + 1}")


@TEXTS_AND_LEVELS
def test_the_rest_of_lesson_10(prose, level):
    for sheet in sheets(10, prose, level, variants=8):
        loss = losses_on(sheet)
        rows = sheet["bold"].of(Table)[0].rows
        totals = {row[0]: sum(loss[chance] for chance in numbers(row[1:-1])) for row in rows}
        *sums, winner = sheet["bold"].answers
        assert (numbers(sums), winner) == (list(totals.values()), min(totals, key=totals.get))
        assert totals["Bold"] - totals["Careful"] > 0.25

        rows = sheet["softmax"].of(Table)[0].rows
        assert all(row[2] == f"{exp(number(row[1])):.2f}" for row in rows)
        total = sum(number(row[2]) for row in rows)
        chances = {row[0]: rounded(100 * number(row[2]) / total, "1") for row in rows}
        assert sum(chances.values()) == 100
        right = loss[chances[sheet["softmax"].of(Word)[-1]]]
        assert numbers(sheet["softmax"].answers) == [*chances.values(), total, right]

        (exchange,) = sheet["mask"].of(Table)
        name, *cells = exchange.rows[0]
        reply = numbers(cells[exchange.head.index("?") :])
        marks = reply if name == "Loss" else [loss[chance] for chance in reply]
        assert numbers(sheet["mask"].answers) == [rounded(sum(marks) / len(marks), "0.01")]

        smooth = sheet["smooth"]
        beads = sum(map(int, re.search(r"holds (\d+).*the (\d+)", smooth.wording, re.S).groups()))
        after = str(loss[percentage(f"1 of {beads}")])
        assert smooth.answers == ["infinite", Fraction(1, beads), after]


@TEXTS_AND_LEVELS
def test_trying_up_and_down(prose, level):
    for sheet in sheets(11, prose, level, variants=8):
        heights, walks = sheet["feel"].of(Table)
        loss = dict(zip(numbers(heights.head[1:]), numbers(heights.rows[0][1:]), strict=True))
        start = number(re.search(r"at (−?\d(\.5)?)\.", sheet["feel"].wording)[1])
        answers = iter(sheet["feel"].answers)
        for nudge in numbers(row[0] for row in walks.rows):
            path = [start]
            for by in (nudge, -nudge):
                while loss.get(path[-1] + by, 99) < loss[path[-1]]:
                    path.append(path[-1] + by)
            assert len(path) > 1
            assert numbers(next(answers).split(", ")) == path
            assert number(next(answers)) == loss[path[-1]]

        question = sheet["tries"]
        grid, rounds = question.of(Table)
        loss = {
            (number(row[0][4:]), number(column[4:])): number(cell)
            for row in grid.rows
            for column, cell in zip(grid.head[1:], row[1:], strict=True)
        }
        at = tuple(numbers(re.search(r"at A = (\S+) and B = (\S+)\.", question.wording).groups()))
        expected = []
        for _ in rounds.rows:
            for a, b in [(1, 0), (0, 1)]:
                tries = [(at[0] + a, at[1] + b), (at[0] - a, at[1] - b)]
                (at,) = [each for each in tries if loss.get(each, 99) < loss[at]] or [at]
            expected += [*at, loss[at]]
        size = int(re.search(r"vocabulary of (\d+)", question.wording)[1])
        dials = size ** (3 if "context of two" in question.wording else 2)
        assert numbers(question.answers) == [*expected, dials, 2 * dials]


@pytest.mark.parametrize("level", ["support", "core", "stretch"])
def test_following_the_gradient(level):
    for sheet in sheets(11, level=level, variants=25):
        question = sheet["descend"]
        printed, steps = question.of(Table)
        chance = {
            row[0] + number(tenths): number(cell)
            for row in printed.rows
            for tenths, cell in zip(printed.head[1:], row[1:], strict=True)
        }
        hits, beads = numbers(re.search(r"(\d+) times out of (\d+)", question.wording).groups())
        size, dial, expected, slopes = number(steps.head[4][0]), number(steps.rows[0][1]), [], []
        for _ in steps.rows:
            slopes.append(slope := chance[dial] - hits / beads)
            expected += [dial, chance[dial], slope, size * slope]
            expected.append(dial := rounded(dial - size * slope, "0.1"))
        assert numbers(question.answers) == expected[1:]
        if level == "stretch":
            assert min(slopes) < 0 < max(slopes)
        else:
            assert abs(slopes[-1]) < abs(slopes[0])
            assert level == "core" or min(slopes) > 0

        walks = [numbers(row[1:-1]) for row in sheet["sizes"].of(Table)[0].rows]
        steady = [walk for walk in walks if all(b <= a for a, b in pairwise(walk))]
        verdicts = [
            "too large"
            if walk not in steady
            else "about right"
            if walk[-1] == min(each[-1] for each in steady)
            else "too small"
            for walk in walks
        ]
        assert sheet["sizes"].answers == verdicts
