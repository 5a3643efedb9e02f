"""How long an entrant may think, and how long it has."""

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
    """Seconds for one move, for a whole game, added after each move, and forgiven."""

    move_time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    grace: float = DEFAULT_GRACE


class TimeUsed(NamedTuple):
    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def plus(self, other: "TimeUsed") -> "TimeUsed":
        longest = max(self.longest, other.longest)
        return TimeUsed(self.moves + other.moves, self.seconds + other.seconds, longest)


class PlayerClock:
    """One entrant's time in one game."""

    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self.left = control.clock
        """It goes below zero as grace is used, so a game clock's grace is given only once."""
        self._began = 0.0
        self.used = TimeUsed()

    def start(self) -> float:
        """The move is asked for now. Gives the seconds after which it is lost."""
        self._began = running_time()
        move_time, left = self.control.move_time, self.left
        if left is None:
            return UNTIMED_SECONDS if move_time is None else move_time + self.control.grace
        return min(left, move_time or left) + self.control.grace

    def elapsed(self) -> float:
        return running_time() - self._began

    def fair_share(self) -> float | None:
        """Seconds for this move, for a bot that does not plan its own time."""
        move_time = self.control.move_time
        if self.left is None:
            return move_time
        share = min(self.left / MOVES_TO_PLAN_FOR + self.control.increment, self.left / 2)
        return max(0.001, min(share, move_time or share))

    def stop(self) -> float:
        """The move has come. Gives the seconds that it took."""
        seconds = self.elapsed()
        self.used = self.used.plus(TimeUsed(1, seconds, seconds))
        if self.left is not None:
            self.left += self.control.increment - seconds
        return seconds


class _RunningTime:
    """Seconds that pass only while this process runs, so a suspended match costs nobody time.

    A thread looks at the clock often. A long gap between two looks means that we were stopped.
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
