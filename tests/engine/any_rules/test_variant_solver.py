"""The solver, the claims and proof lines under any rules, against the naive reference."""

import tracemalloc
from dataclasses import dataclass, replace
from functools import cache, reduce
from math import inf
from threading import Event

import pytest
from hypothesis import given, settings
from variant_reference import Mix, Naive, best_value, perfect_play, variant_endgames

from tttlang import Board, Game, Rules
from tttlang.engine import COMPILED, Limit, NoAnswer, claims, solve
from tttlang.engine.any_rules import searcher
from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.any_rules.retrograde import Retrograde
from tttlang.engine.clock import MEGABYTE, Clock
from tttlang.engine.interface import Cancelled
from tttlang.engine.proof_lines import MAIN_BRANCHES, explain
from tttlang.engine.solver import solve_within
from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.base import Rule

# Turns of several choices, and games lost by their mover, are where negamax would go wrong.
AWKWARD = [
    Mix(3, 2, turn=(2, 1)),
    Mix(3, 2, words=("MISERE", "SHARED"), turn=(2, 1)),
    Mix(4, 2, words=("MISERE", "GRAVITY"), turn=(3, 1)),
    Mix(3, 2, lose_length=2, turn=(2, 1)),
    Mix(4, 2, words=("GRAVITY",), captures=1, turn=(1, 2)),
    Mix(3, 2, words=("WRAP",), max_stones=3, move_limit=5, turn=(2, 2)),
]


def played(variant, moves=""):
    return Game(variant=variant).play_all(moves.split()) if moves else Game(variant=variant)


def seat(game, player):
    return player and game.number_of(player) - 1


def best_cells(naive, values):
    best = best_value(naive.mover, values.values())
    return [at for at, value in values.items() if value == best or value[0] is best[0] is None]


def check_everything(game, naive):
    values = perfect_play(naive)
    winner, plies = best_value(naive.mover, values.values())
    best = best_cells(naive, values)

    solution = solve(game, all_cells=True)
    assert [cell.point for cell in solution.cells] == list(values) and solution.best in best
    for cell in solution.cells:
        assert seat(game, cell.winner) == values[cell.point][0]
        assert cell.plies == values[cell.point][1] if cell.winner else cell.plies > 0
    solution = solve(game)
    assert seat(game, solution.winner) == values[solution.best][0] == winner
    solution = solve(game, fastest=True)
    assert solution.best in best and solution.plies == (None if winner is None else plies)

    # Who makes each choice is fixed in advance under all of the reference's rules.
    mover, left, own = naive.mover, naive.left, 0
    for _ in range(plies):
        own += mover == winner
        mover, left = (mover, left - 1) if left > 1 else (1 - mover, naive.mix.turn[0])
    fastest = None if winner is None else (game.players[winner], own)
    assert claims.fastest_win(game, Limit()) == fastest
    for moves in (1, 2, 3):
        is_puzzle = winner == naive.mover and moves == own and len(best) == 1
        assert claims.only_win_in(game, moves, Limit()) == (best[0] if is_puzzle else None)

    _, line = explain(game, Limit(), MAIN_BRANCHES)
    assert bool(line) == (winner is not None)
    lines = [line] if line else []
    for line in lines:
        assert seat(game, line[-1].game.winner) == winner
        lines += [variation for move in line for variation in move.variations]


@settings(max_examples=15)
@given(variant_endgames(most_free=5))
def test_every_answer_is_that_of_perfect_play(pair):
    check_everything(*pair)


@pytest.mark.slow
@settings(max_examples=120)
@given(variant_endgames(most_free=6))
def test_every_answer_is_that_of_perfect_play_in_many_more_games(pair):
    check_everything(*pair)


