"""Proof-number search and the repair of pairings, held against naive search and the prover."""

import csv
import random
import re
from functools import cache

import pytest
from reference import best_for, minimax_by_game, new_game, tricky

from tttlang import Choice, Game
from tttlang.engine import COMPILED, NoAnswer, solve
from tttlang.engine.clock import MEGABYTE, Clock, run
from tttlang.engine.general.boards.from_game import (
    empty_listed_position,
    point_of,
    position_of,
    seat_of,
)
from tttlang.engine.general.proofs.dfpn import Dfpn
from tttlang.engine.general.proofs.pairing import PairingRepair
from tttlang.engine.general.proofs.prover import UNLIMITED, Prover
from tttlang.engine.general.proofs.prover_driver import Proofs

compiled_only = pytest.mark.skipif(not COMPILED, reason="takes minutes uncompiled")
RULES = [(None, False), (None, True), ("renju", False), ("caro", False), ("caro", True)]


def new_dfpn(game, attacker, order):
    dfpn = Dfpn(empty_listed_position(game), 20 * MEGABYTE)
    dfpn.attacker, dfpn.order = seat_of(game, attacker), order
    return dfpn


def proves(dfpn, game, nodes=20_000):
    dfpn.position.copy_from(position_of(game))
    return run(dfpn, Clock(), nodes) and dfpn.is_proved()


def scattered(rng, empty, stones, within):
    """An unfinished game with stones of either side on cells that lie close together."""
    while True:
        cells = rng.sample([at for at in empty.free_points() if max(at) <= within], stones)
        position = [Choice(rng.choice(empty.players), at) for at in cells]
        try:
            game = Game.under(empty.rules, empty.players, rng.choice(empty.players), position)
        except ValueError:
            continue
        if not game.outcome:
            return game


@cache
def solved_endgames(rule):
    """Crowded games, each with the winner after every move, by the naive search."""
    rng, games = random.Random(4), []
    for seed in range(60 if COMPILED else 10):
        if rule in ("renju", "caro"):
            game = tricky(seed, rule)
        else:
            game = scattered(rng, new_game(6, 4, 4, rule == "exact"), 17, 6)
        games.append((game, minimax_by_game(game)))
    return games


every_rule = pytest.mark.parametrize("rule", ["plain", "exact", "renju", "caro"])


@every_rule
@pytest.mark.slow
def test_it_proves_only_true_wins_on_crowded_boards(rule):
    proved = 0
    for game, truth in solved_endgames(rule):
        for attacker in game.players:
            if proves(dfpn := new_dfpn(game, attacker, 3), game):
                proved += 1
                assert best_for(game.to_move, truth.values())[0] == attacker
                if attacker == game.to_move:
                    assert truth[point_of(game, *dfpn.main_moves())][0] == attacker
    assert proved > 2


@every_rule
def test_a_repaired_pairing_holds_only_a_player_who_has_no_win(rule):
    paired = 0
    for game, truth in solved_endgames(rule):
        position, winner = position_of(game), best_for(game.to_move, truth.values())[0]
        for player in game.players:
            seat = seat_of(game, player)
            if position.fouling_seat != 1 - seat:
                is_paired = run(PairingRepair(position, seat), Clock(), 100)
                paired += is_paired
                assert not (is_paired and player == winner)
    assert paired


@every_rule
def test_a_prover_that_learns_its_move_order_gives_the_same_answers(rule):
    for game, truth in solved_endgames(rule):
        prover = Prover(position_of(game))
        prover.learns, prover.moves_allowed = True, UNLIMITED
        for player in game.players:
            prover.attacker = seat_of(game, player)
            assert run(prover, Clock())
            assert prover.attacker_wins == (best_for(game.to_move, truth.values())[0] == player)


def test_learning_changes_the_search_of_open_boards_but_not_their_values():
    rng, differing = random.Random(5), 0
    for _ in range(100 if COMPILED else 8):
        game = scattered(rng, new_game(5, 5, 4), rng.randint(4, 8), 5)
        plain, learning = Prover(position_of(game)), Prover(position_of(game))
        learning.learns = True
        for prover in (plain, learning):
            prover.attacker, prover.moves_allowed = seat_of(game, game.to_move), UNLIMITED
            assert run(prover, Clock())
        assert plain.attacker_wins == learning.attacker_wins
        differing += plain.budget.nodes != learning.budget.nodes
    assert differing


