"""The result of perfect play."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple, TypeAlias

from tttlang.engine.general.boards import cell_of, player_of, point_of, position_of
from tttlang.engine.general.proofs import Proofs
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.engine.running import MEGABYTE, Clock, in_parallel, thread_count
from tttlang.game.game import Game
from tttlang.game.values import Player, Point

OnProgress: TypeAlias = Callable[[int, int], None]
"""Called often, from any thread, with the positions searched and the cells solved so far."""

_SECONDS_BEFORE_THREADS = 0.05


class CellValue(NamedTuple):
    """What perfect play gives after a move. `plies` counts the moves to the end, this one too."""

    point: Point
    winner: Player | None
    plies: int


class Solution(NamedTuple):
    winner: Player | None
    best: Point | None
    nodes: int
    cells: tuple[CellValue, ...] = ()


def solve(
    game: Game,
    *,
    seconds: float = DEFAULT_SECONDS,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    all_cells: bool = False,
) -> Solution:
    """Who wins with perfect play (None for a draw), and a move that keeps that result.

    Raises NoAnswer if `seconds` are not enough. `memory` is in megabytes.
    """
    return solve_within(game, Limit(seconds, memory, threads), all_cells)


def solve_within(
    game: Game, limit: Limit, all_cells: bool = False, on_progress: OnProgress | None = None
) -> Solution:
    solver = _Solver(game, limit, on_progress)
    if game.outcome:
        return Solution(game.winner, None, 0)
    return solver.solve_cells() if all_cells else solver.solve()


def proven_cells(game: Game, limit: Limit) -> dict[Point, CellValue]:
    """The value of as many free cells as the limit allows."""
    solver = _Solver(game, limit)
    if not game.outcome:
        solver.solve_some_cells()
    return solver.cells


def proofs_of(game: Game, limit: Limit) -> Proofs:
    """For several questions within one limit, whose time starts now."""
    return _Solver(game, limit).new_worker()


class _Solver:
    """One position's solving. Each thread has a worker, with a board and a table of its own."""

    def __init__(self, game: Game, limit: Limit, on_progress: OnProgress | None = None) -> None:
        if len(game.players) != 2:
            raise ValueError(f"solving is for two players, and this game has {len(game.players)}")
        self._game, self._limit = game, limit
        self._workers: list[Proofs] = []
        self.cells: dict[Point, CellValue] = {}
        self._clock = Clock.of(limit, partial(self._report, on_progress) if on_progress else None)

    def new_worker(self, among: int = 1) -> Proofs:
        memory = self._limit.memory * MEGABYTE // among
        self._workers.append(Proofs(position_of(self._game), self._clock, memory))
        return self._workers[-1]

    def solve(self) -> Solution:
        proofs = self.new_worker()
        winner, best = proofs.value()
        point = point_of(self._game, proofs.or_favourite(best))
        return Solution(self._player(winner), point, self._nodes())

    def solve_cells(self) -> Solution:
        game, threads = self._game, thread_count(self._limit)
        first = self.new_worker(threads)
        points = game.free_points()[::-1]
        patience = time.monotonic() + _SECONDS_BEFORE_THREADS
        while points and (threads == 1 or time.monotonic() < patience):
            self._solve_cell(first, points.pop())
        if points:
            idle: SimpleQueue[Proofs] = SimpleQueue()
            idle.put(first)
            for _ in range(threads - 1):
                idle.put(self.new_worker(threads))
            jobs = [partial(self._solve_cell_on, idle, point) for point in points[::-1]]
            in_parallel(jobs, threads, self._clock)
        cells = tuple(self.cells[point] for point in game.free_points())
        best = max(cells, key=self._preference)
        return Solution(best.winner, best.point, self._nodes(), cells)

    def solve_some_cells(self) -> None:
        """Fill `cells` with as many values as the time allows, the easiest first."""
        worker = self.new_worker()
        nodes = 20
        while unknown := [point for point in self._game.free_points() if point not in self.cells]:
            for point in unknown:
                if self._clock.is_up():
                    return
                worker.allow(nodes, self._clock)
                with suppress(NoAnswer):
                    self._solve_cell(worker, point)
            nodes *= 8

    def _report(self, on_progress: OnProgress) -> None:
        on_progress(self._nodes(), len(self.cells))

    def _nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def _solve_cell_on(self, idle: SimpleQueue[Proofs], point: Point, clock: Clock) -> None:
        worker = idle.get()
        try:
            worker.clock = clock
            self._solve_cell(worker, point)
        finally:
            idle.put(worker)

    def _solve_cell(self, proofs: Proofs, point: Point) -> None:
        with proofs.after(cell_of(self._game, point)) as won_by:
            if won_by >= 0:
                self.cells[point] = CellValue(point, self._player(won_by), 1)
                return
            winner = proofs.value().winner
            plies = proofs.position.free if winner is None else proofs.plies_to_win(winner)[0]
            self.cells[point] = CellValue(point, self._player(winner), 1 + plies)

    def _player(self, seat: int | None) -> Player | None:
        return None if seat is None else player_of(self._game, seat)

    def _preference(self, value: CellValue) -> tuple[int, int]:
        """Orders values as the mover would: a fast win, a slow win, a draw, a slow loss."""
        if value.winner is None:
            return 0, 0
        return (1, -value.plies) if value.winner == self._game.to_move else (-1, value.plies)
