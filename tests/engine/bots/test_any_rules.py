"""The bots under every mix of rules, held to the naive reference."""

from dataclasses import dataclass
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
from tttlang.game import Board, Rules
from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.base import Ending, Rule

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


@settings(max_examples=15)
@given(variant_games(unfinished=True, most_cells=20), seeds)
def test_every_bot_makes_a_legal_move_and_the_same_one_again(pair, seed):
    game, naive = pair
    for spec in ("random", "weak", "master:nodes=100", *THINKING):
        assert choose_move(game, spec, seed=seed) in naive.legal()
    assert len({choose_move(game, "mcts:playouts=10", seed=seed) for _ in range(2)}) == 1


@settings(max_examples=40)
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


@settings(max_examples=20)
@given(variant_endgames(most_free=6), seeds)
def test_strong_and_minimax_play_small_endgames_perfectly(pair, seed):
    game, naive = pair
    values = perfect_play(naive)
    winner, plies = best_value(naive.mover, values.values())
    for spec in ("strong", "minimax"):
        found = values[choose_move(game, spec, seed=seed)]
        assert found == (winner, plies if winner is not None else found[1]), spec


@dataclass(frozen=True)
class Hops(Rule):
    """No bot knows this: no stone in the column of the last, and the top left corner wins."""

    name = "HOPS"

    def begin(self, state):
        return None

    def allows(self, state, point):
        return point.x != state.memory[Hops]

    def apply(self, state, point):
        state.memory[Hops] = point.x

    def wins(self, state, point):
        return Ending("line", "win") if point == (1, 1) else None


@pytest.mark.parametrize("spec", [*THINKING, "minimax"])
def test_a_rule_that_no_bot_knows_is_played_by_it(monkeypatch, spec):
    monkeypatch.setitem(ALL_RULES, Hops.name, Hops)
    start = Game.under(Rules(Board(3, 2), added=(Hops(),)))
    assert choose_move(start, spec, seed=1).name == "a1"
    # After a2, every cell that is allowed hands the corner over.
    assert choose_move(start.play("a2"), spec, seed=1).x != 1
    assert choose_move(start.play("a2").play("b1"), spec, seed=1).name == "a1"


def played(variant, moves):
    game = Game(variant=variant)
    for move in moves.split():
        game = game.play(move)
    return game


@pytest.mark.slow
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
    game = played(["GAME 7x7", "WIN_LENGTH 5", "WIN_CAPTURES 1"], "b4 c4 a1 d4 g7")
    assert choose_move(game, spec, seed=1).name == "e4"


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


@pytest.mark.parametrize("spec", ["mcts:playouts=1000000000", "strong:time=9999"])
def test_a_search_without_end_is_stopped_by_the_clock_or_by_cancelling(spec):
    game, stop = played("connect-four", "d"), Event()
    assert BuiltInEngine().move(game, spec, 1, Limit(0.02, memory=1)) in game.legal_points()
    stop.set()
    with pytest.raises(Cancelled):
        BuiltInEngine().move(game, spec, 1, Limit(stop=stop))
