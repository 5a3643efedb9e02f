"""The solver for games of winning sets: which games it takes, its answers, and its budgets."""

import random
from dataclasses import replace
from threading import Event

import pytest
from variant_reference import Mix, best_value, perfect_play, random_mix

from tttlang import Game, loads
from tttlang.engine import Limit, NoAnswer, claims, solve
from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.clock import MEGABYTE, Clock
from tttlang.engine.interface import Cancelled
from tttlang.engine.proof_lines import explain
from tttlang.engine.solver import new_proofs
from tttlang.engine.winning_sets.proofs import SetProofs
from tttlang.engine.winning_sets.sets import native, winning_sets

pytestmark = pytest.mark.skipif(native is None, reason="the core is not built")
QUBIC = Game(variant="qubic")


def seat(game, player):
    return player and game.number_of(player) - 1


def random_board(rng):
    while True:
        mix = random_mix(rng, most_cells=64, most_players=2)
        words = tuple(word for word in mix.words if word == "WRAP")
        board = {"length": mix.length, "blocked": mix.blocked, "shapes": mix.shapes}
        mix = Mix(mix.width, mix.height, mix.depth, words=words, **board)
        if mix.game().variant and len(mix.cells) <= 64:
            return mix


@pytest.mark.parametrize(
    ("games", "free_cells"), [(12, 5), pytest.param(25, 6, marks=pytest.mark.slow)]
)
def test_every_value_and_length_is_that_of_perfect_play(games, free_cells):
    rng, checked = random.Random(games), 0
    while checked < games:
        mix = random_board(rng)
        game, naive = mix.game(), mix.start()
        for point in 2 * rng.sample(list(mix.cells), len(mix.cells)):
            free = game.legal_points()
            if len(free) > free_cells and point in free and not game.play(point).outcome:
                game, naive = game.play(point), naive.play(point)
        if len(game.legal_points()) > free_cells:
            continue
        checked += 1
        assert isinstance(new_proofs(game, Clock(), MEGABYTE), SetProofs)
        values = perfect_play(naive)
        cells = solve(game, all_cells=True).cells
        assert {cell.point: (seat(game, cell.winner), cell.plies) for cell in cells} == values
        best = best_value(naive.mover, values.values())
        assert values[solve(game, fastest=True).best] == best
        assert values[solve(game).best][0] == best[0]
        assert claims.best_moves(game, Limit()) == [at for at in values if values[at] == best]


def test_the_sets_are_the_lines_and_shapes_of_the_reference():
    rng = random.Random(2)
    for _ in range(20):
        mix = random_board(rng)
        length, cells = mix.length or 0, set(mix.cells.values())
        lines = {
            frozenset(mix.moved(cell, step, times) for times in range(length))
            for cell in cells
            for step in mix.steps
        }
        whole = {line for line in lines if length and len(line) == length and line <= cells}
        assert winning_sets(mix.game().rules).set_count == len(whole | mix.placed_shapes)


RING = Mix(4, 1, words=("WRAP",), length=2)
FURTHER_RULES = {
    "gravity": (Mix(3, 3, words=("GRAVITY",), blocked=((0, 2, 0),)), ""),
    "misere": (replace(RING, words=("WRAP", "MISERE")), ""),
    "shared": (replace(RING, words=("WRAP", "SHARED")), ""),
    "exact": (Mix(4, 3, exact=True, blocked=((0, 2, 0),)), "a1 a2 b1 d2 d1 d3"),
    "long turns": (replace(RING, turn=(2, 1)), ""),
    "move limit": (replace(RING, move_limit=2), ""),
    "max stones": (replace(RING, max_stones=1, move_limit=6), ""),
    "lose length": (Mix(3, 3, words=("WRAP",), lose_length=2), ""),
    "captures": (Mix(4, 2, length=4, captures=1, blocked=((3, 1, 0),)), "a1 b1 a2"),
}


@pytest.mark.parametrize(("mix", "moves"), FURTHER_RULES.values(), ids=FURTHER_RULES)
def test_a_rule_that_does_more_than_name_the_winning_sets_is_left_to_another_solver(mix, moves):
    game, naive = mix.game(), mix.start()
    for point in map(game.locate, moves.split()):
        game, naive = game.play(point), naive.play(point)
    values = perfect_play(naive)
    for cell in solve(game, all_cells=True).cells:
        winner, plies = values[cell.point]
        assert seat(game, cell.winner) == winner and (winner is None or cell.plies == plies)


@pytest.mark.parametrize("variant", ["GAME 5x13\nRULE WRAP", "GAME 3x3x3\nPLAYERS 3"])
def test_more_cells_or_players_are_left_too(variant):
    assert winning_sets(Game(variant=variant).rules) is None


def test_blocked_cells_do_not_count_towards_the_64():
    game = Game(variant="GAME 5x13\nBLOCKED a1")
    assert isinstance(new_proofs(game, Clock(), MEGABYTE), SetProofs)
    solution = solve(game.play_all(["d13", "b1", "c13", "b13"]), fastest=True)
    assert (solution.best, solution.plies) == ((5, 13), 1)


@pytest.mark.parametrize("first", [1, 2])
def test_starting_stones_with_either_player_first_agree_with_the_general_solver(first):
    script = f"GAME 4x3\nBLOCKED a1\nFIRST_PLAYER {first}\nROW ..O.\nROW .X..\nROW ...."
    game = next(loads(script)).game
    general, own = GameProofs(game, Clock(), MEGABYTE), new_proofs(game, Clock(), MEGABYTE)
    winner = own.value().winner
    assert winner == general.value().winner == 0
    assert own.plies_to_win(winner)[0] == general.plies_to_win(winner)[0]


def test_qubic_has_76_lines_and_192_symmetries():
    sets = winning_sets(QUBIC.rules)
    assert (sets.set_count, sets.sets.symmetry_count) == (76, 192)


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 3])
def test_the_first_player_wins_qubic(threads):
    solution, line = explain(QUBIC, Limit(seconds=300, threads=threads))
    assert solution.winner == line[-1].game.winner == QUBIC.first_player


def test_threads_share_one_proof(monkeypatch):
    monkeypatch.setattr("tttlang.engine.winning_sets.proofs._NODES_BEFORE_THREADS", 0)
    game = Game(variant="GAME 5x5\nWIN_LENGTH 4\nBLOCKED a1")
    proofs = new_proofs(game, Clock(), MEGABYTE, threads=3)
    assert proofs.value().winner is None
    assert sum(search.nodes > 0 for search in proofs._searches) > 1


def test_a_budget_of_nodes_ends_the_search_at_the_same_place_each_time():
    counts = set()
    for _ in range(2):
        proofs = new_proofs(QUBIC, Clock(), MEGABYTE)
        proofs.allow(100_000, Clock())
        with pytest.raises(NoAnswer):
            proofs.value()
        counts.add(proofs.nodes)
    assert len(counts) == 1 and 100_000 <= min(counts) < 120_000


def test_the_clock_and_a_stop_end_the_search():
    with pytest.raises(NoAnswer):
        new_proofs(QUBIC, Clock(0), MEGABYTE).value()
    stop = Event()
    with pytest.raises(Cancelled):
        new_proofs(QUBIC, Clock(stop=stop, on_tick=stop.set), MEGABYTE).value()
