"""Runs searches against the clock, on one thread or several."""

import math
import os
import time
from collections.abc import Callable, Sequence
from threading import Event
from typing import TypeVar

from tttlang.engine import gil
from tttlang.engine.interface import Cancelled, Limit
from tttlang.engine.search import COMPILED, Search

MEGABYTE = 1 << 20
NO_NODE_LIMIT = 1 << 60

_Result = TypeVar("_Result")


class Clock:
    """The deadline of a running search, with the events that can cancel it.

    `on_tick` is called often, from any searching thread.
    """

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
        """A clock for the limit's time, which starts now."""
        return cls(limit.seconds, limit.stop, on_tick)

    def share(self, fraction: float = 1.0, stop: Event | None = None) -> "Clock":
        """A clock for this part of the time that is left."""
        part = Clock((self.deadline - time.monotonic()) * fraction, stop, self._on_tick)
        part._stops += self._stops
        return part

    def at_most(self, seconds: float | None) -> "Clock":
        """A clock that ends with this one, or in so many seconds if that is sooner."""
        part = self.share()
        if seconds is not None:
            part.deadline = min(self.deadline, time.monotonic() + seconds)
        return part

    def is_up(self) -> bool:
        """Whether the time has run out. Raises Cancelled if the search was told to stop."""
        if any(stop.is_set() for stop in self._stops):
            raise Cancelled
        if self._on_tick:
            self._on_tick()
        return time.monotonic() >= self.deadline


def run(search: Search, clock: Clock, nodes: int = NO_NODE_LIMIT) -> bool:
    """Run a search without the GIL. True if it finished before its time or its nodes ran out."""
    budget = search.budget
    budget.halted = clock.is_up()
    if not budget.halted:
        budget.node_limit = budget.nodes + nodes
        budget.watcher = clock.is_up
        gil.run(search)
        budget.watcher = None
    if error := budget.error:
        budget.error = None
        raise error
    return not budget.halted


def in_parallel(
    jobs: Sequence[Callable[[Clock], _Result]], threads: int, clock: Clock
) -> list[_Result]:
    """Run jobs on so many threads, and give their results in order.

    A failure or Ctrl-C stops them all.
    """
    if threads == 1 or len(jobs) < 2:
        return [job(clock) for job in jobs]
    from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
    from contextvars import copy_context

    abandon = Event()
    shared = clock.share(stop=abandon)
    pool = ThreadPoolExecutor(threads)
    try:
        # A job's reports of progress name cells as the caller's context counts rows.
        futures = [pool.submit(copy_context().run, job, shared) for job in jobs]
        running = set(futures)
        while running:
            # On Windows, a wait without a timeout does not hear Ctrl-C.
            done, running = wait(running, timeout=0.1, return_when=FIRST_EXCEPTION)
            for future in done:
                future.result()
        return [future.result() for future in futures]
    finally:
        abandon.set()
        pool.shutdown(cancel_futures=True)


def thread_count(limit: Limit) -> int:
    """The limit's threads or, by default, one for each core up to eight; uncompiled, one."""
    return limit.threads or (min(os.cpu_count() or 1, 8) if COMPILED else 1)
