"""The guided prover's wins, held to a naive walk of every defence and to the exact prover."""

import random
from functools import cache
from itertools import combinations

import pytest

from tttlang import Board, Game
from tttlang.engine import NoAnswer, solve
from tttlang.engine.clock import MEGABYTE, Clock
from tttlang.engine.general.boards.from_game import position_of
from tttlang.engine.general.proofs.combined_solver import DeepProofs
from tttlang.engine.general.proofs.prover_driver import Proofs
from tttlang.engine.gomoku.guided_proof import GuidedProof, can_prove
from tttlang.engine.gomoku.native_bridge import new_prover
from tttlang.engine.interface import Limit
from tttlang.engine.proof_lines import explain

ATTACKER, DEFENDER, FREE = 0, 1, -1
# Black wins, but must first make moves that threaten nothing.
QUIET_WIN = "h8g7f8g6"


class Checker:
    """A board of one size, with a prover and a referee who knows only what a five is."""

    def __init__(self, width, height, memory=MEGABYTE):
        self.size = width * height
        self.prover = new_prover(Game(Board(width, height), win_length=5).rules, memory)
        self.windows = [
            [(y + i * dy) * width + x + i * dx for i in range(5)]
            for y in range(height)
            for x in range(width)
            for dx, dy in [(1, 0), (0, 1), (1, 1), (-1, 1)]
            if 0 <= x + 4 * dx < width and y + 4 * dy < height
        ]
        self.masks = [sum(1 << cell for cell in window) for window in self.windows]
        self.walk = cache(self._walk)

    def proves(self, owners, attacker_moves=True, nodes=3000):
        self.prover.set_up(owners, ATTACKER, attacker_moves)
        self.prover.run(nodes)
        return self.prover.is_proved

    def most_in_a_window(self, owners, seat):
        stones = sum(1 << cell for cell, owner in enumerate(owners) if owner == seat)
        return max((stones & mask).bit_count() for mask in self.masks)

    def fives(self, owners, seat):
        others = sum(1 << cell for cell, owner in enumerate(owners) if owner != seat)
        gaps = (gap for mask in self.masks if (gap := others & mask).bit_count() == 1)
        return {cell for gap in gaps if owners[cell := gap.bit_length() - 1] == FREE}

    def _walk(self, owners):
        """Plays the prover's moves against every defence, to the five."""
        if self.fives(owners, ATTACKER):
            return
        assert self.proves(owners, nodes=200_000) and owners[self.prover.move] == FREE
        owners = put(owners, [self.prover.move], ATTACKER)
        assert FREE in owners and not self.fives(owners, DEFENDER)
        for cell in self.fives(owners, ATTACKER) or free_cells(owners):
            self.walk(put(owners, [cell], DEFENDER))

    def wins(self, seed, shares):
        """Without end, random positions that the prover says the attacker, to move, wins."""
        rng = random.Random(seed)
        while True:
            owners = tuple(rng.choices([ATTACKER, DEFENDER, FREE], shares, k=self.size))
            most = max(self.most_in_a_window(owners, seat) for seat in (ATTACKER, DEFENDER))
            if most < 4 and self.proves(owners):
                yield owners


def put(owners, cells, seat):
    return tuple(seat if cell in cells else owner for cell, owner in enumerate(owners))


def free_cells(owners):
    return [cell for cell, owner in enumerate(owners) if owner == FREE]


@pytest.mark.parametrize(
    ("width", "height", "count"),
    [(8, 8, 10), (17, 5, 3), pytest.param(9, 8, 25, marks=pytest.mark.slow)],
)
def test_a_proved_win_beats_every_defence(width, height, count):
    checker = Checker(width, height)
    searched = (owners for owners in checker.wins(1, [2, 2, 9]) if 20 < checker.prover.work < 300)
    for _ in range(count):
        checker.walk(next(searched))


@pytest.mark.parametrize("count", [60, pytest.param(400, marks=pytest.mark.slow)])
def test_a_winning_move_survives_whatever_stones_its_zone_bears(count):
    """This fails if a zone is too small: some set of stones then saves the defender."""
    checker, rng = Checker(9, 9), random.Random(count)
    wins = checker.wins(count, [2, 2, 11])
    for _ in range(count):
        owners = next(wins)
        bears, free, move = checker.prover.bears, free_cells(owners), checker.prover.move
        # Stones do most harm side by side, where they make fours.
        together = [
            cells
            for window in checker.windows
            if ATTACKER not in (owners[cell] for cell in window)
            for size in (2, 3)
            for cells in combinations([cell for cell in window if owners[cell] == FREE], size)
            if bears(cells)
        ]
        alone = [(cell,) for cell in free if bears([cell])]
        for cells in alone + rng.sample(together, min(len(together), 30)):
            spoiled = put(put(owners, [move], ATTACKER), cells, DEFENDER)
            assert checker.most_in_a_window(spoiled, DEFENDER) < 5
            assert checker.proves(spoiled, attacker_moves=False, nodes=200_000), (owners, cells)


def test_no_win_is_proved_that_the_exact_prover_denies():
    rng, wins, others = random.Random(3), 0, 0
    rules = Game(Board(7, 7), win_length=5).rules
    guided = GuidedProof(rules, MEGABYTE)
    while wins < 40:
        game = Game.under(rules)
        for point in rng.sample(game.free_points(), rng.randint(16, 24)):
            game = game if game.outcome else game.play(point)
        for seat in () if game.outcome else (0, 1):
            position = position_of(game)
            guided.set_up(position.owners(), seat, position.mover)
            guided.run(1000, Clock())
            if guided.leader.is_proved and guided.leader.work:
                assert Proofs(position, Clock(), MEGABYTE).can_win(seat)
                wins += 1
            others += not guided.leader.is_proved
    assert others > wins


@pytest.mark.parametrize("rules", [{"exact": True}, {"rule": "renju"}, {"rule": "caro"}])
def test_zones_are_kept_from_the_rules_that_break_them(gomoku, rules):
    game = gomoku(**rules)
    assert not can_prove(game.rules)
    with pytest.raises(ValueError, match="only for freestyle"):
        new_prover(game.rules, MEGABYTE)


def test_a_quiet_win_is_played_out_with_its_main_defences(gomoku):
    game = gomoku(QUIET_WIN)
    solution, line = explain(game, Limit(60, threads=1), branches=(3,))
    assert solution.winner == line[-1].game.winner == game.to_move
    (branching,) = [move for move in line if move.variations]
    assert [other[-1].game.winner for other in branching.variations] == [game.to_move] * 2


def test_the_second_seat_is_proved_to_win_while_the_first_is_to_move(gomoku):
    game = gomoku("a1h8a15i9o1")
    assert solve(game.play("j8"), threads=1).winner == game.to_move


def test_a_node_budget_stops_the_proof_repeatably(gomoku):
    def stopped():
        proofs = DeepProofs(gomoku("h8a1"), Clock(), 16 * MEGABYTE)
        proofs.allow(70_000, Clock())
        with pytest.raises(NoAnswer):
            proofs.value()
        return proofs

    one, other = stopped(), stopped()
    assert (one.nodes, one.progress) == (other.nodes, other.progress)
    assert 70_000 <= one.nodes < 70_200 and " left to refute: " in one.progress


@pytest.mark.slow
@pytest.mark.parametrize(("threads", "memory"), [(3, 64), (2, 1)])
def test_a_far_reply_to_the_centre_loses(gomoku, threads, memory):
    game = gomoku("h8a1")
    assert solve(game, seconds=120, threads=threads, memory=memory).winner == game.to_move