@pytest.mark.slow
@compiled_only
@pytest.mark.parametrize("exact", [False, True])
def test_it_agrees_with_the_prover_on_open_boards(exact):
    rng, long_wins = random.Random(1), 0
    for _ in range(250):
        game = scattered(rng, new_game(rng.choice([5, 6]), 5, 4, exact), rng.randint(5, 10), 6)
        for attacker in game.players:
            if proves(dfpn := new_dfpn(game, attacker, 2), game, 3000):
                long_wins += dfpn.plies() > 5
                assert Proofs(position_of(game), Clock(), MEGABYTE).can_win(dfpn.attacker)
    assert long_wins > 20


@pytest.mark.slow
@compiled_only
@pytest.mark.parametrize(("rule", "exact"), RULES)
def test_every_defence_that_a_proof_leaves_out_loses_too(rule, exact):
    rng, checked = random.Random(2), 0
    while checked < 60:
        game = scattered(rng, new_game(9, 9, 5, exact, rule=rule), rng.randint(14, 30), 9)
        winner = game.to_move
        if not proves(dfpn := new_dfpn(game, winner, 1), game) or dfpn.plies() < 7:
            continue
        while not (game := game.play(point_of(game, *dfpn.main_moves()))).outcome:
            checked += 1
            replies = [game.play(at) for at in game.free_points()]
            assert all(each.winner == winner for each in replies if each.outcome)
            lengths = {}
            for reply in (each for each in replies if not each.outcome):
                assert proves(dfpn, reply, 10**6)
                lengths[reply] = dfpn.plies()
            game = max(lengths, key=lengths.get)
            assert proves(dfpn, game)
        assert game.winner == winner


@pytest.mark.parametrize(
    ("rule", "black", "white", "defence"),
    [
        # White's l12 would leave only h8, a double three, unless Black first makes that a four.
        ("renju", "f8 g8 h6 h7 g7 m13", "i9 j10 k11", "e8"),
        # White's g8 would make two fours, unless Black first closes the row at its far end.
        ("caro", "c8 g4", "d8 e8 f8 g5 g6 g7", "i8"),
    ],
)
def test_a_defence_far_from_the_threatened_fours_is_searched(rule, black, white, defence):
    empty = new_game(15, 15, 5, rule=rule)
    position = [
        Choice(player, empty.play(name).choices[0].point)
        for player, names in zip(empty.players, (black, white), strict=True)
        for name in names.split()
    ]
    game = Game.under(empty.rules, empty.players, empty.players[0], position)
    proves(dfpn := new_dfpn(game, game.players[1], 1), game, 1000)
    defences = {point_of(game, cell).name for cell in dfpn.main_moves()}
    assert defence in defences and "a1" not in defences


def test_repaired_pairings_agree_with_the_prover_on_open_boards():
    rng, paired = random.Random(3), 0
    for _ in range(60):
        game = scattered(rng, new_game(5, 4, 4, rng.random() < 0.3), rng.randint(6, 10), 5)
        for seat in (0, 1):
            if run(PairingRepair(position_of(game), seat), Clock(), 100):
                paired += 1
                assert not Proofs(position_of(game), Clock(), MEGABYTE).can_win(seat)
    assert 20 < paired < 110


@pytest.mark.slow
@compiled_only
def test_easy_boards_are_easy():
    for size in [(7, 7), (8, 8), (12, 5), (12, 12)]:
        solution = solve(game := new_game(*size, 4))
        assert solution.winner == game.first_player and solution.nodes < 500_000
    assert solve(new_game(19, 19, 9)).winner is None


@pytest.mark.slow
@compiled_only
def test_forced_wins_of_the_corpus(corpus):
    with open(corpus / "data/forced-wins.tsv") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))[::4]
    proved = 0
    for row in rows:
        moves = " ".join(re.findall(r"[a-z]\d+", row["moves"]))
        game = new_game(15, 15, 5, moves=moves, rule="renju" if row["rule"] == "renju" else None)
        proved += proves(new_dfpn(game, game.players[int(row["winner"]) - 1], 1), game, 200_000)
    assert proved >= 21


def test_out_of_memory_it_claims_nothing():
    with pytest.raises(NoAnswer):
        solve(new_game(15, 15, 5), seconds=0.5, memory=1)
