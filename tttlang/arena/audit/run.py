"""Audits entrants side by side, with one solver for them all."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Event

from tttlang.arena.audit.auditor import Auditor
from tttlang.arena.audit.findings import Findings
from tttlang.arena.audit.questioner import Questioner
from tttlang.arena.entrants.bots import contestant
from tttlang.arena.entrants.entrant import Entrant, with_unique_names
from tttlang.arena.entrants.launch import Launch
from tttlang.arena.errors import MatchError
from tttlang.arena.setup.check_match import check_openings, resolve_entrants, time_control
from tttlang.arena.setup.opening import Opening
from tttlang.arena.setup.settings import Settings
from tttlang.engine.interface import SOLVING, Cancelled, Limit
from tttlang.engine.positions import has_more_positions_than
from tttlang.engine.shared_solver import SharedSolver
from tttlang.game import Game

MOST_POSITIONS = 200_000
"""No bot is asked in more positions than this."""
_MOST_ESTIMATED_A_SEAT = 40_000


class TooLarge(MatchError):
    """A bot would reach too many positions to be asked in them all."""


class Audit:
    """The audit of some entrants in one game. Making it raises MatchError if it cannot be done.

    Of the settings it uses the times, `seed` and `jobs`. The limit is the solver's for a position.
    """

    def __init__(
        self,
        entrants: Iterable[str | Entrant],
        start: Game,
        settings: Settings,
        limit: Limit = SOLVING,
        sample: int | None = None,
    ) -> None:
        if len(start.players) != 2:
            raise MatchError(f"an audit is for two players, and this game has {len(start.players)}")
        if start.outcome:
            raise MatchError("the game is over, so there is no move to ask for")
        given, self._launches = resolve_entrants(entrants, start)
        self.entrants = with_unique_names(given, {})
        check_openings([Opening.of(start)], given, start.rules)
        if sample is None and any(
            has_more_positions_than(start, _MOST_ESTIMATED_A_SEAT, bot) for bot in start.players
        ):
            raise TooLarge("this game is too large to ask a bot in every position")
        self._start, self._settings, self._sample = start, settings, sample
        self._stop = Event()
        self._solver = SharedSolver(start, replace(limit, stop=self._stop))

    def findings(
        self, on_position: Callable[[Findings], object] | None = None
    ) -> Generator[Findings, None, None]:
        """Audit each entrant, and give their findings in order. Closing this ends the programs.

        `on_position` is called from any thread, with the findings so far, before each position.
        """
        jobs = [
            (Findings(entrant), launch, on_position)
            for entrant, launch in zip(self.entrants, self._launches, strict=True)
        ]
        # A thread waits for each program. Our own bots think on this one, where Ctrl-C stops them.
        pool = ThreadPoolExecutor(self._settings.jobs or min(os.cpu_count() or 1, 8))
        try:
            futures = [
                None if job[0].entrant.kind == "bot" else pool.submit(self._audit, *job)
                for job in jobs
            ]
            for job, future in zip(jobs, futures, strict=True):
                # On Windows, a wait without a timeout does not hear Ctrl-C.
                while future and not wait([future], timeout=0.1).done:
                    pass
                yield future.result() if future else self._audit(*job)
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)

    def _audit(
        self, found: Findings, launch: Launch, on_position: Callable[[Findings], object] | None
    ) -> Findings:
        def before_position() -> None:
            if self._stop.is_set():
                raise Cancelled
            if on_position:
                on_position(found)

        settings = self._settings
        bot = contestant(found.entrant, launch, settings.start_time, self._stop)
        questioner = Questioner(bot, self._start, time_control(found.entrant, settings))
        try:
            Auditor(found, questioner, self._solver, settings.seed or 0).run(
                self._start, self._sample or MOST_POSITIONS, bool(self._sample), before_position
            )
        finally:
            bot.close(politely=not self._stop.is_set())
        return found
