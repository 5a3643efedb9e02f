"""The solver for gravity as the rest of the engine asks it: results, lengths, lines and budgets."""

import random
from dataclasses import replace
from threading import Event

import pytest
from variant_reference import Mix, best_value, perfect_play

from tttlang import Game
from tttlang.engine import Limit, NoAnswer, claims, solve
from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.clock import MEGABYTE, Clock
from tttlang.engine.general.boards.from_game import cell_of
from tttlang.engine.gravity.proofs import GravityProofs
from tttlang.engine.interface import Cancelled
from tttlang.engine.proof_lines import MAIN_BRANCHES, explain
from tttlang.engine.solver import new_proofs, solve_within

FALLING = Mix(4, 3, words=("GRAVITY",))


def board(size, columns=""):
    game = Game(variant=[f"GAME {size}", "WIN_LENGTH 4", "RULE GRAVITY"])
    for column in columns:
        game = game.play("abcdefghi"[int(column) - 1])
    return game


def proofs_at(game, threads=1):
    return new_proofs(game, Clock(), 16 * MEGABYTE, threads)


def seat(game, player):
    return player and game.number_of(player) - 1


def endgame(mix, rng, moves):
    """An unfinished game after at most so many random moves, and the same for the reference."""
    game, naive = mix.game(), mix.start()
    for _ in range(moves):
        if quiet := [point for point in naive.legal() if not naive.play(point).ending]:
            point = rng.choice(quiet)
            game, naive = game.play(point), naive.play(point)
    return game, naive


def lengths(proofs, game):
    """For each move that does not draw, the seat that then wins and how soon."""
    found = {}
    for cell in (cell_of(game, point) for point in game.legal_points()):
        with proofs.after(cell) as won_by:
            if won_by >= 0:
                found[cell] = won_by, 0
            elif (winner := proofs.value().winner) is not None:
                found[cell] = winner, proofs.plies_to_win(winner)[0]
    return found


@pytest.mark.parametrize("seed", range(24))
def test_every_question_gets_the_answer_of_the_reference(seed):
    rng = random.Random(seed)
    mix = replace(
        FALLING,
        words=("GRAVITY", "MISERE")[: 1 + seed % 2],
        blocked=((rng.randrange(4), rng.randrange(3), 0),) * (seed % 3 == 0),
        move_limit=rng.choice((0, 0, 7, 8, 9, 10, 20)),
    )
    game, naive = endgame(mix, rng, rng.randint(5, 6))
    values = perfect_play(naive)
    winner, plies = best_value(naive.mover, values.values())
    assert isinstance(proofs := proofs_at(game), GravityProofs)
    for asked in (0, 1):
        own = (plies + (asked == naive.mover)) // 2
        for bound in range(10):
            assert proofs.wins_in(asked, bound) == (asked == winner and plies <= bound)
            expected = own if asked == winner and own <= bound else None
            assert proofs_at(game).moves_to_win(asked, bound) == expected
    cells = solve(game, all_cells=True).cells
    assert {cell.point: (seat(game, cell.winner), cell.plies) for cell in cells} == values
    assert values[solve(game).best][0] == winner
    assert values[solve(game, fastest=True).best] == (winner, plies)
    assert set(claims.best_moves(game, Limit())) == {
        point for point, value in values.items() if value == (winner, plies)
    }


@pytest.mark.parametrize(
    "change",
    [
        {"words": ()},
        {"words": ("GRAVITY", "WRAP")},
        {"words": ("GRAVITY", "SHARED")},
        {"width": 5, "height": 2, "exact": True},
        {"shapes": ("XX/X.",)},
        {"captures": 1},
        {"max_stones": 2, "move_limit": 11},
        {"lose_length": 2},
        {"turn": (2, 1)},
        {"width": 2, "depth": 2},
    ],
    ids=str,
)
def test_other_rules_are_left_to_the_general_solver(change):
    """Each of these changes some value, which the search for gravity would therefore get wrong."""
    rng = random.Random(3)
    for moves in (3, 4, 5) * 3:
        game, _ = endgame(replace(FALLING, **change), rng, moves)
        general = GameProofs(game, Clock(), MEGABYTE)
        assert lengths(proofs_at(game), game) == lengths(general, game)


