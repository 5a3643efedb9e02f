"""Monte Carlo tree search proves only what is true, and keeps its seeded moves."""

from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from variant_reference import perfect_play, variant_endgames

from tttlang import Game, Rules
from tttlang.engine import choose_move, count_games, enumerate_games
from tttlang.engine.clock import Clock, run
from tttlang.engine.general.boards.from_game import board_of, point_of
from tttlang.engine.general.mcts import DRAWN, UNKNOWN, Mcts
from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.base import Rule


def proofs(game, playouts):
    """The result of each move at the root, by its cell's name."""
    tree = Mcts(board_of(game), 1, 20_000)
    run(tree, Clock(), playouts)
    return {point_of(game, cell).name: result for cell, _, _, result in tree.children()}


@settings(max_examples=20)
@given(variant_endgames(most_free=5))
def test_its_proofs_hold_under_any_mix_of_rules(pair):
    game, naive = pair
    winners = {point: winner for point, (winner, _) in perfect_play(naive).items()}
    truth = {at.name: DRAWN if winners[at] is None else winners[at] for at in game.legal_points()}
    found = proofs(game, 800)
    assert all(result in (truth[name], UNKNOWN) for name, result in found.items())

    def merit(result):
        return result == naive.mover, result == DRAWN

    assert max(merit(truth[name]) for name in found) == max(map(merit, truth.values()))
    assert len(found) == 1 or set(found.values()) != {UNKNOWN}


@pytest.mark.parametrize(
    ("variant", "moves", "parry"),
    [
        # The line is broken by a capture, by the limit, and by a stone past its end.
        ("GAME 5x4\nWIN_LENGTH 4\nWIN_CAPTURES 3", "b2 b1 b3 e4 c2 e1 d2", "b4"),
        ("MOVE_LIMIT 4", "a1 c3 b1", "b2"),
        ("GAME 8x2\nRULE CARO", "b1 a1 c1 a2 d1 c2 e1", "g1"),
        # The mover has a second choice, or sends the rival to another small board.
        ("GAME 4x4\nWIN_LENGTH 3\nTURN_LENGTH 2", "a1 b1", "d4"),
        ("GAME 4x4\nWIN_LENGTH 2\nRULE ULTIMATE", "d2 d3 d1 c4 b4", "a1"),
    ],
)
def test_a_threat_need_not_be_met_on_its_own_cell(variant, moves, parry):
    game = Game(variant=variant)
    for move in moves.split():
        game = game.play(move)
    assert parry in proofs(game, 1)


# These were recorded with the last release.
RECORDED = {
    "GAME 4x4\nWIN_LENGTH 4": "a1 c2 a3 b1 d2 c3 c4 a4 b3 d4 a2 d3 d1 c1 b4 b2",
    "GAME 5x5\nWIN_LENGTH 4\nPLAYERS 3": "c4 d5 b5 b2 d2 b3 c3 d4 e5 d3 c2 e4 a1 e1 e2 a3 e3 a2",
    "GAME 7x7\nRULE RENJU": "g6 f6 e2 g1 a2 b4 f2 a4 g2 f7 a3 d2 d7 d3 d6 d1 f5 c3 c2 g4 d5",
    "GAME 8x6\nRULE CARO": "b3 c1 e3 f2 f4 h5 e2 b1 c4 g3 f6 e5 a3 d1 a4 d3 g4 e4 e1 f3 b2",
}


@pytest.mark.parametrize("variant", RECORDED)
def test_seeded_moves_stay_as_they_were_released(variant):
    game = Game(variant=variant)
    for _ in RECORDED[variant].split():
        game = game.play(choose_move(game, "mcts:playouts=100", seed=1))
    assert " ".join(point.name for _, point in game.choices) == RECORDED[variant]


@dataclass(frozen=True)
class Failing(Rule):
    name, meaning = "FAILING", "it has a fault"

    def apply(self, state, point):
        if state.previous.previous and point == (3, 3):
            raise KeyboardInterrupt


def test_an_error_in_an_unknown_rule_comes_out_of_a_search(monkeypatch):
    monkeypatch.setitem(ALL_RULES, Failing.name, Failing)
    game = Game.under(Rules(added=(Failing(),)))
    for search in (lambda game: proofs(game, 100), count_games, lambda it: [*enumerate_games(it)]):
        with pytest.raises(KeyboardInterrupt):
            search(game)
