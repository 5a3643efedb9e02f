"""The solver for any rules, with the same methods as the compiled one."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import TypeAlias, TypeVar

from tttlang.engine.any_rules.win_search import (
    NEVER,
    UNLIMITED,
    Answer,
    Question,
    TooDeep,
    WinSearch,
)
from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import cell_of, player_of, point_of, seat_of
from tttlang.engine.general.proofs.prover_driver import ProvenResult
from tttlang.engine.interface import NoAnswer
from tttlang.game import Game, Point

_Result = TypeVar("_Result")
_Name = TypeVar("_Name")
_Search: TypeAlias = Generator[None, None, Answer]
_MOST_CELLS_TO_SEARCH_OUT = 30  # With more free cells, only a short win is likely to be proved.
_TURNS_LEFT_OUT = 7
_MORE_DEFENCES = 10  # How many are compared besides those that are wanted.


class GameProofs:
    """Proves things about a game of two players under any rules, within a budget.

    Each method answers for `game` as it then stands, or raises NoAnswer. Cells and seats are
    numbered as the compiled engine numbers them, so that callers need not know which they have.
    """

    def __init__(self, game: Game, clock: Clock, memory: int, threads: int = 1) -> None:
        """Allow the searches this clock, `memory` bytes and so many threads."""
        self.game, self.clock, self.threads = game, clock, threads
        self._search, self._node_limit = WinSearch(game, memory), NO_NODE_LIMIT

    @property
    def nodes(self) -> int:
        """How many positions all the searches have visited so far."""
        return self._search.nodes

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
        return [self._cell(point) for point in self._search.order.choices(self.game)[:most]]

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
        return self._finish(self._ask(seat, plies)).length <= plies

    def plies_to_win(self, seat: int) -> tuple[int, int]:
        """The length of perfect play for a seat known to win, and its first cell or -1."""
        depth, holding_move = 0.0, None
        while (answer := self._finish(self._ask(seat, depth))).length > depth:
            depth, holding_move = answer.length, answer.best
        return int(depth), self._cell(answer.best if seat == self.mover else holding_move)

    def moves_to_win(self, seat: int, most: int = UNLIMITED) -> int | None:
        """How many moves of its own the seat's fastest win takes, or None if more than `most`."""
        question, depth = Question(player_of(self.game, seat), counts_defences=False), 0.0
        while depth <= most:
            length = self._finish(self._search.ask(self.game, question, depth)).length
            if length <= depth:
                return int(depth)
            depth = length
        return None

    def plies_to_draw(self) -> int:
        """The length of one game that perfect play can give, in a position known to be drawn."""
        start = self.game
        try:
            while not self.game.outcome:
                self.play(self._cell(self._finish(self._ask(1 - self.mover, UNLIMITED)).best))
            return self.game.move_count - start.move_count
        finally:
            self.game = start

    def winning_move(self) -> int:
        """A move that keeps the win of the seat to move."""
        return self._cell(self._finish(self._attempt(self.mover)).best)

    def defences(self, most: int) -> list[int]:
        """Some moves of a seat that is known to lose, those that hold out longest first."""
        winner, lengths = 1 - self.mover, {}
        for cell in self.favourites(most + _MORE_DEFENCES):
            with self.after(cell):
                lengths[cell] = self._finish(self._attempt(winner)).length
        return sorted(lengths, key=lengths.__getitem__, reverse=True)[:most]

    def _value(self) -> Generator[None, None, ProvenResult]:
        mover, holding_move = self.mover, None
        attempts = {seat: self._attempt(seat) for seat in (mover, 1 - mover)}
        while attempts:
            seat, (length, best) = yield from _first_to_end(attempts)
            if length < NEVER:
                return ProvenResult(seat, self._cell(best))
            holding_move = best or holding_move
        return ProvenResult(None, self._cell(holding_move))

    def _attempt(self, seat: int) -> _Search:
        """Settle whether the seat wins, by searches that take turns.

        Iterative deepening finds a short win on any board. A search to the end of the game is far
        quicker where there is no win, or only a long one.
        """
        question = Question(player_of(self.game, seat))
        full, to_the_end = self._deepen(question), self._ask(seat, UNLIMITED)
        if len(self.game.free_points()) > _MOST_CELLS_TO_SEARCH_OUT:
            to_the_end = _slowly(to_the_end)
        searches = {"full": full, "to the end": to_the_end}
        if len(self.game.legal_points()) > _MOST_CELLS_TO_SEARCH_OUT:
            searches["narrow"] = self._deepen(question._replace(is_narrow=True))
            searches["full"] = _slowly(full)
        while True:
            try:
                name, answer = yield from _first_to_end(searches)
            except TooDeep:
                if "full" not in searches:
                    raise
            else:
                if name != "narrow" or answer.length < NEVER:
                    return answer

    def _deepen(self, question: Question) -> _Search:
        # Most wins end on the winner's own move, so the depths between would seldom add anything.
        game = self.game
        depth = 1 if game.to_move == question.attacker else 2
        while True:
            answer = yield from self._search.ask(game, question, depth)
            if not depth < answer.length < NEVER:
                return answer
            depth += 2

    def _ask(self, seat: int, depth: float) -> _Search:
        return self._search.ask(self.game, Question(player_of(self.game, seat)), depth)

    def _finish(self, search: Generator[None, None, _Result]) -> _Result:
        """Run a search to its end, unless the budget ends first."""
        try:
            while not self.clock.is_up() and self.nodes < self._node_limit:
                next(search)
        except StopIteration as end:
            result: _Result = end.value
            return result
        except TooDeep:
            raise NoAnswer("the lines of play are too long to follow") from None
        raise NoAnswer("the solver's budget ran out before it had a proof")

    def _cell(self, point: Point | None) -> int:
        return cell_of(self.game, point) if point else -1


def _slowly(search: _Search) -> _Search:
    """The same search, which lets most of its turns go by."""
    while True:
        yield from repeat(None, _TURNS_LEFT_OUT)
        try:
            next(search)
        except StopIteration as end:
            answer: Answer = end.value
            return answer
        yield


def _first_to_end(
    searches: dict[_Name, _Search],
) -> Generator[None, None, tuple[_Name, Answer]]:
    """Run searches in turn until one ends or fails. Takes it out, and gives its key and answer."""
    while True:
        for name in list(searches):
            search = searches.pop(name)
            try:
                next(search)
            except StopIteration as end:
                return name, end.value
            searches[name] = search
            yield
