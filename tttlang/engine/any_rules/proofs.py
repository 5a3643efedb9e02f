"""The solver for any rules. Those for particular rules inherit what they do not improve."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from tttlang.engine.any_rules.retrograde import Retrograde
from tttlang.engine.any_rules.searcher import Answer, Question, Searcher, TooDeep
from tttlang.engine.any_rules.win_search import ALL, NEAR, THREATS, UNLIMITED
from tttlang.engine.any_rules.win_table import NEVER
from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import cell_of, player_of, point_of, seat_of
from tttlang.engine.general.proofs.prover_driver import ProvenResult
from tttlang.engine.interface import NoAnswer
from tttlang.game import Game

_Result = TypeVar("_Result")
_FIRST_NODES = 1000
_MOST_CELLS_TO_SEARCH_OUT = 30  # With more free cells, only a short win is likely to be proved.
_MINOR_SHARE = 0.125
_MORE_DEFENCES = 10  # How many are compared besides those that are wanted.


@dataclass
class _Plan:
    """One way to settle whether a seat wins: a question, its depth so far, its share of work."""

    question: Question
    depth: int
    share: float = 1


class GameProofs:
    """Proves things about a game of two players under any rules, within a budget.

    Each method answers for `game` as it then stands, or raises NoAnswer. Cells and seats are
    numbered as the compiled engine numbers them, so that callers need not know which they have.
    """

    progress = ""
    """What a long proof has got through so far, in words, if the solver can tell."""

    def __init__(self, game: Game, clock: Clock, memory: int, threads: int = 1) -> None:
        """Allow the searches this clock, `memory` bytes and so many threads."""
        self.game, self.clock, self.threads = game, clock, threads
        self._memory, self._node_limit = memory, NO_NODE_LIMIT

    @cached_property
    def _searcher(self) -> Searcher:
        """The searches, which are made only when they are first needed."""
        return Searcher(self.game, self._memory * 7 // 8, self.threads)

    @cached_property
    def _retrograde(self) -> Retrograde:
        return Retrograde(self.game, self._memory // 8)

    @property
    def nodes(self) -> int:
        """How many positions all the searches have visited so far."""
        return self._searcher.nodes if "_searcher" in vars(self) else 0

    @property
    def mover(self) -> int:
        """The seat that is to move, or 0 in a finished game."""
        return seat_of(self.game, self.game.to_move or self.game.first_player)

    def allow(self, nodes: int, clock: Clock) -> None:
        """Start a new budget, keeping what has been learnt."""
        self._node_limit, self.clock = self.nodes + nodes, clock

    def play(self, cell: int) -> int:
        """Make the move. Gives the seat that has won by it, or -1."""
        game = self.game = self.game.play(point_of(self.game, cell))
        return seat_of(game, game.winner) if game.winner else -1

    def take_back(self, cell: int) -> None:
        """Take back the latest move, which was on this cell."""
        self.game = self.game.undo()

    @contextmanager
    def after(self, cell: int) -> Iterator[int]:
        """Makes the move for a while. Gives the seat that has won by it, or -1."""
        before = self.game
        try:
            yield self.play(cell)
        finally:
            self.game = before

    def favourites(self, most: int) -> list[int]:
        """Sensible moves, the likeliest first."""
        return self._searcher.favourites(self.game)[:most]

    def or_favourite(self, cell: int) -> int:
        """The cell that a proof named or, where it named none, a sensible one."""
        return cell if cell >= 0 else self.favourites(1)[0]

    def value(self) -> ProvenResult:
        """The result of perfect play. It works on both seats in turn."""
        return self._finish(self._value())

    def can_win(self, seat: int) -> bool:
        """Whether the seat can force a win, however long that takes."""
        return self._finish(self._attempt(seat)).length < NEVER

    def wins_in(self, seat: int, plies: int) -> bool:
        """Whether the seat can force the game to be won within so many moves of both sides."""
        return self._settle(Question(seat), plies).length <= plies

    def plies_to_win(self, seat: int) -> tuple[int, int]:
        """The length of perfect play for a seat known to win, and its first cell or -1."""
        depth, holding_move = 0, -1
        while (answer := self._settle(Question(seat), depth)).length > depth:
            depth, holding_move = answer
        return depth, answer.best if seat == self.mover else holding_move

    def moves_to_win(self, seat: int, most: int = UNLIMITED) -> int | None:
        """How many moves of its own the seat's fastest win takes, or None if more than `most`."""
        question, depth = Question(seat, counts_defences=False), 0
        while depth <= min(most, UNLIMITED):
            length = self._settle(question, depth).length
            if length <= depth:
                return depth
            depth = length
        return None

    def plies_to_draw(self) -> int:
        """The length of one game that perfect play can give, in a position known to be drawn."""
        start = self.game
        try:
            while not self.game.outcome:
                attempt = self._attempt(1 - self.mover, is_hopeless=True)
                self.play(self.or_favourite(self._finish(attempt).best))
            return self.game.move_count - start.move_count
        finally:
            self.game = start

    def winning_move(self) -> int:
        """A move that keeps the win of the seat to move."""
        return self._finish(self._attempt(self.mover)).best

    def defences(self, most: int) -> list[int]:
        """Some moves of a seat that is known to lose, those that hold out longest first."""
        winner, lengths = 1 - self.mover, {}
        for cell in self.favourites(most + _MORE_DEFENCES):
            with self.after(cell):
                lengths[cell] = self._finish(self._attempt(winner)).length
        return sorted(lengths, key=lengths.__getitem__, reverse=True)[:most]

    def _value(self) -> Generator[None, None, ProvenResult]:
        mover, holding_move = self.mover, -1
        attempts = {seat: self._attempt(seat) for seat in (mover, 1 - mover)}
        while attempts:
            for seat, attempt in list(attempts.items()):
                try:
                    next(attempt)
                except StopIteration as end:
                    length, best = end.value
                    if length < NEVER:
                        return ProvenResult(seat, best)
                    holding_move = max(holding_move, best)  # Only the rival's attempt gives one.
                    del attempts[seat]
                yield
        return ProvenResult(None, holding_move)

    def _attempt(self, seat: int, is_hopeless: bool = False) -> Generator[None, None, Answer]:
        """Settle whether the seat wins, by searches that take ever longer turns.

        Iterative deepening finds a short win on any board. A search to the end of the game is far
        quicker where there is no win, or only a long one.
        """
        plans = [_Plan(Question(seat), UNLIMITED)] if is_hopeless else self._plans(seat)
        nodes = _FIRST_NODES
        while True:
            for plan in list(plans):
                end = self.nodes + int(nodes * plan.share)
                try:
                    while answer := self._ask(plan.question, plan.depth, end - self.nodes):
                        if answer.length <= plan.depth:
                            return answer
                        if answer.length == NEVER:
                            if plan.question.attacks_tried == ALL:
                                return answer
                            plans.remove(plan)
                            break
                        plan.depth = answer.length
                except TooDeep:
                    plans.remove(plan)
                    if not any(plan.question.attacks_tried == ALL for plan in plans):
                        raise
            if answer := self._by_retrograde_analysis(seat, nodes):
                return answer
            nodes = min(2 * nodes, NO_NODE_LIMIT)
            yield

    def _plans(self, seat: int) -> list[_Plan]:
        deepening, to_the_end = _Plan(Question(seat), 1), _Plan(Question(seat), UNLIMITED)
        if len(self.game.free_points()) <= _MOST_CELLS_TO_SEARCH_OUT:
            return [deepening, to_the_end]
        to_the_end.share = _MINOR_SHARE
        if len(self.game.legal_points()) <= _MOST_CELLS_TO_SEARCH_OUT:
            return [deepening, to_the_end]
        deepening.share = _MINOR_SHARE
        narrow = [_Plan(Question(seat, attacks_tried=tried), 1) for tried in (THREATS, NEAR)]
        return [*narrow, deepening, to_the_end]

    def _by_retrograde_analysis(self, seat: int, nodes: int) -> Answer | None:
        """The answer, if the analysis rules a win out after about the time of so many nodes."""
        analysis, player = self._retrograde, player_of(self.game, seat)
        analysis.advance(nodes, self.clock)
        if not analysis.rules_out(self.game, player):
            return None
        if seat == self.mover:
            return Answer(NEVER)
        afters = {point: self.game.play(point) for point in self.game.legal_points()}
        holding = (point for point, after in afters.items() if analysis.rules_out(after, player))
        return Answer(NEVER, cell_of(self.game, next(holding)))

    def _settle(self, question: Question, depth: int) -> Answer:
        """The answer to one question, for which the table grows as it goes."""
        nodes = _FIRST_NODES
        while not (answer := self._ask(question, min(depth, UNLIMITED), nodes)):
            nodes = min(8 * nodes, NO_NODE_LIMIT)
        return answer

    def _ask(self, question: Question, depth: int, nodes: int) -> Answer | None:
        """The answer, or None if `nodes` are not enough. Raises NoAnswer once all are spent."""
        self._check_budget()
        nodes, is_alone = (
            min(nodes, self._node_limit - self.nodes),
            self._node_limit < NO_NODE_LIMIT,
        )
        return self._searcher.ask(self.game, question, depth, nodes, self.clock, is_alone)

    def _finish(self, search: Generator[None, None, _Result]) -> _Result:
        """Run a search to its end, unless the budget ends first."""
        try:
            while True:
                self._check_budget()
                next(search)
        except StopIteration as end:
            result: _Result = end.value
            return result

    def _check_budget(self) -> None:
        if self.clock.is_up() or self.nodes >= self._node_limit:
            raise NoAnswer("the solver's budget ran out before it had a proof")
