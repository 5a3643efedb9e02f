"""Hands a match's games to its workers, and brings back what came of each."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import chain, islice
from typing import TypeAlias

from tttlang.arena.errors import MatchError
from tttlang.arena.ratings.results import NOBODY
from tttlang.arena.referee import TIME_OUTS_ALLOWED, GameJob, MatchPlan, PlayedGame, StartResult
from tttlang.arena.workers.cluster import Cluster
from tttlang.arena.workers.local import LocalWorkers
from tttlang.arena.workers.tasks import BATCH_SECONDS, play_batch
from tttlang.textio.errors import reason

_LARGEST_BATCH = 1000
_FAILURES_A_WORKER = 6

Workers: TypeAlias = LocalWorkers | Cluster
"""Where games are played. The two have the same methods."""


def worker_failure(error: Exception) -> MatchError:
    """The MatchError for a fault that is no entrant's, such as too few file descriptors."""
    cause = reason(error) or type(error).__name__
    return MatchError(f"the games cannot be played, through no fault of an entrant: {cause}")


def dispatch(
    terms: MatchPlan, jobs: Iterator[GameJob], workers: Workers, left_out: Collection[int]
) -> Iterator[PlayedGame | StartResult]:
    """Have the workers play the games, and yield what came of each as it arrives.

    The games of those who are `left_out` are skipped. The caller may add to that as it goes.
    """
    running: dict[Future[tuple[list[PlayedGame | StartResult], float]], list[GameJob]] = {}
    returned: deque[GameJob] = deque()
    time_outs: Counter[int] = Counter()
    size, failures = 1, 0

    def is_due(job: GameJob) -> bool:
        pairing = terms.schedule.pairing_of(job.number) if left_out else ()
        return not any(entrant in left_out for entrant in pairing)

    while True:
        barred = {entrant for entrant, count in time_outs.items() if count >= TIME_OUTS_ALLOWED}
        # A second batch for each worker keeps it busy, but would miss the news of a time-out.
        window = workers.jobs_at_once * (1 if len(time_outs) > len(barred) else 2)
        while len(running) < window:
            again = (returned.popleft() for _ in range(len(returned)))
            batch = list(islice(filter(is_due, chain(again, jobs)), size))
            if not batch:
                break
            running[workers.submit(play_batch, terms, batch, barred)] = batch
        if not running:
            return
        done = wait(running, timeout=1, return_when=FIRST_COMPLETED).done
        if not done:
            workers.check()
        for future in [each for each in running if each in done]:
            batch = running.pop(future)
            try:
                outcomes, seconds = future.result()
            except Exception as error:
                # A lost worker takes its games with it, unrecorded, so they are played again.
                workers.check()
                outcomes, failures = [], failures + 1
                if failures > _FAILURES_A_WORKER * workers.jobs_at_once:
                    raise worker_failure(error) from error
            else:
                # Quick games go in batches, because one by one the handing over would cost more.
                fits = int(0.7 * BATCH_SECONDS * len(outcomes) / max(seconds, 1e-6))
                size, failures = max(1, min(fits, 2 * size, _LARGEST_BATCH)), 0
            returned.extend(batch[len(outcomes) :])
            for outcome in outcomes:
                if isinstance(outcome, PlayedGame):
                    _count_time_outs(time_outs, outcome)
                yield outcome


def _count_time_outs(in_a_row: Counter[int], played: PlayedGame) -> None:
    """Update how many games in a row each entrant has lost on time."""
    forfeiter = played.result.forfeiter
    if played.timed_out:
        in_a_row[forfeiter] += 1
        return
    # One whose opponent forfeited may not have been asked for a move at all.
    for entrant in played.result.seating if forfeiter == NOBODY else [forfeiter]:
        if in_a_row[entrant] < TIME_OUTS_ALLOWED:
            del in_a_row[entrant]
