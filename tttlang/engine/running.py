"""Sets the core's searches up from a Game, and runs them within a budget."""

import math
import os
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from threading import Event
from typing import NamedTuple, TypeVar

from tttlang.engine.general import gil
from tttlang.engine.general.geometry import Geometry
from tttlang.engine.general.position import Position
from tttlang.engine.general.task import COMPILED, Task
from tttlang.engine.interface import MAX_MEMORY, MAX_THREADS, Cancelled, Limit
from tttlang.game.game import Game
from tttlang.game.values import Player, Point

MEGABYTE = 1 << 20
NO_NODE_LIMIT = 1 << 60

_Position = TypeVar("_Position", bound=Position)
_Result = TypeVar("_Result")


class Clock:
    """When a search must end. `on_tick` is called often, from whichever thread is searching."""

    def __init__(
        self,
        seconds: float | None = None,
        stop: Event | None = None,
        on_tick: Callable[[], None] | None = None,
    ) -> None:
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self._stops = [stop] if stop else []
        self._on_tick = on_tick

    @classmethod
    def of(cls, limit: Limit, on_tick: Callable[[], None] | None = None) -> "Clock":
        """Starts the limit's time now."""
        return cls(limit.seconds, limit.stop, on_tick)

    def share(self, fraction: float = 1.0, stop: Event | None = None) -> "Clock":
        """A clock for this part of the time that is left."""
        part = Clock((self.deadline - time.monotonic()) * fraction, stop, self._on_tick)
        part._stops += self._stops
        return part

    def at_most(self, seconds: float | None) -> "Clock":
        part = self.share()
        if seconds is not None:
            part.deadline = min(self.deadline, time.monotonic() + seconds)
        return part

    def is_up(self) -> bool:
        if any(stop.is_set() for stop in self._stops):
            raise Cancelled
        if self._on_tick:
            self._on_tick()
        return time.monotonic() >= self.deadline


def run(task: Task, clock: Clock, nodes: int = NO_NODE_LIMIT) -> bool:
    """True if the task finished before its time or its nodes ran out."""
    task.halted = clock.is_up()
    if not task.halted:
        task.node_limit = task.nodes + nodes
        task.watcher = clock.is_up
        gil.run(task)
        task.watcher = None
    if error := task.error:
        task.error = None
        raise error
    return not task.halted


def in_parallel(
    jobs: Sequence[Callable[[Clock], _Result]], threads: int, clock: Clock
) -> list[_Result]:
    """The jobs' results, in order. A failure or Ctrl-C stops them all."""
    if threads == 1 or len(jobs) < 2:
        return [job(clock) for job in jobs]
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

    abandon = Event()
    shared = clock.share(stop=abandon)
    pool = ThreadPoolExecutor(threads)
    try:
        futures = [pool.submit(job, shared) for job in jobs]
        for future in wait(futures, return_when=FIRST_EXCEPTION).done:
            future.result()
        return [future.result() for future in futures]
    finally:
        abandon.set()
        pool.shutdown(cancel_futures=True)


def thread_count(wanted: int | None) -> int:
    if wanted is None:
        return min(os.cpu_count() or 1, 8) if COMPILED else 1
    if not 1 <= wanted <= MAX_THREADS:
        raise ValueError(f"threads is 1 to {MAX_THREADS}")
    return wanted


def memory_bytes(megabytes: int) -> int:
    if not 1 <= megabytes <= MAX_MEMORY:
        raise ValueError(f"memory is 1 to {MAX_MEMORY} megabytes")
    return megabytes * MEGABYTE


geometry = lru_cache(maxsize=8)(Geometry)


def cell_of(game: Game, point: Point) -> int:
    return (point.y - 1) * game.board.width + point.x - 1


def point_of(game: Game, cell: int) -> Point:
    y, x = divmod(cell, game.board.width)
    return Point(x + 1, y + 1)


def played_cells(game: Game) -> list[int]:
    return [cell_of(game, choice.point) for choice in game.choices]


class Scene(NamedTuple):
    """Stones on a board. Unlike a Game, they need not have been played in turn."""

    geometry: Geometry
    exact: bool
    stones: Sequence[tuple[int, int]]
    """Each as its seat and its cell."""
    mover: int

    @classmethod
    def of(cls, game: Game) -> "Scene":
        board, players = game.board, len(game.players)
        stones = [(turn % players, cell) for turn, cell in enumerate(played_cells(game))]
        shape = geometry(board.width, board.height, game.win_length, players)
        return cls(shape, game.exact, stones, game.move_count % players)

    def build(self, kind: Callable[..., _Position], *settings: int) -> _Position:
        """One of the core's searches, standing at this position."""
        position = kind(self.geometry, self.exact, *settings)
        for seat, cell in self.stones:
            position.mover = seat
            position.play(cell)
        position.mover = self.mover
        return position


def seat_player(game: Game, seat: int) -> Player:
    """Seats count from whoever moved first."""
    return game.players[(game.players.index(game.first_player) + seat) % len(game.players)]
