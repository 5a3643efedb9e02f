"""The board for any rules is held equal to `Game`."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import crowded
from variant_reference import random_start

from tttlang import Game
from tttlang.engine.general.boards.asking_board import AskingBoard
from tttlang.engine.general.boards.board import BLOCKED, DRAW, FREE, GOING_ON
from tttlang.engine.general.boards.from_game import board_of, cell_of, point_of, seat_of
from tttlang.engine.search import SplitMix
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.turns import TurnLength


def outcome(game):
    if not game.outcome:
        return GOING_ON
    return seat_of(game, game.winner) if game.winner else DRAW


def would_win(game, point, player):
    state = replace(game.state, seat=game.number_of(player) - 1)
    ending = game.rules.rulebook.after(state, point).ending
    return ending is not None and ending.result == "win"


def check_position(board, game):
    stones = [FREE] * board.cells
    for point in game.rules.geometry.blocked:
        stones[cell_of(game, point)] = BLOCKED
    for point, player in game.stones().items():
        stones[cell_of(game, point)] = seat_of(game, player)
    assert (list(board.stones)[:-1], board.free) == (stones, stones.count(FREE))
    assert (board.outcome, board.move_count) == (outcome(game), game.move_count)
    assert board.move_count <= board.max_moves
    assert board.lifted() == {
        cell_of(game, point): seat_of(game, game.undo().player_at(point)) for point in game.lifted
    }
    legal = [cell_of(game, point) for point in game.legal_points()]
    assert sorted(board.legal()) == legal == list(filter(board.allows, range(board.cells)))
    memory = game.state.memory
    for player, pairs in zip(game.players, memory.get(Captures, ()), strict=False):
        assert board.pairs[seat_of(game, player)] == pairs
    if not game.outcome:
        assert board.mover == seat_of(game, game.to_move)
        assert board.turn_left == memory.get(TurnLength, 1)


def check_questions(board, game, rng):
    points = game.legal_points()
    assert board.outcomes() == {cell_of(game, at): outcome(game.play(at)) for at in points}
    player = rng.choice(game.players)
    wins = [cell_of(game, at) for at in points if would_win(game, at, player)]
    assert sorted(board.winning_cells(seat_of(game, player))) == wins
    assert board.random_outcome(SplitMix(rng.getrandbits(64))) in (DRAW, *range(board.players))


def wander(board, game, rng, steps):
    """Play on and take back at random. Keys must be equal just where those of `Game` are."""
    keys = set()
    for _ in range(steps):
        if rng.random() < 0.3:
            check_questions(board, game, rng)
        check_position(board, game)
        if not game.outcome:
            keys.add((game.key, board.position_key()))
        if game.move_count and (game.outcome or rng.random() < 0.05):
            for _ in range(rng.randint(1, min(game.move_count, 6))):
                game = game.undo()
                board.pop()
        elif not game.outcome:
            point = rng.choice(game.legal_points())
            game = game.play(point)
            assert board.push(cell_of(game, point)) == outcome(game)
    assert len(keys) == len(dict(keys)) == len({key for _, key in keys})
    if not game.outcome:
        assert board_of(game).position_key() == board.position_key() or type(board) is AskingBoard


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 600), marks=pytest.mark.slow)]
)
def test_it_equals_game_under_any_mix_of_rules(seeds):
    for seed in seeds:
        game = random_start(rng := random.Random(seed))
        wander(board_of(game), game, rng, 40)


def test_so_does_the_board_that_asks_the_rulebook():
    for seed in range(40):
        game = random_start(rng := random.Random(seed))
        wander(AskingBoard(game), game, rng, 25)


@settings(max_examples=40)
@given(crowded(most_free=20, sides=(7, 8)), st.randoms(use_true_random=True))
def test_it_does_under_renju_and_caro(game, rng):
    wander(board_of(game), game, rng, 20)


@pytest.mark.parametrize(
    "variant",
    [
        "GAME 21x2\nWIN_LENGTH 3 EXACT\nRULE WRAP\nRULE SHARED",
        "GAME 35x1\nWIN_LENGTH 8\nRULE WRAP\nRULE SHARED",
        "GAME 20x1\nWIN_LENGTH 10\nLOSE_LENGTH 9\nRULE SHARED",
        "GAME 10x2\nWIN_LENGTH 10\nRULE WRAP\nRULE SHARED\nRULE MISERE",
    ],
)
def test_it_does_where_runs_outgrow_a_window_and_tracks_outgrow_a_word(variant):
    game, rng = Game(variant=variant), random.Random(variant)
    for _ in range(4):
        wander(board_of(game), game, rng, 50)


def chances(game):
    """How likely each outcome of a random game is."""
    if game.outcome:
        return Counter({outcome(game): 1})
    found, points = Counter(), game.legal_points()
    for point in points:
        for result, chance in chances(game.play(point)).items():
            found[result] += chance / len(points)
    return found


def check_playouts(game, seed):
    board, draws = board_of(game), SplitMix(seed)
    found, exact = Counter(board.random_outcome(draws) for _ in range(500)), chances(game)
    assert found.keys() <= exact.keys()
    assert all(abs(found[each] / 500 - exact[each]) < 0.1 for each in exact), game


def shortly_before_the_end(game, rng, moves):
    while not game.outcome:
        game = game.play(rng.choice(game.legal_points()))
    for _ in range(min(moves, game.move_count)):
        game = game.undo()
    return game


def test_playouts_end_as_often_each_way_as_random_games_do():
    for seed in range(60):
        game = random_start(rng := random.Random(seed), most_cells=16)
        game = shortly_before_the_end(game, rng, 3)
        if len(game.free_points()) <= 5 and MaxStones not in game.state.memory:
            check_playouts(game, seed)


@pytest.mark.parametrize("rule", ["PLAYERS 3", "RULE MISERE", "MOVE_LIMIT 6"])
def test_so_do_those_of_ultimate(rule):
    start = Game(variant=f"GAME 4x4\nWIN_LENGTH 2\nRULE ULTIMATE\n{rule}")
    for seed in range(3):
        check_playouts(shortly_before_the_end(start, random.Random(seed), 2), seed)


@pytest.mark.parametrize(
    "variant",
    [
        "GAME ultimate",
        "GAME 16x16\nWIN_LENGTH 4\nRULE ULTIMATE\nPLAYERS 3",
        "GAME 4x4\nWIN_LENGTH 9\nWIN_SHAPE XXXX/XXXX\nRULE WRAP\nWIN_CAPTURES 30",
        "GAME 4x4x2\nWIN_LENGTH 4\nRULE WRAP\nRULE GRAVITY\nWIN_CAPTURES 9\nMAX_STONES 7",
        "GAME 6x5\nWIN_LENGTH 6\nWIN_CAPTURES 20\nPLAYERS 3\nTURN_LENGTH 2",
    ],
)
def test_it_does_in_long_games(variant):
    game = Game(variant=variant)
    wander(board_of(game), game, random.Random(variant), 150)


@pytest.mark.parametrize(
    "variant",
    ["GAME 100x100\nWIN_LENGTH 150\nRULE WRAP\nWIN_SHAPE XX/XX", "GAME 100x100\nWIN_LENGTH 10"],
)
def test_the_largest_board_is_played(variant):
    game = Game(variant=variant + "\nRULE ULTIMATE" * ("WRAP" not in variant))
    board, rng = board_of(game), random.Random(1)
    for _ in range(20):
        game = game.play(point_of(game, cell := rng.choice(board.legal())))
        board.push(cell)
    check_position(board, game)
