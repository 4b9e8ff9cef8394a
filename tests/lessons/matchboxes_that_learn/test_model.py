"""MENACE and the pencil machine, against brute force and counts made by hand."""

import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, product
from random import Random

import pytest

from dicebook.lessons.matchboxes_that_learn import grids, matchboxes, menace, nim, noughts, pencil
from dicebook.model import beads
from dicebook.model.dice import DICE
from support.books import ROOT
from support.noughts import images, winner


def test_the_rule_is_the_one_in_the_sources():
    facts = tomllib.loads((ROOT / "content/facts.toml").read_text("utf-8"))["facts"]
    quoted = [facts[f"menace_{name}_beads"]["value"] for name in ("win", "draw", "loss", "start")]
    assert quoted == [beads.WIN, beads.DRAW, beads.LOSS, list(menace.START_BEADS)]


def test_the_boxes_are_those_found_by_trying_every_board():
    found = {marks: set() for marks in range(8)}
    for board in map("".join, product("XO_", repeat=9)):
        marks = 9 - board.count("_")
        if marks < 8 and board.count("X") - board.count("O") in (0, 1) and not winner(board):
            found[marks].add(min(images(board)))
    assert all(set(noughts.positions(marks)) == found[marks] for marks in found)
    census = matchboxes.census()
    assert (census.by_turn, census.boxes, census.second) == ((1, 12, 108, 183), 304, 289)
    assert census.boards == sum(len(images(board)) for n in (0, 2, 4, 6) for board in found[n])


def put(board, square, mark):
    return board[:square] + mark + board[square + 1 :]


def test_a_box_has_each_different_move_once():
    for board, box in menace.new_boxes().items():
        kinds = {min(images(put(board, n, "X"))) for n in range(9) if board[n] == "_"}
        assert sorted(min(images(put(board, n, "X"))) for n in box) == sorted(kinds)


def test_the_labels_show_every_box_and_its_moves():
    rows = [drawing.data["row"] for turn in (1, 2, 3, 4) for drawing in grids.labels(turn)]
    boards = [board for turn in grids.numbered_boxes() for _, board in turn]
    assert sorted(boards) == sorted(menace.new_boxes())
    digits = [text for row in rows for _, _, text in row.digits]
    assert digits == ["".join(str(n + 1) for n in menace.new_boxes()[board]) for board in boards]


def test_the_perfect_player_cannot_be_beaten():
    @cache
    def can_win(board):
        for square in (n for n in range(9) if board[n] == "_"):
            after = put(board, square, "X")
            if winner(after):
                return True
            replies = noughts.best_moves(after) if "_" in after else ()
            assert all(after[n] == "_" for n in replies)
            if any(not winner(then := put(after, n, "O")) and can_win(then) for n in replies):
                return True
        return False

    assert not can_win("_" * 9)


def test_games_are_legal_and_scored_rightly():
    machine, random = menace.new_machine(), Random(1)
    for _ in range(200):
        match = menace.play(machine, noughts.free, random)
        assert [9 - board.count("_") for board in match.boards] == [
            *range(1, len(match.boards) + 1)
        ]
        assert match.result == {"X": 1, "O": -1, None: 0}[winner(match.boards[-1])]
        for (box, bead), board in zip(match.drawn, match.boards[::2], strict=False):
            assert board in images(put(box, bead, "X"))


def test_an_empty_first_box_is_the_end():
    machine = menace.new_machine()
    machine.beads[noughts.EMPTY] = {4: 0}
    assert menace.train(machine, noughts.free, Random(0), 3) == [-1] * 3
    assert machine.total(noughts.EMPTY) == 0


def test_menace_learns_unless_it_dies():
    careless, plain = matchboxes.trial("random"), matchboxes.trial("perfect")
    kept = matchboxes.trial("perfect", 1)
    assert careless.won[-1] > careless.won[0] + 0.08
    assert not any(plain.won) and 30 < plain.dead < 80 and plain.living_drew > 0.95
    assert kept.dead == 0 and kept.drew[-1] > 0.9


def test_a_new_pencil_machine_wins_as_often_as_a_hand_count_says():
    # Against an expert: take 1 from 7; then the right take from 4, or from both 5 and 2.
    exact = Fraction(1, 2) * (Fraction(1, 2) * Fraction(1, 2) + Fraction(1, 2) * Fraction(1, 4))
    assert abs(pencil.pace(True).first - exact) < 0.03


@pytest.mark.parametrize("expert", [False, True])
def test_the_pencil_machine_learns_within_a_lesson(expert):
    pace = pencil.pace(expert)
    assert pace.usual <= 12 and pace.most <= 24
    record = "".join("LW"[won] for won in islice(nim.games(Random(5), expert), 99))
    assert nim.games_to_streak(Random(5), expert, 4) == record.index("WWWW") + 4


@pytest.mark.parametrize("die", DICE.values(), ids=DICE)
def test_every_die_picks_a_place_fairly(die):
    places = pencil.places(die)
    readings = product(die.faces, repeat=places.throws)
    hits = Counter(filter(None, (places.look_up(reading).token for reading in readings)))
    assert len(hits) == 6 and len(set(hits.values())) == 1
