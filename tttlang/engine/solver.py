"""The exact solver: the result of perfect play, for a position or for each of its cells."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeAlias

from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock, in_parallel, thread_count
from tttlang.engine.general.boards.from_game import (
    cell_of,
    has_fast_board,
    player_of,
    point_of,
    seat_of,
)
from tttlang.engine.general.proofs.combined_solver import DeepProofs
from tttlang.engine.interface import (
    DEFAULT_MEMORY,
    DEFAULT_SECONDS,
    CellValue,
    Limit,
    NoAnswer,
    Solution,
)
from tttlang.game import Game, Player, Point
from tttlang.textio.display import counted

if TYPE_CHECKING:
    from tttlang.engine.any_rules.proofs import GameProofs

OnProgress: TypeAlias = Callable[[int, str], None]
"""Called often, from any thread, with the positions searched and any words on what is proved."""

AnyProofs: TypeAlias = "DeepProofs | GameProofs"
"""The compiled solver, or the slow one that plays any rules. They answer the same questions."""

_SECONDS_BEFORE_THREADS = 0.05
_FIRST_NODES_A_CELL = 200


class PartlySolved(NoAnswer):
    """The time ran out before every cell had its value. These are the ones that were proved."""

    def __init__(self, cells: tuple[CellValue, ...] = ()) -> None:
        super().__init__("the solver's budget ran out before it had a proof for every cell")
        self.cells = cells
        """Where only the winner was proved, and not the length, `plies` is 0."""


class LengthUnknown(NoAnswer):
    """The time ran out after the winner was proved, but before the length of the win was."""

    def __init__(self, winner: Player) -> None:
        super().__init__(f"{winner} wins, but the solver's budget ran out before it knew how fast")
        self.winner = winner


def solve(
    game: Game,
    *,
    seconds: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    all_cells: bool = False,
    fastest: bool = False,
) -> Solution:
    """Who wins with perfect play (None for a draw), and a move that keeps that result.

    With `fastest` that move is the fastest win or the slowest loss, and `plies` is its length.
    Raises NoAnswer if `seconds` are not enough. `memory` is in megabytes.
    """
    solution = solve_within(game, Limit(seconds, memory, threads), all_cells, fastest=fastest)
    solution._game = game
    return solution


def solve_within(
    game: Game,
    limit: Limit,
    all_cells: bool = False,
    on_progress: OnProgress | None = None,
    fastest: bool = False,
) -> Solution:
    """Solve as `solve` does, under a `Limit`, and with reports of progress."""
    solver = _Solver(game, limit, on_progress)
    if game.outcome:
        solution = Solution(game.winner, None, 0)
    elif all_cells:
        solution = solver.solve_cells()
    else:
        return solution_by(solver.new_worker(), game, fastest)
    if fastest and solution.winner:
        solution.plies = next((c.plies for c in solution.cells if c.point == solution.best), 0)
    return solution


def proven_cells(game: Game, limit: Limit) -> dict[Point, CellValue]:
    """The value of as many legal cells as the limit allows."""
    try:
        cells = solve_within(game, limit, all_cells=True).cells
    except PartlySolved as partly:
        cells = partly.cells
    return {cell.point: cell for cell in cells if cell.plies}


def new_proofs(game: Game, clock: Clock, memory: int, threads: int = 1) -> AnyProofs:
    """The fastest solver that is sound for the game's rules, with `memory` bytes."""
    if has_fast_board(game.rules):
        return DeepProofs(game, clock, memory, threads)
    from tttlang.engine.any_rules.proofs import GameProofs  # A plain game need not load it.
    from tttlang.engine.gravity.proofs import GravityProofs
    from tttlang.engine.gravity.searcher import takes_rules
    from tttlang.engine.winning_sets.proofs import SetProofs
    from tttlang.engine.winning_sets.sets import winning_sets

    if takes_rules(game.rules):
        return GravityProofs(game, clock, memory, threads)
    if sets := winning_sets(game.rules):
        return SetProofs(sets, game, clock, memory, threads)
    return GameProofs(game, clock, memory, threads)


def proofs_of(game: Game, limit: Limit, on_progress: OnProgress | None = None) -> AnyProofs:
    """A prover at the game's position, for several questions within one limit from now on."""
    return _Solver(game, limit, on_progress).new_worker()


