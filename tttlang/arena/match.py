"""Plays a match: hands its games to an executor, and records each result as it comes."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from tttlang.arena.executors import NoWorkers, workers
from tttlang.arena.match_file import Log
from tttlang.arena.openings import Opening
from tttlang.arena.ratings import sprt
from tttlang.arena.referee import BATCH_SECONDS, Job, play_batch
from tttlang.arena.results import Result, Standings
from tttlang.arena.schedule import Plan
from tttlang.arena.summary import Sprt

_LARGEST_BATCH = 1000
_FAILED_ROUNDS = 3


class Match:
    def __init__(
        self, plan: Plan, openings: Sequence[Opening], log: Log | None, sprt_margin: float | None
    ) -> None:
        self.plan = plan
        self.standings = Standings(plan)
        self.test = None if sprt_margin is None else Sprt(sprt_margin, None)
        self._openings, self._log = openings, log

    def open(self, resumes: bool) -> None:
        if self._log and resumes:
            for result in self._log.resume():
                self.standings.add(result)
        elif self._log:
            self._log.create()

    def play(
        self, games: int, jobs: int | None, scheduler: str | None, on_game: Callable[[], None]
    ) -> None:
        """Play what is left of `games` at each table."""
        if self._is_decided():
            return
        with workers(jobs, scheduler) as (executor, width):
            for result in _results(self.plan, self._due(games), executor, width, bool(self._log)):
                if self._log:
                    self._log.append(result)
                self.standings.add(result)
                on_game()
                if self._is_decided():
                    break
        if self._log:
            self._log.sort()

    def _due(self, games: int) -> Iterator[Job]:
        book = self._openings
        for number in self.plan.indexes(games):
            if not (self._log and self._log.has(number)):
                yield Job(number, book[self.plan.round_of(number) % len(book)] if book else None)

    def _is_decided(self) -> bool:
        if self.test is None:
            return False
        stronger = sprt(self.standings.sets(whole_only=True), self.test.margin)
        self.test = self.test._replace(stronger=stronger)
        return stronger is not None


def _results(
    plan: Plan, jobs: Iterator[Job], executor: Executor, width: int, wants_text: bool
) -> Iterator[Result]:
    running: dict[Future[tuple[list[Result], float]], list[Job]] = {}
    returned: deque[Job] = deque()
    size, failures, window = 1, 0, 2 * width
    while True:
        while len(running) < window:
            batch = [returned.popleft() for _ in range(min(size, len(returned)))]
            batch += islice(jobs, size - len(batch))
            if not batch:
                break
            running[executor.submit(play_batch, plan, batch, wants_text)] = batch
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            batch = running.pop(future)
            try:
                played, seconds = future.result()
            except Exception as error:
                # A lost worker takes its games with it, unrecorded, so they are played again.
                played, failures = [], failures + 1
                if failures > _FAILED_ROUNDS * window:
                    raise NoWorkers(f"the workers keep failing: {error!r}") from error
            else:
                # Quick games go in batches, because one by one the handing over would cost more.
                fits = int(0.7 * BATCH_SECONDS * len(played) / max(seconds, 1e-6))
                size, failures = max(1, min(fits, 2 * size, _LARGEST_BATCH)), 0
            returned.extend(batch[len(played) :])
            yield from played
