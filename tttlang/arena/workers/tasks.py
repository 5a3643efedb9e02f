"""What a worker does, whether it is a local process or one of a cluster's."""

import atexit
import time
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from threading import Lock, Timer

from tttlang.arena.entrants.bots import contestant
from tttlang.arena.entrants.contestant import Contestant
from tttlang.arena.referee import GameJob, MatchPlan, PlayedGame, StartResult, play, try_starting

BATCH_SECONDS = 0.1
_IDLE_SECONDS = 30
_STARTS_AT_ONCE = 4


class _ContestantPool:
    """Keeps a match's programs running between games. Each thread borrows a set of its own."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[tuple[MatchPlan, list[Contestant]]] = []
        self._busy: list[list[Contestant]] = []
        self._timer: Timer | None = None

    @contextmanager
    def acquire(self, terms: MatchPlan) -> Iterator[list[Contestant]]:
        """Lend one thread a contestant for each entrant, reusing idle ones of the same match."""
        # A brain may be given its name between its first start and its first game.
        terms = terms._replace(entrants=tuple(replace(each, name=None) for each in terms.entrants))
        with self._lock:
            if kept := next((each for each in self._idle if each[0] == terms), None):
                self._idle.remove(kept)
                contestants = kept[1]
            else:
                pairs = zip(terms.entrants, terms.launches, strict=True)
                contestants = [contestant(*pair, terms.start_time) for pair in pairs]
            self._busy.append(contestants)
        try:
            yield contestants
        except BaseException:
            # A program that was left in the middle of a move is of no use for the next game.
            for each in contestants:
                each.close(politely=False)
            raise
        finally:
            self._release(terms, contestants)

    def _release(self, terms: MatchPlan, contestants: list[Contestant]) -> None:
        with self._lock:
            self._busy.remove(contestants)
            self._idle.append((terms, contestants))
            # A cluster's worker outlives the match, and is not told if the match was killed.
            if self._timer:
                self._timer.cancel()
            self._timer = Timer(_IDLE_SECONDS, self.close_programs)
            self._timer.daemon = True
            self._timer.start()

    def close_programs(self, busy_too: bool = False) -> None:
        with self._lock:
            idle = [contestants for _, contestants in self._idle]
            busy = list(self._busy) if busy_too else []
            self._idle.clear()
        for contestants in [*busy, *idle]:
            for each in contestants:
                each.close(politely=contestants in idle)


_pool = _ContestantPool()
atexit.register(_pool.close_programs, True)


def close_programs(busy_too: bool = False) -> None:
    """End the programs that this worker has started."""
    _pool.close_programs(busy_too)


def try_entrants(terms: MatchPlan, asks_names: bool) -> list[StartResult]:
    """Start every entrant. Those that do start are kept running for their first games."""
    with _pool.acquire(terms) as contestants, ThreadPoolExecutor(_STARTS_AT_ONCE) as threads:
        starts = [
            threads.submit(try_starting, terms, entrant, each, asks_names)
            for entrant, each in enumerate(contestants)
        ]
        return [start.result() for start in starts]


def play_batch(
    terms: MatchPlan, jobs: Sequence[GameJob], barred: Collection[int]
) -> tuple[list[PlayedGame | StartResult], float]:
    """Play the first few jobs, and return what came of them and the seconds taken.

    It stops after BATCH_SECONDS, so that no result is held back for long.
    """
    start = time.monotonic()
    outcomes: list[PlayedGame | StartResult] = []
    with _pool.acquire(terms) as contestants:
        for job in jobs:
            outcomes.append(play(terms, job, contestants, barred))
            if time.monotonic() - start > BATCH_SECONDS:
                break
    return outcomes, time.monotonic() - start
