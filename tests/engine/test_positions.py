"""Labelled positions, in `enumerate --positions` and in a review's rows."""

import csv
import json
from collections import Counter
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given, settings
from in_process import ttt_without_a_process  # noqa: F401
from reference import EXAMPLES, best_for, minimax, minimax_by_game, new_game
from variant_reference import best_value, perfect_play, variant_endgames

import tttlang
from tttlang import Game
from tttlang.engine.interface import Limit
from tttlang.engine.positions import has_more_positions_than, reachable_positions
from tttlang.engine.shared_solver import SharedSolver


def table(ttt, *arguments):
    done = ttt(*arguments)
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(done.stdout.splitlines()))


def best_of(game, values):
    best = best_for(game.to_move, values.values())
    return best, [tttlang.Point(*at).name for at, value in values.items() if value == best]


@pytest.mark.slow
def test_every_position_of_tic_tac_toe(ttt):
    rows, known = table(ttt, "enumerate", "--positions"), {}
    assert len({row["position"] for row in rows}) == len(rows) == 5478
    # The published counts of finished positions.
    endings = Counter(row["winner"] for row in rows if not row["mover"])
    assert endings == {"1": 626, "2": 316, "0": 16}
    for row in (row for row in rows[::7] if row["mover"]):
        game = Game.from_position(row["position"])
        assert game.key == reduce(Game.play, row["moves"].split(), Game()).key
        (winner, plies), cells = best_of(game, minimax_by_game(game, known))
        numbers = [game.number_of(game.to_move), game.number_of(winner) if winner else 0, plies]
        assert [int(row[key]) for key in ("mover", "winner", "plies")] == numbers
        assert row["best"].split() == cells


@settings(max_examples=12)
@given(variant_endgames(most_free=4))
def test_labels_under_random_mixes(pair):
    start, first = pair
    solver = SharedSolver(start, Limit(memory=8))
    for game in reachable_positions(start):
        points = [point for _, point in game.choices[start.move_count :]]
        naive = reduce(type(first).play, points, first)
        values = perfect_play(naive)
        seat, plies = best_value(naive.mover, values.values()) if values else (naive.winner, 0)
        found = solver.perfect_play(game)
        assert found.winner == solver.winner(game) == (None if seat is None else game.players[seat])
        assert seat is None or found.plies == plies
        assert set(found.best) == {
            at for at, (won, n) in values.items() if won == seat and (seat is None or n == plies)
        }


def test_the_estimate_is_near_the_true_count():
    assert has_more_positions_than(Game(), 4520 // 2)
    assert not has_more_positions_than(Game(), 4520 * 2)


def test_a_large_game_needs_a_limit(ttt):
    done = ttt("enumerate", "--positions", "--size", "4x4")
    assert (done.returncode, done.stdout) == (2, "") and "--limit" in done.stderr
    assert len(table(ttt, "enumerate", "--positions", "--size", "4x4", "--limit", 3)) == 3
    assert ttt("enumerate", "--positions", "--players", 3).returncode == 2
    hard = ["--variant", "gomoku", "--limit", 1, "--solve-time", 0.001]
    assert ttt("enumerate", "--positions", *hard).returncode == 3


def test_a_reviews_rows_agree_with_minimax_and_with_its_json(ttt):
    players = [tttlang.Player("=cmd()", "@"), tttlang.Player('B, "b"', "X")]
    game = reduce(Game.play, ["b2", "b1", "b3", "a1", "c1", "a2", "a3"], Game(players=players))
    tttlang.save(game, "game.ttt")
    rows = table(ttt, "review", "game.ttt", "--csv", "--nodes", 10**5)
    moves = json.loads(ttt("review", "game.ttt", "--json", "--nodes", 10**5).stdout)["moves"]
    assert (rows[0]["name"], rows[0]["opponent"]) == ("'=cmd()", 'B, "b"')
    assert moves[0]["name"] == "=cmd()"
    before = new_game()
    for row, move, (_, point) in zip(rows, moves, game.choices, strict=True):
        assert Game.from_position(row["position"]).key == before.key
        values = minimax(before) if before.move_count > 1 else minimax_by_game(before)
        (winner, _), cells = best_of(before, values)
        words = {None: "draw", before.to_move: "win"}
        assert row["best"].split() == move["best"] == cells
        for each in (row, move):
            assert each["move"] == point.name
            assert each["value_before"] == words.get(winner, "loss")
            assert each["value_after"] == words.get(values[point][0], "loss")
        before = before.play(point)


@pytest.mark.parametrize("name", ["gomoku.ttt", "three-players.ttt"])
def test_a_review_leaves_out_what_it_has_not_proved(ttt, name):
    moves = json.loads(ttt("review", Path(EXAMPLES, name), "--json", "--nodes", 50).stdout)["moves"]
    assert [moves[0][key] for key in ("best", "value_before", "value_after")] == [None] * 3
    assert moves[-1]["value_after"] == "win"
