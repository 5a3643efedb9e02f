"""Puts the prover's questions in the order that gets an answer soonest. For two seats.

The bot `strong` asks these, so a change to their order or their nodes changes its seeded moves.
New ways to a proof belong in `DeepProofs`.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import count, takewhile
from typing import Literal, NamedTuple

from tttlang.engine.clock import NO_NODE_LIMIT, Clock, run
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.proofs.prover import BUCKET_BYTES, UNLIMITED, Prover
from tttlang.engine.interface import NoAnswer
from tttlang.engine.search import Search

MOST_CELLS_OF_A_SMALL_BOARD = 64
_FIRST_EFFORT, _FEWEST_NODES = 100_000, 50
_NODES_BEFORE_FULL_TABLE = 1500

_Question = Literal["plain", "forcing", "narrow", "blocking"]


class ProvenResult(NamedTuple):
    """The seat that wins with perfect play, or None for a draw, and a move for the mover."""

    winner: int | None
    best: int
    """A cell that keeps the value, or -1 if the proof needed none."""


class Proofs:
    """Proves things about a position, by putting questions to the prover within a budget.

    Each method answers for `position` as it then stands, or raises NoAnswer.
    """

    def __init__(
        self, position: Position, clock: Clock, memory: int, nodes: int = NO_NODE_LIMIT
    ) -> None:
        """Allow the searches this clock and these nodes, and a table of `memory` bytes."""
        self.position, self.clock = position, clock
        self.best = -1
        """The move with which the mover got its way in the latest answer, or -1."""
        self._prover = Prover(position)
        self._search: Search = self._prover
        self._nodes_before = 0
        """The nodes of every search but the latest one."""
        self._buckets = max(1, min(memory // BUCKET_BYTES, nodes))
        self._node_limit = nodes
        self._first_slice = max(_FEWEST_NODES, _FIRST_EFFORT // (position.cells + position.windows))

    @property
    def nodes(self) -> int:
        """How many positions all the searches have visited so far."""
        return self._nodes_before + self._search.budget.nodes

    @property
    def mover(self) -> int:
        """The seat that is to move."""
        return self.position.mover

    def allow(self, nodes: int, clock: Clock) -> None:
        """Start a new budget, keeping what has been learnt."""
        self._node_limit, self.clock = self.nodes + nodes, clock

    def play(self, cell: int) -> int:
        """Make the move. Gives the seat that has won by it, or -1."""
        return self.position.play(cell)

    def take_back(self, cell: int) -> None:
        """Take back the latest move, which was on this cell."""
        self.position.take_back(cell)

    @contextmanager
    def after(self, cell: int) -> Iterator[int]:
        """Makes the move for a while. Gives the seat that has won by it, or -1."""
        try:
            yield self.position.play(cell)
        finally:
            self.position.take_back(cell)

    def favourites(self, most: int) -> list[int]:
        """Sensible moves, the likeliest first."""
        return self._prover.favourites(most)

    def or_favourite(self, cell: int) -> int:
        """The cell that a proof named or, where it named none, a sensible one."""
        return cell if cell >= 0 else self.favourites(1)[0]

    def value(self) -> ProvenResult:
        """The result of perfect play.

        It works on both seats in turn, since one's win may be far easier to prove than the other's
        lack of one.
        """
        position = self.position
        mover = position.mover
        attempts = {mover: self._attempt(mover)}
        # Under the plain rule a spare stone never hurts, so the second seat cannot have a win on
        # an empty board: the first could steal its strategy.
        if position.is_restricted or position.free < position.cells:
            attempts[1 - mover] = self._attempt(1 - mover)
        holding_move = -1
        while attempts:
            for seat, attempt in list(attempts.items()):
                try:
                    next(attempt)
                except StopIteration as end:
                    if end.value:
                        return ProvenResult(seat, self.best if seat == mover else -1)
                    if seat != mover:
                        holding_move = self.best
                    del attempts[seat]
        return ProvenResult(None, holding_move)

    def can_win(self, seat: int) -> bool:
        """Whether the seat can force a win, however long that takes."""
        return self._settle(seat, UNLIMITED, "plain")

    def wins_in(self, seat: int, plies: int) -> bool:
        """Whether the seat can force the game to be won within so many moves of both sides."""
        moves, is_rivals_ply = divmod(plies + (seat == self.position.mover), 2)
        return self._settle(seat, moves, "plain", counts_last_foul=bool(is_rivals_ply))

    def lengths(self, seat: int) -> Iterator[int]:
        """In order, the numbers of plies after which the seat might have won."""
        if self.position.fouling_seat == 1 - seat:
            return count(1)
        return count(1 if seat == self.position.mover else 2, 2)

    def plies_to_win(self, seat: int) -> tuple[int, int]:
        """The length of perfect play for a seat known to win, and its first cell or -1."""
        holding_move = -1
        for plies in self.lengths(seat):
            if self.wins_in(seat, plies):
                break
            holding_move = self.best
        return plies, self.best if seat == self.position.mover else holding_move

    def moves_to_win(self, seat: int, most: int = UNLIMITED) -> int | None:
        """How many moves of its own the seat's fastest win takes, or None if more than `most`."""
        own = ((plies, (plies + (seat == self.mover)) // 2) for plies in self.lengths(seat))
        short = takewhile(lambda length: length[1] <= most, own)
        return next((moves for plies, moves in short if self.wins_in(seat, plies)), None)

    def plies_to_draw(self) -> int:
        """The length of perfect play in a position known to be drawn: it fills the board."""
        return self.position.free

    def moves_to_win_by_threats(self, seat: int) -> int | None:
        """The length of the seat's shortest win by threats alone, or None if it has none."""
        for moves in range(1, self.position.free // 2 + 2):
            if self._settle(seat, moves, "forcing"):
                return moves
            if not self._prover.ran_out_of_moves:
                break
        return None

    def _attempt(self, seat: int) -> Generator[None, None, bool]:
        """Works on each question in turn for a growing while, and yields between rounds."""
        nodes, is_large = self._first_slice, self.position.free > MOST_CELLS_OF_A_SMALL_BOARD
        # How many moves each search for a short win has reached. One that is settled drops out.
        short_wins: dict[_Question, int] = {"forcing": 2}
        if is_large:
            short_wins |= {"narrow": 2, "plain": 2}
        may_block = self.position.is_restricted and self.position.fouling_seat != 1 - seat
        while True:
            # On a large board, a short win is far more likely to be found than anything else.
            full, short = (nodes // 4, nodes) if is_large else (nodes, nodes // 4)
            if (answer := self._ask(seat, UNLIMITED, full)) is not None:
                return answer
            if may_block:
                answer = self._ask(seat, UNLIMITED, full, "blocking")
                if answer is False:
                    return False
                may_block = answer is None
            for question in list(short_wins):
                end = self.nodes + short
                while question in short_wins and self.nodes < end:
                    answer = self._ask(seat, short_wins[question], end - self.nodes, question)
                    if answer:
                        return True
                    if answer is None:
                        break
                    short_wins[question] += 1
                    if not self._prover.ran_out_of_moves:
                        del short_wins[question]
            nodes = min(4 * nodes, NO_NODE_LIMIT)
            yield

    def _settle(
        self, seat: int, moves: int, question: _Question, counts_last_foul: bool = False
    ) -> bool:
        for _ in range(2):  # The first try may stop only to get its full table.
            answer = self._ask(seat, moves, NO_NODE_LIMIT, question, counts_last_foul)
            if answer is not None:
                return answer
        raise NoAnswer("the lines of play are too long to follow")

    def _ask(
        self,
        seat: int,
        moves: int,
        nodes: int,
        question: _Question = "plain",
        counts_last_foul: bool = False,
    ) -> bool | None:
        """The prover's answer to one question, or None if `nodes` were not enough."""
        prover = self._prover
        if prover.buckets < self._buckets:
            # Most positions are settled before a large table would have paid for its making.
            if prover.budget.nodes >= _NODES_BEFORE_FULL_TABLE:
                prover.use_table(self._buckets)
            else:
                nodes = min(nodes, _NODES_BEFORE_FULL_TABLE)
        prover.attacker, prover.moves_allowed = seat, moves
        prover.forcing_only, prover.narrow = question == "forcing", question == "narrow"
        prover.blocking_only, prover.counts_last_foul = question == "blocking", counts_last_foul
        is_answered = self._run(prover, nodes)
        self.best = prover.best
        return prover.attacker_wins if is_answered else None

    def _run(self, search: Search, nodes: int) -> bool:
        """Run a search, and say if `nodes` were enough. Raises NoAnswer once all are spent."""
        self._turn_to(search)
        if run(search, self.clock, min(nodes, self._node_limit - self.nodes)):
            return True
        self._check_budget()
        return False

    def _turn_to(self, search: Search) -> None:
        """Count this search's nodes from now on."""
        self._search, self._nodes_before = search, self.nodes - search.budget.nodes

    def _check_budget(self) -> None:
        if self.nodes >= self._node_limit or self.clock.is_up():
            raise NoAnswer("the solver's budget ran out before it had a proof")
