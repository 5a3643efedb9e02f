import csv
import json
import pickle
import signal

import pytest
from hypothesis import given, settings
from pseudo_terminal import Terminal
from reference import best_for, crowded, endgames, minimax, new_game

from tttlang.engine import COMPILED, NoAnswer, solve

slow_uncompiled = pytest.mark.skipif(not COMPILED, reason="takes half a minute uncompiled")


@settings(max_examples=150)
@given(endgames() | crowded(most_free=6))
def test_the_solver_equals_a_naive_minimax(game):
    truth = minimax(game)
    best = best_for(game.to_move, truth.values())
    plain, full = solve(game), solve(game, all_cells=True)
    assert {cell.point: (cell.winner, cell.plies) for cell in full.cells} == truth
    assert plain.winner == full.winner == best[0] == truth[plain.best][0]
    assert truth[full.best] == best and plain.plies is full.plies is None
    for fastest in (solve(game, fastest=True), solve(game, all_cells=True, fastest=True)):
        assert truth[fastest.best] == best and fastest.plies == (best[0] and best[1])


def test_a_solution_with_its_length_still_unpacks_as_four_values():
    solution = solve(new_game(moves="b2 b1"), fastest=True)
    winner, _, _, cells = pickle.loads(pickle.dumps(solution))
    assert (winner.sign, cells, pickle.loads(pickle.dumps(solution)).plies) == ("X", (), 5)


def test_the_command_gives_the_length_only_when_it_is_asked_for(ttt):
    script = "GAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b1\nGAME 3x3\nRESIGN 1\nGAME 3x3"
    lines = ttt("solve", "-", "--json", "--fastest", input=script).stdout.splitlines()
    assert [json.loads(line)["plies"] for line in lines] == [5, 0, None]
    assert "plies" not in ttt("solve", "--json").stdout


def test_every_solved_position_of_the_corpus(corpus):
    with open(corpus / "data/positions.tsv") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert len(rows) == 200
    for row in rows:
        game = new_game(int(row["width"]), int(row["height"]), int(row["k"]), row["exact"] == "1")
        for move in row["moves"].split():
            game = game.play(tuple(map(int, move.split(","))))
        plain, full = solve(game), solve(game, all_cells=True)
        keeping = {cell.point: cell.plies for cell in full.cells if cell.winner == full.winner}
        assert plain.winner == full.winner == [None, *game.players][int(row["winner"])], row
        assert {f"{x},{y}" for x, y in keeping} == set(row["best"].split()), row
        assert plain.best in keeping, row
        assert not row["plies"] or keeping[full.best] == int(row["plies"]), row


@pytest.mark.parametrize(
    ("rules", "first_wins"),
    [
        *[(rules, False) for rules in [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 6, 5), (15, 15, 9)]],
        *[(rules, True) for rules in [(4, 3, 3), (6, 5, 4), (6, 6, 4), (100, 100, 3)]],
        *[pytest.param(rules, False, marks=slow_uncompiled) for rules in [(7, 4, 4), (7, 7, 5)]],
    ],
    ids=str,
)
def test_published_values(rules, first_wins):
    game = new_game(*rules)
    assert solve(game).winner == (game.first_player if first_wins else None)


@slow_uncompiled
def test_a_short_line_on_a_large_board_is_a_win():
    assert solve(new_game(20, 20, 4)).winner.sign == "X"


def test_a_win_by_threats_on_a_gomoku_board():
    game = new_game(15, 15, 5, moves="h8 a1 i8 a15 j9 o1 j10 o15")
    solution = solve(game)
    assert solution.winner == game.to_move == solve(game.play(solution.best)).winner


@slow_uncompiled
def test_threads_and_a_tiny_table_change_no_value():
    game = new_game(5, 5, 4, moves="c3")
    alone = solve(game, all_cells=True, threads=1)
    assert solve(game, all_cells=True, threads=3, memory=1).cells == alone.cells


def test_out_of_budget_it_claims_nothing(ttt):
    with pytest.raises(NoAnswer):
        solve(new_game(12, 12, 6), seconds=0.05)
    done = ttt("solve", "--size", "12x12", "--win-length", 6, "--solve-time", 0.1, "--json")
    assert (done.returncode, done.stdout) == (3, "")


