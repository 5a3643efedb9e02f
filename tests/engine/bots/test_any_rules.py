"""The bots under every mix of rules, held to the naive reference."""

from functools import cache
from threading import Event

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from variant_reference import best_value, perfect_play, variant_endgames, variant_games

from tttlang import Game
from tttlang.engine.built_in import BuiltInEngine, choose_move
from tttlang.engine.interface import Cancelled, Limit
from tttlang.engine.specs import BadBot

THINKING = ("rules", "medium:depth=1", "mcts:playouts=10", "strong:nodes=200")
seeds = st.integers(0, 1000)


@cache
def wins_this_turn(naive):
    seat = naive.mover
    return any(keeps_a_win(naive.play(point), seat) for point in naive.legal())


def keeps_a_win(after, seat):
    return after.winner == seat if after.ending else after.mover == seat and wins_this_turn(after)


@cache
def is_safe(after, seat):
    """Whether the seat can end its turn so that the next player cannot win in theirs."""
    if after.ending:
        return after.winner in (None, seat)
    if after.mover != seat:
        return not wins_this_turn(after)
    return any(is_safe(after.play(point), seat) for point in after.legal())


@settings(max_examples=60)
@given(variant_games(unfinished=True), seeds)
def test_every_bot_makes_a_legal_move_and_the_same_one_again(pair, seed):
    game, naive = pair
    for spec in ("random", "weak", "master:nodes=100", *THINKING):
        assert choose_move(game, spec, seed=seed) in naive.legal()
    assert len({choose_move(game, "mcts:playouts=10", seed=seed) for _ in range(2)}) == 1


@settings(max_examples=120)
@given(variant_games(unfinished=True, most_cells=12), seeds)
def test_bots_take_a_win_avoid_a_loss_and_block_a_threat(pair, seed):
    game, naive = pair
    assume(game.variant)
    seat, afters = naive.mover, {point: naive.play(point) for point in naive.legal()}
    wins = [point for point, after in afters.items() if keeps_a_win(after, seat)]
    safe = wins or [point for point, after in afters.items() if is_safe(after, seat)]
    alive = [point for point, after in afters.items() if after.winner in (None, seat)]
    for spec in THINKING:
        assert choose_move(game, spec, seed=seed) in (safe or alive or afters), spec


@settings(max_examples=40)
@given(variant_endgames(), seeds)
def test_strong_and_minimax_play_small_endgames_perfectly(pair, seed):
    game, naive = pair
    values = perfect_play(naive)
    winner, plies = best_value(naive.mover, values.values())
    assert values[choose_move(game, "strong", seed=seed)][0] == winner
    found = values[choose_move(game, "minimax", seed=seed)]
    assert found == (winner, plies if winner is not None else found[1])


def played(variant, moves):
    game = Game(variant=variant)
    for move in moves.split():
        game = game.play(move)
    return game


@pytest.mark.parametrize("spec", THINKING)
def test_connect6_is_won_and_defended_with_both_stones_of_a_turn(spec):
    game = played("connect6", "j10 a1 a19 k10 l10 s1 s19 m10 c3")
    for _ in range(2):
        game = game.play(choose_move(game, spec, seed=1))
    free = "".join("X" if game.player_at((x, 10)) != game.players[1] else " " for x in range(8, 16))
    assert "X" * 6 not in free

    game = played("connect6", "j10 a1 a19 k10 l10 s1 s19 m10 c3 a5 a9")
    for _ in range(2):
        game = game.play(choose_move(game, spec, seed=1))
    assert game.winner == game.players[0]


@pytest.mark.parametrize("spec", THINKING)
def test_the_capture_that_would_win_is_prevented(spec):
    game = played(["GAME pente", "WIN_CAPTURES 1"], "j10 k10 a1 l10 a3")
    assert choose_move(game, spec, seed=1).name == "m10"


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        ("connect-four", "at most 12 free cells, not 42"),
        ("vanishing", "at most 6 moves, not 100"),
        (["GAME 4x4", "RULE MISERE", "BLOCKED a1"], "at most 12 free cells, not 15"),
        (["GAME 3x3", "RULE GRAVITY", "PLAYERS 3"], "for two players, not 3"),
    ],
)
def test_minimax_refuses_a_game_that_is_too_large(variant, reason):
    with pytest.raises(BadBot, match=reason):
        choose_move(Game(variant=variant), "minimax")


@pytest.mark.parametrize(
    "variant", [["GAME connect-four", "MOVE_LIMIT 3"], ["GAME 4x2", "BLOCKED a1", "RULE WRAP"]]
)
def test_minimax_plays_a_game_that_its_rules_make_small(variant):
    game = Game(variant=variant)
    assert choose_move(game, "minimax") in game.legal_points()


@pytest.mark.parametrize("spec", ["medium:depth=4", "mcts:playouts=1000000000", "strong:time=9999"])
def test_a_search_without_end_is_stopped_by_the_clock_or_by_cancelling(spec):
    game, stop = played("connect6", "j10"), Event()
    assert BuiltInEngine().move(game, spec, 1, Limit(0.02, memory=1)) in game.legal_points()
    stop.set()
    with pytest.raises(Cancelled):
        BuiltInEngine().move(game, spec, 1, Limit(stop=stop))
