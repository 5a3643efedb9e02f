"""Solves many positions of one game, with one table for them all."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from tttlang.engine.any_rules.table import Table
from tttlang.engine.claims import moves_that_keep
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import cell_of, player_of
from tttlang.engine.interface import Limit, NoAnswer
from tttlang.engine.solver import AnyProofs, new_proofs
from tttlang.game import Game, Player, Point

WIN, DRAW, LOSS = 1, 0, -1
RESULT_WORDS = {WIN: "win", DRAW: "draw", LOSS: "loss"}


def result_for(player: Player, winner: Player | None) -> int:
    """WIN, DRAW or LOSS: what a game with this winner is to one of its players."""
    return DRAW if winner is None else WIN if winner == player else LOSS


class PerfectPlay(NamedTuple):
    """Who wins from a position, after how many choices of both players, and every best choice."""

    winner: Player | None
    plies: int
    best: tuple[Point, ...]


class SharedSolver:
    """Answers for any position that follows one start of a game of two players.

    The limit's time and nodes are for each question, which raises NoAnswer past them. Threads may
    share it, and then take turns.
    """

    def __init__(self, start: Game, limit: Limit) -> None:
        if len(start.players) != 2:
            raise ValueError(f"solving is for two players, and this game has {len(start.players)}")
        self._limit, self._lock = limit, Lock()
        memory = limit.memory * MEGABYTE
        self._proofs = new_proofs(start.restart(), Clock(), memory * 3 // 4)
        self._cells: list[int] = []
        """The moves that lead to where the prover stands."""
        self._winners: Table[tuple[Player | None] | tuple[()]] = Table(memory // 4)
        """A position's winner, or nothing where the limit was found not to be enough."""

    def winner(self, game: Game) -> Player | None:
        """Who wins with perfect play, or None for a draw."""
        if game.outcome:
            return game.winner
        key: Hashable = game.symmetric_key
        with self._lock:
            if (known := self._winners.get(key)) is None:
                try:
                    seat = self._prover_at(game).value().winner
                    known = (None if seat is None else player_of(game, seat),)
                except NoAnswer:
                    known = ()
                self._winners.put(key, known)
        if not known:
            raise NoAnswer("the solver's budget ran out before it had a proof")
        return known[0]

    def perfect_play(self, game: Game) -> PerfectPlay:
        """The result, its length and the best choices, as `EXPECT BEST` means them.

        Where drawn games differ in length, `plies` is that of one which perfect play can give.
        """
        if game.outcome:
            return PerfectPlay(game.winner, 0, ())
        with self._lock:
            proofs = self._prover_at(game)
            seat = proofs.value().winner
            plies = proofs.plies_to_draw() if seat is None else proofs.plies_to_win(seat)[0]
            best = tuple(moves_that_keep(proofs, game, seat, plies))
        return PerfectPlay(None if seat is None else player_of(game, seat), plies, best)

    def _prover_at(self, game: Game) -> AnyProofs:
        """The prover with a new budget, moved to the game by way of their last common position."""
        cells = [cell_of(game, point) for _, point in game.choices]
        while self._cells != cells[: len(self._cells)]:
            self._proofs.take_back(self._cells.pop())
        for cell in cells[len(self._cells) :]:
            self._proofs.play(cell)
        self._cells = cells
        self._proofs.allow(self._limit.nodes or NO_NODE_LIMIT, Clock.of(self._limit))
        return self._proofs
