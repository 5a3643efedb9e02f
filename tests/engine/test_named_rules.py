"""Renju and caro, on crowded boards made to hold what the plain rule's cuts get wrong."""

import random
from collections import Counter
from functools import cache

import pytest
from reference import best_for, minimax, minimax_by_game, new_game, tricky

from tttlang import Game
from tttlang.engine import COMPILED, choose_move, review, solve
from tttlang.engine.built_in import BuiltInEngine
from tttlang.engine.general.proofs import prover_driver as proofs
from tttlang.game import Rules

BOARDS = 150 if COMPILED else 25
both_rules = pytest.mark.parametrize("rule", ["renju", "caro"])


@cache
def studies(rule):
    """Each board with its tree of true values, and a game played on it with some mistakes."""
    found = []
    for seed in range(BOARDS):
        rng, known = random.Random(seed), {}
        game, steps = tricky(seed, rule), []
        while not game.outcome:
            truth = minimax_by_game(game, known)
            steps.append((game, truth, best_for(game.to_move, truth.values())))
            perfect = [cell for cell in truth if truth[cell] == steps[-1][2]]
            legal = [cell for cell in truth if cell not in game.forbidden_points()]
            game = game.play(rng.choice(rng.choice([perfect, legal or perfect, list(truth)])))
        found.append((game, steps))
    return found


def positions(rule):
    """Each as a game, the value of each of its free cells, and the best of those."""
    return [step for _, steps in studies(rule) for step in steps]


@pytest.mark.skipif(not COMPILED, reason="the fewer boards need not hold everything")
def test_the_boards_hold_what_they_should():
    seen = Counter()
    for game, truth, (winner, plies) in positions("renju"):
        fouls = game.forbidden_points()
        seen.update(set(fouls.values()))
        seen["only fouls"] += len(fouls) == len(truth)
        seen["a foul on the last cell"] += len(fouls) == len(truth) == 1
        seen["a forced foul later"] += winner == game.to_move and plies % 2 == 0
    for game, truth, _ in positions("caro"):
        if not game.choices:
            plain = Game.under(Rules(game.board, 5), None, game.first_player, game.position)
            wins = [cell for cell in truth if plain.play(cell).winner]
            seen["a closed five"] += any(not game.play(cell).winner for cell in wins)
    assert len(seen) == 7 and min(seen.values()) >= 5, seen


@both_rules
def test_the_quick_reference_equals_the_naive_one(rule):
    for seed in range(4):
        game = tricky(seed, rule, most_free=7)
        assert minimax_by_game(game) == minimax(game)


@both_rules
def test_the_solver(rule):
    for game, truth, best in positions(rule):
        plain, full = solve(game), solve(game, all_cells=True, threads=1)
        assert {cell.point: (cell.winner, cell.plies) for cell in full.cells} == truth
        assert plain.winner == best[0] == truth[plain.best][0]
        assert truth[full.best] == best


@both_rules
def test_the_solver_when_it_must_try_its_easier_questions(rule, monkeypatch):
    monkeypatch.setattr(proofs, "_FIRST_EFFORT", 0)
    monkeypatch.setattr(proofs, "_FEWEST_NODES", 1)
    for game, truth, best in positions(rule):
        solution = solve(game)
        assert solution.winner == best[0] == truth[solution.best][0]


def test_the_solver_knows_that_under_caro_a_flank_can_be_the_only_parry():
    # X has a fork on e5 and another on g5. A stone on g5 also closes the five on row 5.
    rows = "XXXOXOXOX/XOOXXXXOX/OOXXXOXXX/OXXO.OOOX/OXXX...OO/"
    rows += "OXOXO..XX/XOXOXXXXO/OOXXXOXOO/XXXXOXXXX"
    game = Game.from_position(rows, rule="caro")
    holding = [cell for cell, (winner, _) in minimax(game).items() if winner is None]
    solution = solve(game)
    assert (solution.winner, [solution.best]) == (None, holding) == (None, [(7, 5)])


@pytest.mark.parametrize("spec", ["medium:depth=3", "mcts:playouts=3000", "strong:nodes=1000"])
def test_bots_know_that_under_caro_a_flank_can_be_the_better_block(spec):
    game = new_game(9, 9, 5, rule="caro", moves="b3 a3 c3 g4 d3 g5 a9 g6 e3")
    assert choose_move(game, spec, seed=1).name == "g3"


@both_rules
@pytest.mark.parametrize("spec", ["strong", "strong:depth=9"])
def test_strong_is_perfect(rule, spec):
    for game, truth, best in positions(rule):
        assert truth[choose_move(game, spec, seed=1)] == best


@both_rules
def test_mcts_proves_nothing_false(rule):
    small = [(game, truth, best) for game, truth, best in positions(rule) if len(truth) <= 6]
    assert small
    for game, truth, best in small:
        assert truth[choose_move(game, "mcts:playouts=20000", seed=1)][0] == best[0]


@pytest.mark.parametrize("spec", ["random", "rules", "medium", "mcts:playouts=1", "strong:nodes=1"])
def test_no_bot_fouls_if_it_has_another_move(spec):
    with_fouls = [game for game, _, _ in positions("renju") if game.forbidden_points()]
    assert with_fouls
    for seed, game in enumerate(with_fouls):
        fouls, free = game.forbidden_points(), game.free_points()
        assert (choose_move(game, spec, seed=seed) in fouls) == (len(fouls) == len(free))


@pytest.mark.parametrize("spec", ["rules", "medium", "mcts:playouts=300", "strong:nodes=100"])
def test_bots_know_that_under_caro_only_one_end_stops_this_four(spec):
    game = new_game(9, 9, 5, rule="caro", moves="c5 a5 d5 a1 e5 i9 f5")
    assert choose_move(game, spec, seed=1).name == "g5"


@both_rules
def test_review(rule):
    for game, steps in studies(rule)[::2]:
        verdicts = review(game, seconds=60, threads=1).verdicts
        for verdict, (_, truth, best) in zip(verdicts, steps, strict=True):
            is_best = truth[verdict.choice.point] == best
            assert verdict.proven and (verdict.mark == "best") == is_best
            assert is_best or truth[verdict.better][0] == best[0]


@both_rules
def test_the_fastest_win(rule):
    for game, _, (winner, plies) in positions(rule):
        own_moves = len(range(winner != game.to_move, plies, 2))
        assert BuiltInEngine().fastest_win(game) == (winner and (winner, own_moves))


@both_rules
def test_the_first_mistake(rule):
    for game, steps in studies(rule):
        for player in (None, *game.players):
            mistakes = [
                (number, truth, best)
                for number, ((who, cell), (_, truth, best)) in enumerate(
                    zip(game.choices, steps, strict=True), 1
                )
                if player in (None, who) and truth[cell] != best
            ]
            mistake = BuiltInEngine().first_mistake(game, player)
            assert (mistake is None) == (not mistakes)
            if mistake:
                number, truth, best = mistakes[0]
                assert (mistake.number, truth[mistake.better]) == (number, best)


@pytest.mark.parametrize(("rule", "winner"), [("renju", 1), ("caro", 0)])
def test_a_win_by_threats_on_a_full_sized_board(rule, winner):
    moves = {"renju": "a1 h8 a15 i8 o1 j9 o15 j10 a8", "caro": "h8 a1 i8 a15 j9 o1 j10 o15"}[rule]
    game = new_game(15, 15, 5, moves=moves, rule=rule)
    solution = solve(game)
    assert solution.winner == game.players[winner] == solve(game.play(solution.best)).winner
