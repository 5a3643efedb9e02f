"""The puzzles' claims, checked by the naive reference."""

import json
import re

import pytest
from reference import EXAMPLES, best_for, minimax, minimax_by_game, new_game, stones_of

import tttlang
from tttlang import Game
from tttlang.classroom.puzzles.finder import Finder
from tttlang.engine.interface import Limit

LIMIT = Limit(60, 16)


def shape(game):
    """The same for positions that are turned or mirrored."""
    width, height, images = game.board.width, game.board.height, []
    for across in (False, True):
        for down in (False, True):
            image = [
                (width + 1 - x if across else x, height + 1 - y if down else y, seat)
                for (x, y), seat in stones_of(game).items()
            ]
            images += [sorted(image)] + [sorted((y, x, s) for x, y, s in image)] * (width == height)
    return tuple(min(images))


def right_moves(game, values, win_in):
    best = best_for(game.to_move, values.values())
    if win_in:
        is_such = best == (game.to_move, 2 * win_in - 1)
    else:
        is_such = best[0] is None and len(values) > 1
    return [cell for cell, value in values.items() if is_such and value == best]


@pytest.mark.parametrize(
    ("empty", "win_in"),
    [*((new_game(), n) for n in (1, 2, 3, 4, None)), (new_game(8, 1, 3, exact=True), 2)],
)
@pytest.mark.slow
def test_it_finds_every_puzzle_of_a_small_board_once(empty, win_in):
    known, wanted, seen, waiting = {}, set(), set(), [empty]
    while waiting:
        game = waiting.pop()
        if not game.outcome and game.key not in seen:
            seen.add(game.key)
            waiting += map(game.play, game.free_points())
            if len(right_moves(game, minimax_by_game(game, known), win_in)) == 1:
                wanted.add(shape(game))
    finder = Finder(win_in, LIMIT)
    found = [shape(puzzle.start) for puzzle in finder.invent(empty.rules, 1, 60)]
    assert finder.has_tried_all and len(set(found)) == len(found)
    assert bool(wanted) == (win_in != 4)
    # Under EXACT there are more: positions with an overline that play cannot reach.
    assert wanted <= set(found) if empty.exact else wanted == set(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "win_in"), [("--win-in=2", 2), ("--win-in=3", 3), ("--hold", None)]
)
def test_scripts_and_json_agree_with_the_reference(ttt, goal, win_in):
    words = ["puzzles", "--size=4x3", goal, "--count=12", "--seed=5", "--solve-time=60"]
    script, lines = ttt(*words).stdout, ttt(*words, "--json").stdout.splitlines()
    result = tttlang.run(script)
    assert result.diagnostics == () and script.count("EXPECT PERFECT") == len(lines) == 12
    known = {}
    for record, data in zip(result.records, map(json.loads, lines), strict=True):
        start = record.start
        assert Game.from_position(data["position"]).key == start.key
        assert start.players[data["to_move"] - 1] == start.to_move
        few_are_free = len(start.free_points()) < 8
        values = minimax(start) if few_are_free else minimax_by_game(start, known)
        assert right_moves(start, values, win_in) == [record.game.choices[0].point]
        scores = {None: 0, start.to_move: 1}
        assert {(c["x"], c["y"]): (c["value"], c["plies"]) for c in data["cells"]} == {
            cell: (scores.get(winner, -1), plies) for cell, (winner, plies) in values.items()
        }
        assert record.game.move_count == best_for(start.to_move, values.values())[1]


def test_it_says_when_no_more_exist(ttt):
    done = ttt("puzzles", "--count", 1000, "--solve-time", 60)
    assert "GAME" in done.stdout
    assert done.stderr == f"ttt: found {done.stdout.count('GAME')} puzzles; no more exist\n"


@pytest.mark.slow
def test_a_larger_board_claims_only_that_it_gave_up(ttt):
    done = ttt("puzzles", "--size=5x5", "--win-length=1", "--patience=0.1")
    assert done.returncode == 3 and "exist" not in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    ("rows", "win_in", "difficulty"),
    [("XX./OO./...", 1, 1), ("XO./.X./..O", 1, None), ("X../.../...", None, 4)],
)
def test_difficulty(rows, win_in, difficulty):
    found = Finder(win_in, LIMIT).mine(Game.from_position(rows))
    assert [puzzle.difficulty for puzzle in found] == [difficulty] * bool(difficulty)


@pytest.mark.slow
def test_mining_gomoku(ttt, tmp_path):
    # Black's h8 makes two fours. White's stones are out of the way.
    (tmp_path / "a.pos").write_text("e8d8f8a1g8a3h5h4h6a15h7o1h8i8h9\n")
    done = ttt("puzzles", "a.pos", "--size=15x15", "--json", "--count=1")
    data = json.loads(done.stdout)
    assert (data["solution"][0], data["found_in"]) == ([8, 8], "a.pos, game 1, before move 13")
    values = {(cell["x"], cell["y"]): (cell["value"], cell["plies"]) for cell in data["cells"]}
    assert values[8, 8] == (1, 3) and len(values) == 225 - 12
    assert list(values.values()).count((1, 3)) == 1


def test_a_win_that_was_missed_early_in_a_game_is_mined():
    game = Game.under(tttlang.Rules(tttlang.Board(15, 15), 5))
    # Black overlooks h8, White takes it, and nobody can prove who wins the rest.
    for cell in re.findall(r"[a-z]\d+", "e8d8f8a1g8a3h5h4h6a15h7o1o15h8m13c13m2c2"):
        game = game.play(cell)
    finder = Finder(2, LIMIT)
    assert [puzzle.source for puzzle in finder.mine(game, "it")] == ["it, before move 13"]
    assert finder.undecided == 0


def test_a_mined_renju_puzzle_keeps_black_and_checks_itself(ttt):
    trap = EXAMPLES / "renju-trap.ttt"
    done = ttt("puzzles", trap, trap, "--solve-time=60")
    assert done.stdout.count("RULE RENJU") == 1 and "EXPECT SOLVED WINNER 2 IN 2" in done.stdout
    assert tttlang.run(done.stdout).diagnostics == ()


def test_a_win_that_is_overlooked_move_after_move_makes_one_puzzle():
    game = new_game(9, 9, 5, moves="b5 a5 c5 e1 d5 i9 e2 i7 e3 g9 e4 a9 a1 c9 i1 i4 g1 a7")
    (puzzle,) = Finder(2, LIMIT).mine(game)
    assert puzzle.solution.choices[0].point.name == "e5"