@pytest.mark.parametrize("mix", AWKWARD, ids=lambda mix: " ".join(mix.statements()))
def test_long_turns_and_losing_moves_are_solved_all_along_a_game(mix):
    game, naive, mistakes = mix.game(), mix.start(), []
    while not naive.ending:
        check_everything(game, naive)
        point = naive.legal()[game.move_count % 2 - 1]
        if point not in (best := best_cells(naive, perfect_play(naive))):
            mistakes.append((game.to_move, game.move_count + 1, best))
        game, naive = game.play(point), naive.play(point)
    for player in (None, *game.players):
        own = [mistake for mistake in mistakes if player in (None, mistake[0])]
        found = claims.first_mistake(game, player, Limit())
        assert (found.number == own[0][1] and found.better in own[0][2]) if own else found is None


@pytest.mark.parametrize(
    ("variant", "winner"), [("misere", None), ("notakto", 0), ("RULE WRAP", 0)]
)
def test_the_known_answers(variant, winner):
    game = Game(variant=variant)
    assert seat(game, solve(game).winner) == winner


def test_a_winner_who_need_not_move_again_wins_in_0():
    game = played("GAME 3x1\nRULE MISERE\nRULE SHARED", "a1 b1")
    assert claims.fastest_win(game, Limit()) == (game.players[1], 0)


@dataclass(frozen=True)
class Again(Rule):
    """A rule that the solver has never heard of, under which the order of play is not fixed."""

    name, meaning = "AGAIN", "whoever holds a1 while b1 is free chooses again"

    def keeps_turn(self, state):
        return state.grid[1][1] == state.seat + 1 and not state.grid[1][2]


def own_moves_to_win(game, player):
    if game.outcome:
        return 0 if game.winner == player else inf
    lengths = [own_moves_to_win(game.play(at), player) for at in game.legal_points()]
    return 1 + min(lengths) if game.to_move == player else max(lengths)


def test_a_new_rule_is_solved_at_once(monkeypatch):
    monkeypatch.setitem(ALL_RULES, Again.name, Again)
    start = Game.under(Rules(Board(3, 2), added=(Again(),)))
    for game in (start, *map(start.play, start.legal_points())):
        wins = [(player, own_moves_to_win(game, player)) for player in game.players]
        assert claims.fastest_win(game, Limit()) == next((w for w in wins if w[1] < inf), None)
    assert solve(start).winner == start.first_player


def test_a_draw_is_as_long_as_a_game_that_perfect_play_gives():
    assert {cell.plies for cell in solve(played("MOVE_LIMIT 4"), all_cells=True).cells} == {4}


@pytest.mark.parametrize(
    ("variant", "moves", "best"),
    [
        ("connect-four", "d d c c", {"b6", "e6"}),
        ("pente", "j10 a1 k10 s1 l10 a19", {"i10", "m10"}),
    ],
)
def test_a_short_win_is_found_on_a_large_board(variant, moves, best):
    game = played(variant, moves)
    solution = solve(game)
    assert solution.winner == game.to_move and solution.best.name in best


@pytest.mark.parametrize(
    ("variant", "moves"),
    [("GAME 3x1\nRULE MISERE\nRULE SHARED", "a1 b1"), ("GAME 3x1\nLOSE_LENGTH 2", "a1 c1")],
)
def test_a_win_may_end_on_the_losers_choice(variant, moves):
    game = played(variant, moves)
    solution = solve(game, fastest=True)
    assert (solution.winner, solution.plies) == (game.players[1], 1)


@pytest.mark.parametrize(
    ("mix", "moves"),
    [
        # The empty board is the same upside down, but gravity is not.
        (Mix(3, 3, words=("GRAVITY",), captures=1), []),
        # The stones are their own mirror image, but their ages are not.
        (Mix(3, 3, max_stones=3, move_limit=9), [(2, 1), (1, 1), (1, 2)]),
    ],
)
def test_mirror_images_are_alike_only_where_the_rules_and_their_memory_are(mix, moves):
    naive = reduce(Naive.play, moves, mix.start())
    winner, plies = best_value(naive.mover, perfect_play(naive).values())
    game = mix.game().play_all(moves)
    solution = solve(game, fastest=True)
    assert seat(game, solution.winner) == winner
    assert solution.plies == (None if winner is None else plies)


