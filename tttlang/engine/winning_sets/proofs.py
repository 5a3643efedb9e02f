"""Puts the solver's questions to the compiled core, within a budget and on several threads."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tttlang.engine.any_rules.proofs import GameProofs
from tttlang.engine.any_rules.win_search import UNLIMITED
from tttlang.engine.clock import Clock, in_parallel
from tttlang.engine.general.boards.from_game import cell_of, seat_of
from tttlang.engine.general.proofs.prover_driver import ProvenResult
from tttlang.engine.interface import NoAnswer
from tttlang.engine.winning_sets.sets import WinningSets, native
from tttlang.game import Game

_FIRST_SLICE = 1000
_LONGEST_SLICE = 50_000
_SETS_A_SLICE = 10_000_000  # A node takes longer with more sets, so a slice then has fewer.
_NODES_BEFORE_THREADS = 500_000


class _Answer(NamedTuple):
    """Whether a seat wins within the moves that were asked about."""

    seat: int
    moves: int | None
    """A number of its own moves that is enough for it, or None if it does not win."""
    best: int
    """The cell with which the mover gets their way, if they do."""


class SetProofs(GameProofs):
    """Proves things about a game that `winning_sets` accepts, by proof-number search."""

    def __init__(
        self, sets: WinningSets, game: Game, clock: Clock, memory: int, threads: int = 1
    ) -> None:
        """Allow the searches this clock, `memory` bytes and so many threads."""
        super().__init__(game, clock, memory, threads)
        self._points, self._table = sets.points, native.Table(sets.sets, min(memory, 1 << 40))
        self._searches = [native.Search(self._table)]
        self._longest_slice = min(_LONGEST_SLICE, _SETS_A_SLICE // sets.set_count)

    @property
    def nodes(self) -> int:
        """How many positions all the searches have visited so far."""
        return super().nodes + sum(search.nodes for search in self._searches)

    def value(self) -> ProvenResult:
        """The result of perfect play. It works on both seats in turn."""
        mover = self.mover
        answers = [self._first_answer([mover, 1 - mover])]
        if answers[0].moves is None:
            answers.append(self._first_answer([1 - answers[0].seat]))
        if (last := answers[-1]).moves is not None:
            return ProvenResult(last.seat, last.best)
        return ProvenResult(None, next(each.best for each in answers if each.seat != mover))

    def can_win(self, seat: int) -> bool:
        """Whether the seat can force a win, however long that takes."""
        return self._first_answer([seat]).moves is not None

    def wins_in(self, seat: int, plies: int) -> bool:
        """Whether the seat can force the game to be won within so many moves of both sides."""
        return self._first_answer([seat], (plies + (seat == self.mover)) // 2).moves is not None

    def plies_to_win(self, seat: int) -> tuple[int, int]:
        """The length of perfect play for a seat known to win, and its first cell or -1."""
        moves = self.moves_to_win(seat) or 0
        if seat == self.mover and moves:
            return 2 * moves - 1, self._first_answer([seat], moves).best
        return 2 * moves, self._first_answer([seat], moves - 1).best

    def moves_to_win(self, seat: int, most: int = UNLIMITED) -> int | None:
        """How many moves of its own the seat's fastest win takes, or None if more than `most`."""
        limits = range(min(most, self._moves_left(seat)) + 1)
        return next((n for n in limits if self._first_answer([seat], n).moves is not None), None)

    def plies_to_draw(self) -> int:
        """The length of a drawn game, which always fills the board."""
        return len(self.game.legal_points())

    def winning_move(self) -> int:
        """A move that keeps the win of the seat to move."""
        return self._first_answer([self.mover]).best

    def defences(self, most: int) -> list[int]:
        """Some moves of a seat that is known to lose, those that hold out longest first."""
        winner, lengths = 1 - self.mover, {}
        for cell in self.favourites(len(self._points)):
            with self.after(cell):
                lengths[cell] = self._first_answer([winner]).moves or 0
        return sorted(lengths, key=lengths.__getitem__, reverse=True)[:most]

    def _moves_left(self, seat: int) -> int:
        return (len(self.game.legal_points()) + (seat == self.mover)) // 2

    def _first_answer(self, seats: list[int], moves: int = UNLIMITED) -> _Answer:
        """Ask of each seat in turn whether it wins in so many moves, until that is known of one."""
        if self.game.outcome or moves < 1:
            winner = self.game.winner
            has_won = winner and moves >= 0 and seat_of(self.game, winner) == seats[0]
            return _Answer(seats[0], 0 if has_won else None, -1)
        # Such limits are all one question, which can then share the work on any of them.
        limit = native.UNLIMITED if moves >= max(map(self._moves_left, seats)) else moves
        alone_until = self.nodes + _NODES_BEFORE_THREADS if self.threads > 1 else self._node_limit
        while True:
            self._table.grow()
            searches, until = self._searches[:1], alone_until
            if self.threads > 1 and self.nodes >= alone_until:
                while len(self._searches) < self.threads:
                    self._searches.append(native.Search(self._table))
                searches, until = self._searches, self._node_limit
            jobs = [partial(self._work, search, seats, limit, until) for search in searches]
            for answer in filter(None, in_parallel(jobs, len(jobs), self.clock)):
                return answer

    def _work(
        self, search: native.Search, seats: list[int], limit: int, until: int, clock: Clock
    ) -> _Answer | None:
        """Search in slices. Gives None when the table must grow, or `nodes` passes `until`."""
        game, mover, stones = self.game, self.mover, [0, 0]
        for point, owner in game.stones().items():
            stones[owner != game.to_move] |= 1 << self._points.index(point)
        (own, other), nodes = stones, _FIRST_SLICE
        while True:
            for seat in seats:
                if clock.is_up() or (left := self._node_limit - self.nodes) <= 0:
                    raise NoAnswer("the solver's budget ran out before it had a proof")
                least, most, best = search.run(own, other, seat == mover, limit, min(nodes, left))
                if most <= limit or least > limit:
                    succeeds = best >= 0 and (most <= limit) == (seat == mover)
                    cell = cell_of(game, self._points[best]) if succeeds else -1
                    return _Answer(seat, most if most <= limit else None, cell)
            if self._table.is_crowded or self.nodes >= until:
                return None
            nodes = min(2 * nodes, self._longest_slice)
