"""The bot master, with guards of its strength, and the commands that rest on it."""

import json
import struct

import pytest

from tttlang import Board, Game
from tttlang.engine import analyse, choose_move
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.gomoku import native, native_bridge
from tttlang.engine.interface import GameClock, Limit

OPENINGS = ["f11e3e6", "f6e7g3", "e13h11i10"]
# Each is won by quiet moves and threes, so the search of fours cannot find the win alone.
TACTICS = [
    "n9j8n10j10l11k9n11n12m11j11j9l8m7k8m8m10",
    "g7f9f13g6e12f7e8g8e6h7e10e9h8",
    "f8e8c4f6e6d5e7d7d6c5e5e4c6f4f3g9h5i6g6f9h7",
    "j3f3k8f6m6f5f4g4l7n5k6",
    "n14i13l11i11k11i12i10j10m11n11k9j8",
    "e2d6i5f7h5e6g4f3g5f5g6g3f4e3d3c6b6",
    "g8g10k9f9h11h9f11e9g9e11f8e8e7d6e10d9d8c9b9",
    "c12e7g11d7e12f7g7f8f12d12e13h10g9g10f9e9",
]


def points_against_strong(gomoku):
    points = 0
    for opening in OPENINGS:
        for seat in (0, 1):
            game = gomoku(opening)
            ours = game.players[seat]
            while not game.outcome and game.move_count < 100:
                spec = "master:nodes=2000" if game.to_move == ours else "strong:nodes=10000"
                game = game.play(choose_move(game, spec, seed=1))
            points += 0.5 if game.winner is None else game.winner == ours
    return points


def tactics_solved(gomoku):
    best = (analyse(gomoku(moves), 1, nodes=15_000).candidates[0] for moves in TACTICS)
    return sum(each.chance == 1 for each in best)


@pytest.mark.slow
def test_master_beats_strong_with_a_fifth_of_its_nodes(gomoku):
    assert points_against_strong(gomoku) >= 5


def test_master_finds_deep_wins_quickly(gomoku):
    assert tactics_solved(gomoku) >= len(TACTICS) - 1


@pytest.mark.slow
def test_both_guards_fail_if_the_evaluation_is_negated(gomoku, monkeypatch):
    weights = native_bridge.weights()
    numbers = list(struct.unpack(f"<{len(weights) // 4}f", weights))
    # The score's layer has 32 weights and a bias. Only the policy's layer comes after it.
    layer = slice(-33 * 32 - 33, -33 * 32)
    numbers[layer] = [-number for number in numbers[layer]]
    negated = native.Knowledge(0, struct.pack(f"<{len(numbers)}f", *numbers))
    game = gomoku("h8a1i9")
    score = native_bridge.set_position(native_bridge.new_searcher(game.rules), game).score()
    monkeypatch.setattr(native_bridge, "_knowledge", lambda rule: negated)
    assert (
        native_bridge.set_position(native_bridge.new_searcher(game.rules), game).score()
        == -score
        > 0
    )
    assert points_against_strong(gomoku) < 5
    assert tactics_solved(gomoku) < len(TACTICS) - 1


def test_a_seeded_move_does_not_depend_on_the_moves_that_the_engine_made_before(gomoku):
    game, engine = gomoku("f6e7g3"), BuiltInEngine()
    for _ in range(8):
        point = engine.move(game, "master:nodes=3000,threads=2", 5)
        assert point == choose_move(game, "master:nodes=3000", seed=5)
        game = game.play(point)


def test_seeds_choose_between_moves_that_are_alike(gomoku):
    assert choose_move(gomoku(), "master").name == "h8"
    assert len({choose_move(gomoku("h8"), "master:nodes=500", seed=n) for n in range(12)}) > 1


def test_against_the_clock_each_player_keeps_a_table_of_their_own(gomoku):
    game, engine, nodes = gomoku("f6e7g3"), BuiltInEngine(), []
    for position in (game, game.play("h5"), game):
        heard = []
        engine.move(position, "master:depth=7", 1, Limit(clock=GameClock(9000)), heard.append)
        nodes.append(heard[-1].nodes)
    assert nodes[2] < nodes[0]


@pytest.mark.parametrize("game", [Game().play("a1"), Game(Board(27, 9), win_length=5).play("e5")])
def test_elsewhere_it_plays_as_strong(game):
    for seed in range(3):
        expected = choose_move(game, "strong:nodes=3000", seed=seed)
        assert choose_move(game, "master:nodes=3000,threads=2", seed=seed) == expected


def test_analyse_prints_the_same_findings_as_text_and_as_json(ttt):
    arguments = "--moves", "h8 i9 j7", "--nodes", 5000, "--top", 4
    data = json.loads(ttt("analyze", *arguments, "--json").stdout)
    text = ttt("analyse", *arguments).stdout
    assert (data["to_move"], len(data["candidates"])) == (2, 4)
    for rank, each in enumerate(data["candidates"], 1):
        row = next(line for line in text.splitlines() if line.startswith(f" {rank}. "))
        x, y = each["point"]
        name, chance = f"{chr(96 + x)}{y}", f"{each['chance']:.0%}"
        assert row.split()[1:5] == [name, f"{each['score']:+}", chance, name]


@pytest.mark.slow
def test_analyse_goes_on_past_a_finished_game_and_can_take_moves_back(ttt, tmp_path):
    (tmp_path / "two.pos").write_text("h8a1i8a3j8a5k8a7l8\nh8i9\n")
    done = ttt("analyse", "two.pos", "--nodes", 500, "--json")
    assert (done.returncode, json.loads(done.stdout)["game"]) == (1, 2)
    assert "two.pos, game 1: the game is over; --back" in done.stderr
    done = ttt("analyse", "two.pos", "--game", 1, "--back", 3, "--nodes", 500, "--json")
    best = json.loads(done.stdout)["candidates"][0]
    assert (best["plies"], len(best["line"])) == (3, 3)


@pytest.mark.slow
def test_a_book_of_openings_is_ready_for_a_match(ttt, tmp_path):
    rules = "--size", 13, "--rule", "caro"
    made = ttt("openings", *rules, "--count", 2, "--nodes", 1000, "--seed", 1, "--out", "book.pos")
    assert (made.returncode, made.stdout) == (0, "")
    match = ttt(
        "match", "master:nodes=500", "rules", *rules, "--openings", "book.pos", "--out", "games.ttt"
    )
    assert match.returncode == 0
    ttt("convert", "games.ttt", "games.pos")
    book, games = ((tmp_path / name).read_text().split() for name in ("book.pos", "games.pos"))
    assert len(set(book)) == 2
    assert games and all(game.startswith(tuple(book)) for game in games)


@pytest.mark.slow
def test_a_book_that_cannot_be_made_leaves_the_file_alone(ttt, tmp_path):
    (tmp_path / "book.pos").write_text("h8\n")
    assert ttt("openings", "--win-length", 4, "--out", "book.pos").returncode == 2
    assert ttt("openings", "--stones", "6-3", "--out", "book.pos").returncode == 2
    assert (tmp_path / "book.pos").read_text() == "h8\n"
    few = ttt("openings", "--size", 5, "--stones", 1, "--nodes", 100)
    assert (few.returncode, "level opening" in few.stderr) == (3, True)