@pytest.mark.parametrize("variant", ["GAME 4x3\nRULE MISERE", "GAME 4x3\nWIN_CAPTURES 1"])
def test_threads_and_a_tiny_table_change_no_value(variant, monkeypatch):
    game = played(variant, "a1 b2" if COMPILED else "a1 b2 d3 d1 a3")
    alone = [
        (cell.winner, cell.winner and cell.plies) for cell in solve(game, all_cells=True).cells
    ]
    monkeypatch.setattr(searcher, "_NODES_WORTH_THREADS", 0)
    cells = solve(game, all_cells=True, threads=3, memory=1).cells
    assert [(cell.winner, cell.winner and cell.plies) for cell in cells] == alone


def test_a_game_may_be_deeper_than_the_recursion_limit():
    game = played("GAME 3x1\nMAX_STONES 1\nMOVE_LIMIT 2000", "a1 b1")
    assert solve(game, all_cells=True).cells == (((3, 1), None, 1998),)
    with pytest.raises(NoAnswer, match="too long to follow"):
        GameProofs(game, Clock(), 100_000).wins_in(0, 2000)


@pytest.mark.slow
def test_a_hopeless_search_ends_within_its_memory():
    proofs = GameProofs(Game(variant="ultimate"), Clock(), MEGABYTE // 2)
    proofs.allow(15_000, Clock())
    tracemalloc.start()
    try:
        with pytest.raises(NoAnswer):
            proofs.value()
        assert tracemalloc.get_traced_memory()[1] < MEGABYTE // 2
    finally:
        tracemalloc.stop()


def test_a_search_can_be_cancelled():
    stop = Event()
    with pytest.raises(Cancelled):
        solve_within(
            played("ultimate"), Limit(stop=stop), on_progress=lambda n, _: n and stop.set()
        )


@cache
def wins_within(naive, attacker, plies):
    """A plain search of the reference. The count is left out, so the limit must be out of reach."""
    if naive.ending or not plies:
        return naive.winner == attacker
    afters = (naive.play(at) for at in naive.legal())
    afters = (replace(after, count=0, lifted=()) for after in afters)
    wins = (wins_within(after, attacker, plies - 1) for after in afters)
    return any(wins) if naive.mover == attacker else all(wins)


@pytest.mark.parametrize(
    "mix",
    [
        Mix(3, 2, length=2, max_stones=2, words=("MISERE",), move_limit=99),
        Mix(3, 2, length=None, shapes=("X.X",), max_stones=2, turn=(2, 1), move_limit=99),
    ],
)
def test_retrograde_analysis_rules_out_just_the_wins_that_do_not_exist(mix):
    analysis, seen = Retrograde(mix.game(), 16 * MEGABYTE), set()
    analysis.advance(1 << 40, Clock())
    pairs = [(mix.game(), mix.start())]
    for game, naive in pairs:
        for attacker, player in enumerate(game.players):
            seen.add(is_ruled_out := analysis.rules_out(game, player))
            assert is_ruled_out != wins_within(naive, attacker, 12)
        if game.move_count < 3:
            afters = ((game.play(at), naive.play(at)) for at in naive.legal())
            pairs += [pair for pair in afters if not pair[1].ending]
    assert seen == {True, False}


@pytest.mark.slow
def test_the_first_player_wins_vanishing_from_a_side_on_the_13th_choice():
    game, naive = played("vanishing"), Mix(max_stones=3).start().play((2, 1))
    assert wins_within(naive, 0, 12) and not wins_within(naive, 0, 11)
    values = {
        at.name: (winner, plies)
        for at, winner, plies in solve(game, all_cells=True, seconds=600).cells
    }
    assert values["b1"] == (game.first_player, 13)
    assert values["a1"] == values["b2"] == (None, 100)
