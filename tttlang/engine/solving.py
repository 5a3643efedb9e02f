"""The result of perfect play."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple

from tttlang.engine.general.proofs import Proofs
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.engine.running import (
    Clock,
    Scene,
    cell_of,
    in_parallel,
    memory_bytes,
    point_of,
    seat_player,
    thread_count,
)
from tttlang.game.game import Game
from tttlang.game.values import Player, Point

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
    solver = Solver(game, Clock(seconds), memory, threads)
    return solver.solve_cells() if all_cells else solver.solve()


def proven_cells(game: Game, limit: Limit) -> dict[Point, CellValue]:
    """The value of as many free cells as the limit allows."""
    solver = Solver(game, Clock.of(limit), limit.memory)
    solver.solve_some_cells()
    return solver.cells


class Solver:
    """One position's solving, which others may watch while it runs."""

    def __init__(
        self, game: Game, clock: Clock, memory: int = DEFAULT_MEMORY, threads: int | None = None
    ) -> None:
        if len(game.players) != 2:
            raise ValueError(f"solving is for two players, and this game has {len(game.players)}")
        self._game, self._clock = game, clock
        self._memory, self._threads = memory_bytes(memory), threads
        self._workers: list[Proofs] = []
        self.cells: dict[Point, CellValue] = {}

    @property
    def nodes(self) -> int:
        return sum(worker.prover.nodes for worker in self._workers)

    def solve(self) -> Solution:
        if self._game.outcome:
            return Solution(self._game.winner, None, 0)
        proofs = self._new_worker(self._memory)
        winner, best = proofs.value()
        best = best if best >= 0 else proofs.prover.favourite()
        return Solution(self._player(winner), point_of(self._game, best), self.nodes)

    def solve_cells(self) -> Solution:
        game = self._game
        if game.outcome:
            return self.solve()
        threads = thread_count(self._threads)
        first = self._new_worker(self._memory // threads)
        points = game.free_points()[::-1]
        patience = time.monotonic() + _SECONDS_BEFORE_THREADS
        while points and (threads == 1 or time.monotonic() < patience):
            self._solve_cell(first, points.pop())
        if points:
            idle: SimpleQueue[Proofs] = SimpleQueue()
            idle.put(first)
            for _ in range(threads - 1):
                idle.put(self._new_worker(self._memory // threads))
            jobs = [partial(self._solve_cell_on, idle, point) for point in points[::-1]]
            in_parallel(jobs, threads, self._clock)
        cells = tuple(self.cells[point] for point in game.free_points())
        best = max(cells, key=preference(game))
        return Solution(best.winner, best.point, self.nodes, cells)

    def solve_some_cells(self) -> None:
        """Fill `cells` with as many values as the time allows, the easiest first."""
        worker = self._new_worker(self._memory)
        nodes = 20
        while unknown := [point for point in self._game.free_points() if point not in self.cells]:
            for point in unknown:
                if self._clock.is_up():
                    return
                worker.allow(nodes, self._clock)
                try:
                    self._solve_cell(worker, point)
                except NoAnswer:
                    continue
            nodes *= 8

    def _new_worker(self, memory: int) -> Proofs:
        self._workers.append(Proofs(Scene.of(self._game), self._clock, memory))
        return self._workers[-1]

    def _solve_cell_on(self, idle: SimpleQueue[Proofs], point: Point, clock: Clock) -> None:
        worker = idle.get()
        try:
            worker.clock = clock
            self._solve_cell(worker, point)
        finally:
            idle.put(worker)

    def _solve_cell(self, proofs: Proofs, point: Point) -> None:
        seat, plies = value_after(proofs, cell_of(self._game, point))
        self.cells[point] = CellValue(point, self._player(seat), plies)

    def _player(self, seat: int | None) -> Player | None:
        return None if seat is None else seat_player(self._game, seat)


def value_after(proofs: Proofs, cell: int) -> tuple[int | None, int]:
    """The winning seat after this move, and the plies to the end with the move included."""
    mover, free = proofs.prover.mover, proofs.prover.free
    with proofs.after(cell) as won:
        if won:
            return mover, 1
        winner = proofs.value().winner
        if winner is None:
            return None, free
        return winner, 1 + proofs.plies(winner, proofs.moves_to_win(winner))


def preference(game: Game) -> Callable[[CellValue], tuple[int, int]]:
    """Orders values as the mover would: a fast win, a slow win, a draw, a slow loss."""
    return lambda value: (
        (0, 0)
        if value.winner is None
        else (1, -value.plies)
        if value.winner == game.to_move
        else (-1, value.plies)
    )