@pytest.mark.slow
@pytest.mark.parametrize("more", [[], ["--all", "--threads", "2"]])
def test_live_progress_and_ctrl_c(tmp_path, more):
    arguments = ["solve", "--size", "12", "--win-length", "6", "--solve-time", "1000", *more]
    with Terminal(*arguments, cwd=tmp_path) as terminal:
        terminal.wait_for("positions")
        terminal.process.kill(signal.SIGINT)
        assert terminal.finish() == 130


def test_the_command_labels_a_file(ttt):
    script = "GAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b1\nGAME 3x3\nRESIGN 1\nGAME 3x3"
    won, over, empty = map(
        json.loads, ttt("solve", "-", "--json", "--all", input=script).stdout.splitlines()
    )
    assert won["winner"] == 1 and {"x": 2, "y": 3, "winner": None, "plies": 7} in won["cells"]
    assert (over["winner"], over["best"], over["cells"]) == (2, None, [])
    assert empty["winner"] is None and len(empty["cells"]) == 9


@pytest.mark.slow
def test_moves_and_state_give_the_same_position(ttt):
    drawn = ttt("solve", "--moves", "b2 (2, 1)", "--all").stdout
    assert " 1  W5 [O ] W5\n 2  W5  X   W5\n 3  W5  D   W5" in drawn
    assert ttt("solve", "--state", "131121111", "--all").stdout == drawn


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--moves", "b2 b2"], 1, "already taken"),
        pytest.param(["--moves", "up"], 2, "not a cell", marks=pytest.mark.slow),
        pytest.param(["--size", "2x2"], 2, "no line of 3", marks=pytest.mark.slow),
        pytest.param(["--state", "221111111"], 1, "take turns", marks=pytest.mark.slow),
        pytest.param(["--state", "222333111"], 1, "moved after", marks=pytest.mark.slow),
        pytest.param(["--state", "22"], 2, "size", marks=pytest.mark.slow),
        pytest.param(["--state", "111101111"], 2, "1 is free", marks=pytest.mark.slow),
    ],
)
def test_bad_positions(ttt, arguments, status, cause):
    done = ttt("solve", *arguments)
    assert done.returncode == status and cause in done.stderr


@pytest.mark.slow
def test_the_winning_line_is_shown_and_the_proof_is_saved(ttt, tmp_path):
    done = ttt("solve", "--size", "4x3", "--moves", "b2", "--proof", "proof.ttt")
    line = done.stdout.split("A winning line: ")[1].split(".")[0]
    assert new_game(4, 3, moves=f"b2 {line}").winner.sign == "X"
    saved = json.loads(ttt("run", "proof.ttt", "--json").stdout)
    first, second, *_ = saved["choices"]
    assert saved["winner"] == 1 and "perfect play" in first["note"] and second["variations"]
    data = json.loads(ttt("solve", "--moves", "b2 b1", "--json", "--line").stdout)
    assert len(data["line"]) == 5 and data["line"][0] == data["best"]


@pytest.mark.slow
def test_no_answer_leaves_the_proofs_file_as_it_was(ttt, tmp_path):
    (tmp_path / "proof.ttt").write_text("GAME 3x3\n")
    hard = ["--size", 12, "--win-length", 6, "--solve-time", 0.05]
    assert ttt("solve", *hard, "--proof", "proof.ttt", "--force").returncode == 3
    assert ttt("solve", "proof.ttt", "--proof", "proof.ttt", "--force").returncode == 2
    assert (tmp_path / "proof.ttt").read_text() == "GAME 3x3\n"


@pytest.mark.slow
def test_all_shows_what_it_proved_when_its_time_runs_out(ttt):
    threat = ["--size", 12, "--win-length", 6, "--moves", "a1 l1 b1 l12 c1 a12 d1 g12 e1"]
    done = ttt("solve", *threat, "--all", "--solve-time", 2)
    assert done.returncode == 3 and "L2" in done.stdout and "not every cell" in done.stderr
