"""Runs the compiled search on a `Game`: which rules it takes, its threads, and its table's size."""

from functools import partial
from typing import NamedTuple

from tttlang.engine.clock import Clock, in_parallel
from tttlang.game import Game, Point, Rules
from tttlang.game.rules.board import Blocked, Gravity
from tttlang.game.rules.lines import Misere
from tttlang.game.rules.turns import MoveLimit

try:
    from tttlang.engine.gravity import native as native
except ImportError:  # Installed without a C compiler.
    native = None  # type: ignore[assignment]

_NODES_BEFORE_THREADS = 20_000
_NODES_A_SLOT = 3
"""The table grows only when it is so overfull: a small one is faster, and keeps what matters."""


def takes_rules(rules: Rules) -> bool:
    """Whether the search is built, and is sound for these rules."""
    return (
        native is not None
        and rules.seats == 2
        and Gravity() in rules.added
        and rules.has_only(Gravity, Misere, Blocked, MoveLimit)
        and native.fits(rules.board.width, rules.board.height)
    )


class Position(NamedTuple):
    """The mover's stones, the opponent's and the empty cells, a bit for each."""

    mine: int
    theirs: int
    empty: int


class Searcher:
    """Answers whether the mover can get a score, for any position under one set of rules."""

    def __init__(self, rules: Rules, memory: int, threads: int) -> None:
        width, self._height = rules.board.width, rules.board.height
        is_misere = Misere() in rules.added
        self._prover = native.Prover(width, self._height, rules.win_length or 0, is_misere, memory)
        self._threads = threads
        blocked = sum(map(self._bit, rules.geometry.blocked))
        self._cells = self._prover.cells - blocked

    @property
    def nodes(self) -> int:
        """How many positions have been searched so far."""
        return self._prover.nodes

    def position_of(self, game: Game) -> Position:
        """The position of an unfinished game."""
        stones, mover = [0, 0], game.to_move
        for point, owner in game.stones().items():
            stones[owner is not mover] |= self._bit(point)
        return Position(stones[0], stones[1], self._cells - sum(stones))

    def search(
        self, position: Position, need: int, node_limit: int, clock: Clock
    ) -> tuple[int, Point] | None:
        """A lower bound of at least `need` with a move that gets it, or else an upper bound.

        Gives None if the time runs out first, or `nodes` reaches the limit. The search runs in
        stages, between which the table grows and more threads join. Each stage starts from the
        root, and the table brings it back to where the last one stopped.
        """
        prover, alone_until = self._prover, self.nodes + _NODES_BEFORE_THREADS
        while self.nodes < node_limit and not clock.is_up():
            while prover.can_grow and self.nodes >= _NODES_A_SLOT * prover.slots:
                prover.grow()
            end = min(node_limit, _NODES_A_SLOT * prover.slots) if prover.can_grow else node_limit
            threads = self._threads if self.nodes >= alone_until else 1
            if threads < self._threads:
                end = min(end, alone_until)
            prover.set_up(*position)
            job = partial(self._search, need, -((self.nodes - end) // threads), threads > 1)
            for score, number in filter(None, in_parallel([job] * threads, threads, clock)):
                x, row = divmod(number, self._height + 1)
                return score, Point(x + 1, self._height - row)
        return None

    def _search(
        self, need: int, nodes: int, has_company: bool, clock: Clock
    ) -> tuple[int, int] | None:
        return self._prover.search(need, nodes, clock.is_up, has_company)

    def _bit(self, point: Point) -> int:
        return 1 << (point.x * (self._height + 1) - 1 - point.y)
