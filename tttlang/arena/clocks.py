"""Time controls, and the clocks that measure how long an entrant thinks."""

import time
from threading import Lock, Thread
from typing import NamedTuple

DEFAULT_GRACE = 1.0
DEFAULT_START_TIME = 10.0
UNTIMED_SECONDS = 30.0
"""With no limit of any kind, a program still forfeits after this long."""
MOVES_TO_PLAN_FOR = 20
_HEARTBEAT_SECONDS = 0.05
_LONGEST_GAP_WHILE_RUNNING = 0.25


class TimeControl(NamedTuple):
    """A player's limits in seconds: for a move, for a game, added per move, and forgiven."""

    move_time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    grace: float = DEFAULT_GRACE


class TimeUsed(NamedTuple):
    """The time that a player took over some moves: in all, and for the longest of them."""

    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def plus(self, other: "TimeUsed") -> "TimeUsed":
        """The time used over both sets of moves together."""
        longest = max(self.longest, other.longest)
        return TimeUsed(self.moves + other.moves, self.seconds + other.seconds, longest)


class PlayerClock:
    """Measures one entrant's moves in one game, and keeps its remaining time."""

    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self.left = control.clock
        """Seconds on the game clock. Grace takes it below zero, and so is given only once."""
        self._began = 0.0
        self.used = TimeUsed()

    def start(self) -> float:
        """Start timing a move, and return the seconds after which it is too late."""
        self._began = running_time()
        return self._allowed()

    def remaining(self) -> float:
        """The seconds from now after which the current move is too late."""
        return self._allowed() - self.elapsed()

    def _allowed(self) -> float:
        move_time, left = self.control.move_time, self.left
        if left is None:
            return UNTIMED_SECONDS if move_time is None else move_time + self.control.grace
        return min(left, move_time or left) + self.control.grace

    def elapsed(self) -> float:
        """The seconds since the current move was asked for."""
        return running_time() - self._began

    def fair_share(self) -> float | None:
        """The seconds that a bot with no plan of its own should take, or None if untimed."""
        move_time = self.control.move_time
        if self.left is None:
            return move_time
        share = min(self.left / MOVES_TO_PLAN_FOR + self.control.increment, self.left / 2)
        return max(0.001, min(share, move_time or share))

    def stop(self) -> float:
        """Stop timing the move, charge it to the clock, and return its seconds."""
        seconds = self.elapsed()
        self.used = self.used.plus(TimeUsed(1, seconds, seconds))
        if self.left is not None:
            self.left += self.control.increment - seconds
        return seconds


class _RunningTime:
    """A clock that stops while this process is suspended, so that nobody loses on time by that.

    A thread reads it often. A long gap between two readings means that we were stopped.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._last_reading: float | None = None
        self._suspended = 0.0

    def __call__(self) -> float:
        with self._lock:
            now = time.perf_counter()  # On Windows, monotonic() ticks only every 16 ms.
            if self._last_reading is None:
                Thread(target=self._keep_reading, daemon=True).start()
            elif now - self._last_reading > _LONGEST_GAP_WHILE_RUNNING:
                self._suspended += now - self._last_reading - _HEARTBEAT_SECONDS
            self._last_reading = now
            return now - self._suspended

    def _keep_reading(self) -> None:
        while True:
            time.sleep(_HEARTBEAT_SECONDS)
            self()


running_time = _RunningTime()