def solution_by(proofs: AnyProofs, game: Game, fastest: bool = False) -> Solution:
    """The solution of an unfinished game, from a prover that stands at its position."""
    (seat, best), plies = proofs.value(), None
    winner = None if seat is None else player_of(game, seat)
    if fastest and seat is not None:
        try:
            plies, best = proofs.plies_to_win(seat)
        except NoAnswer:
            raise LengthUnknown(player_of(game, seat)) from None
    solution = Solution(winner, point_of(game, proofs.or_favourite(best)), proofs.nodes)
    solution.plies = plies
    return solution


class _Solver:
    """One position's solving. Each thread has a worker, with a board and a table of its own."""

    def __init__(self, game: Game, limit: Limit, on_progress: OnProgress | None = None) -> None:
        if len(game.players) != 2:
            raise ValueError(f"solving is for two players, and this game has {len(game.players)}")
        self._game, self._limit = game, limit
        self._workers: list[AnyProofs] = []
        self._idle: SimpleQueue[AnyProofs] = SimpleQueue()
        self._cells: dict[Point, CellValue] = {}
        report = (lambda: on_progress(self._nodes(), self._progress())) if on_progress else None
        self._clock = Clock.of(limit, report)

    def new_worker(self, among: int = 1) -> AnyProofs:
        """Another prover at the position, which shares the memory and threads among so many."""
        memory, threads = self._limit.memory * MEGABYTE, thread_count(self._limit)
        self._workers.append(new_proofs(self._game, self._clock, memory // among, threads // among))
        return self._workers[-1]

    def solve_cells(self) -> Solution:
        """The solution with the value of every legal cell, or else PartlySolved.

        Gives each unsolved cell ever more nodes, so that no easy one waits for a hard one.
        """
        legal = self._game.legal_points()
        # A variant's solver has its threads share one table, which is worth more than a cell each.
        threads = thread_count(self._limit) if has_fast_board(self._game.rules) else 1
        self._idle.put(self.new_worker(threads))
        threads_from = time.monotonic() + _SECONDS_BEFORE_THREADS
        unsolved, nodes = legal, _FIRST_NODES_A_CELL
        while unsolved and not self._clock.is_up():
            while len(self._workers) < threads and time.monotonic() > threads_from:
                self._idle.put(self.new_worker(threads))
            jobs = [partial(self._solve_cell, point, nodes) for point in unsolved]
            in_parallel(jobs, len(self._workers), self._clock)
            unsolved = [at for at in unsolved if not (at in self._cells and self._cells[at].plies)]
            nodes = min(8 * nodes, NO_NODE_LIMIT)
        cells = tuple(self._cells[point] for point in legal if point in self._cells)
        if unsolved:
            raise PartlySolved(cells)
        best = max(cells, key=self._preference)
        return Solution(best.winner, best.point, self._nodes(), cells)

    def _nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def _progress(self) -> str:
        if self._cells:
            return f"{counted(len(self._cells), 'cell')} solved"
        return self._workers[0].progress if self._workers else ""

    def _solve_cell(self, point: Point, nodes: int, clock: Clock) -> None:
        if clock.is_up():
            return
        proofs = self._idle.get()
        proofs.allow(nodes, clock)
        try:
            with suppress(NoAnswer), proofs.after(cell_of(self._game, point)) as won_by:
                if won_by >= 0:
                    self._note(point, won_by, 1)
                    return
                known = self._cells.get(point)  # An earlier round may have proved the winner.
                if known and known.winner:
                    seat: int | None = seat_of(self._game, known.winner)
                else:
                    seat = proofs.value().winner
                if seat is None:
                    self._note(point, None, 1 + proofs.plies_to_draw())
                    return
                self._note(point, seat, 0)
                self._note(point, seat, 1 + proofs.plies_to_win(seat)[0])
        finally:
            self._idle.put(proofs)

    def _note(self, point: Point, seat: int | None, plies: int) -> None:
        winner = None if seat is None else player_of(self._game, seat)
        self._cells[point] = CellValue(point, winner, plies)

    def _preference(self, value: CellValue) -> tuple[int, int]:
        """Orders values as the mover would: a fast win, a slow win, a draw, a slow loss."""
        if value.winner is None:
            return 0, 0
        return (1, -value.plies) if value.winner == self._game.to_move else (-1, value.plies)
