"""Puts the prover's questions in the order that gets an answer soonest. Seats count from 0."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from tttlang.engine.general.prover import BUCKET_BYTES, UNLIMITED, Prover
from tttlang.engine.interface import NoAnswer
from tttlang.engine.running import NO_NODE_LIMIT, Clock, Scene, run

_MOST_CELLS_OF_A_SMALL_BOARD = 64
_FIRST_EFFORT = 100_000
_NODES_BEFORE_FULL_TABLE = 1500

_Question = Literal["plain", "forcing", "narrow", "blocking"]


class Value(NamedTuple):
    winner: int | None
    best: int
    """A cell that keeps the value, or -1 if the proof needed none."""


class Proofs:
    """Each method gives a proven answer or raises NoAnswer."""

    def __init__(self, scene: Scene, clock: Clock, memory: int, nodes: int = NO_NODE_LIMIT) -> None:
        geometry = scene.geometry
        self.prover = scene.build(Prover)
        self.clock = clock
        self._exact = scene.exact
        self._buckets = max(1, min(memory // BUCKET_BYTES, nodes))
        self._node_limit = nodes
        self._first_slice = max(50, _FIRST_EFFORT // (geometry.cells + geometry.windows))

    def allow(self, nodes: int, clock: Clock) -> None:
        """Start a new budget, keeping what has been learnt."""
        self._node_limit, self.clock = self.prover.nodes + nodes, clock

    @contextmanager
    def after(self, cell: int) -> Iterator[bool]:
        """Makes the move for a while. Gives whether it wins."""
        try:
            yield self.prover.play(cell)
        finally:
            self.prover.take_back(cell)

    def value(self) -> Value:
        """Either seat's win may be far easier to prove than the other's lack of one."""
        prover = self.prover
        mover = prover.mover
        attempts = {mover: self._attempt(mover)}
        # A spare stone never hurts, so on an empty board the second seat cannot have a win.
        if self._exact or prover.free < prover.cells:
            attempts[1 - mover] = self._attempt(1 - mover)
        holding_move = -1
        while attempts:
            for seat, attempt in list(attempts.items()):
                try:
                    next(attempt)
                except StopIteration as end:
                    if end.value:
                        return Value(seat, prover.best if seat == mover else -1)
                    if seat != mover:
                        holding_move = prover.best
                    del attempts[seat]
        return Value(None, holding_move)

    def moves_to_win(self, seat: int) -> int:
        """The fewest of its own moves in which the seat, known to win, can force it."""
        moves = 1
        while not self.wins_within(seat, moves):
            moves += 1
        return moves

    def can_win(self, seat: int) -> bool:
        return self.wins_within(seat, UNLIMITED)

    def wins_within(self, seat: int, moves: int, question: _Question = "plain") -> bool:
        answer = self._ask(seat, moves, NO_NODE_LIMIT, question)
        if answer is None:  # It may only have stopped to get its full table.
            answer = self._ask(seat, moves, NO_NODE_LIMIT, question)
        if answer is None:
            raise NoAnswer("the lines of play are too long to follow")
        return answer

    def plies(self, seat: int, moves: int) -> int:
        return 2 * moves - (seat == self.prover.mover)

    def moves_to_win_by_threats(self, seat: int) -> int | None:
        """The length of the seat's shortest win by threats alone, or None if it has none."""
        for moves in range(1, self.prover.free // 2 + 2):
            if self.wins_within(seat, moves, "forcing"):
                return moves
            if not self.prover.ran_out_of_moves:
                break
        return None

    def _attempt(self, seat: int) -> Generator[None, None, bool]:
        """Works on each question in turn for a growing while, and yields between rounds."""
        nodes, is_large = self._first_slice, self.prover.free > _MOST_CELLS_OF_A_SMALL_BOARD
        # How many moves each search for a short win has reached. One that is settled drops out.
        short_wins: dict[_Question, int] = {"forcing": 2}
        if is_large:
            short_wins |= {"narrow": 2, "plain": 2}
        may_block = self._exact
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
                end = self.prover.nodes + short
                while question in short_wins and self.prover.nodes < end:
                    answer = self._ask(
                        seat, short_wins[question], end - self.prover.nodes, question
                    )
                    if answer:
                        return True
                    if answer is None:
                        break
                    short_wins[question] += 1
                    if not self.prover.ran_out_of_moves:
                        del short_wins[question]
            nodes = min(4 * nodes, NO_NODE_LIMIT)
            yield

    def _ask(self, seat: int, moves: int, nodes: int, question: _Question = "plain") -> bool | None:
        """None if `nodes` were not enough."""
        prover = self.prover
        if prover.buckets < self._buckets:
            # Most positions are settled before a large table would have paid for its making.
            if prover.nodes >= _NODES_BEFORE_FULL_TABLE:
                prover.use_table(self._buckets)
            else:
                nodes = min(nodes, _NODES_BEFORE_FULL_TABLE)
        prover.attacker, prover.moves_allowed = seat, moves
        prover.forcing_only, prover.narrow = question == "forcing", question == "narrow"
        prover.blocking_only = question == "blocking"
        if run(prover, self.clock, min(nodes, self._node_limit - prover.nodes)):
            return prover.attacker_wins
        if prover.nodes >= self._node_limit or self.clock.is_up():
            raise NoAnswer("the solver's budget ran out before it had a proof")
        return None