def test_a_starting_position_may_float_and_have_any_counts():
    rules = ["GAME 5x3", "RULE GRAVITY"]
    game = Game.from_position("...../XX.../...X.", variant=rules)
    for first, plies in zip(game.players, (3, 4), strict=True):
        solution = solve(game.restart(first_player=first), fastest=True)
        assert (solution.winner, solution.plies) == (game.players[0], plies)


@pytest.mark.parametrize(
    ("size", "winner", "plies"),
    [("4x4", None, None), ("5x4", None, None), ("5x5", None, None), ("6x4", 1, 24)],
)
def test_small_boards_have_their_published_results(size, winner, plies):
    solution = solve(game := board(size), fastest=True)
    assert (seat(game, solution.winner), solution.plies) == (winner, plies)


@pytest.mark.parametrize(("threads", "memory"), [(1, 1), (4, 16)])
def test_threads_and_a_full_table_give_the_published_result(threads, memory):
    solution = solve(game := board("6x5"), threads=threads, memory=memory)
    assert seat(game, solution.winner) is None
    assert solution.nodes > 70_000, "too easy to fill the table or start the threads"


@pytest.mark.parametrize(
    ("name", "every"), [("L3_R1", 10), ("L2_R1", 10), ("L2_R2", 20), ("L1_R1", 20)]
)
def test_connect_four_positions_get_their_published_scores(corpus, name, every):
    for line in (corpus / f"data/connect-four/Test_{name}").read_text().splitlines()[::every]:
        columns, score = line.split()
        solution = solve(game := board("7x6", columns), fastest=True)
        found = 0 if solution.plies is None else 22 - (len(columns) + solution.plies + 1) // 2
        assert found * (1 if solution.winner == game.to_move else -1) == int(score), line


@pytest.mark.parametrize("size", ["8x7", "9x7"])
def test_short_wins_are_settled_in_few_nodes_on_a_board_that_cannot_be_solved(size):
    proofs = proofs_at(board(size))
    proofs.allow(50_000, Clock())
    assert not proofs.wins_in(0, 9)
    assert proofs.moves_to_win(1, 4) is None
    proofs = proofs_at(board(size, "4455"))
    proofs.allow(1000, Clock())
    assert proofs.value().winner == 0
    assert proofs.plies_to_win(0)[0] == 3


def test_every_line_of_a_proof_ends_in_the_win():
    def check(line):
        assert line[-1].game.winner == solution.winner
        return 1 + sum(check(variation) for move in line for variation in move.variations)

    solution, line = explain(board("6x4"), Limit(), MAIN_BRANCHES)
    assert check(line) > 10


def test_a_node_budget_is_kept_and_repeats_and_the_table_outlives_it():
    counts = []
    for budget in (3000, 3000, 10**9):
        proofs, rounds = proofs_at(board("6x4")), 0
        while rounds := rounds + 1:
            proofs.allow(budget, Clock())
            try:
                assert proofs.value().winner == 1
                break
            except NoAnswer:
                assert proofs.nodes == rounds * budget
        counts.append(proofs.nodes)
    assert 6000 < counts[0] == counts[1] < 2 * counts[2]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_search_reports_its_nodes_and_can_be_cancelled(threads):
    stop = Event()

    def stop_later(nodes, _):
        if nodes > 60_000:
            stop.set()

    with pytest.raises(Cancelled):
        solve_within(board("9x7"), Limit(60, threads=threads, stop=stop), on_progress=stop_later)
    with pytest.raises(NoAnswer):
        solve(board("9x7"), seconds=0.02, threads=threads)
