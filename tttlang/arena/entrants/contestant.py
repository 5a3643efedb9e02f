"""What the referee asks of an entrant, and what the two kinds of program have in common."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from threading import Event

from tttlang.arena.clocks import PlayerClock
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.entrants.launch import Launch
from tttlang.arena.errors import CannotStart, Forfeit
from tttlang.arena.processes.process import Logger, Process
from tttlang.game import Game, Point


class Contestant(ABC):
    """An entrant in action: what the referee asks for moves, one game after another."""

    logger: Logger | None = None
    """Takes each line to and from its program, while the game is being logged."""
    message = ""
    """The last MESSAGE that it sent about its latest move."""
    note = ""
    """The note that it gave with its latest move, to be saved with that."""
    can_retry = False
    """Whether it may be asked again, if its latest answer will not do."""

    @abstractmethod
    def begin(self, game: Game, seed: int) -> None:
        """Get ready to play on from this position, or raise CannotStart."""

    @abstractmethod
    def move(self, game: Game, clock: PlayerClock) -> Point:
        """Start the clock and return a move, which may be illegal, or raise Forfeit."""

    def retry(self, clock: PlayerClock, failure: Forfeit) -> Point:
        """Say what was wrong, and ask for the same move again, without restarting the clock."""
        raise failure

    def own_name(self) -> str | None:
        """The name that the program gives itself, if any. It is known only after `begin`."""
        return None

    def close(self, politely: bool) -> None:  # noqa: B027
        """End its process, if it has one. The next `begin` starts afresh."""


class Program(Contestant):
    """A contestant with a process of its own, which is kept from one game to the next."""

    def __init__(
        self, entrant: Entrant, launch: Launch, start_time: float, stop: Event | None = None
    ) -> None:
        self._entrant, self._launch = entrant, launch
        self._start_time, self._stop = start_time, stop
        self._process: Process | None = None

    def close(self, politely: bool) -> None:
        """End the process, after sending END if `politely`."""
        process, self._process = self._process, None
        if process:
            process.close("END" if politely else None)

    def _start(self, command: Sequence[str], greeting: Sequence[str], if_late: str) -> Process:
        """Start the program afresh, and wait for its OK."""
        self.close(politely=True)
        folder: str | None = self._launch.folder
        if not os.path.isdir(self._launch.folder):
            if self._entrant.folder:
                raise CannotStart(f"cannot be run: there is no folder {folder}")
            folder = None  # A cluster's worker need not have the folder that the match began in.
        self._process = process = Process(command, folder, self._log, self._stop)
        try:
            process.ask(greeting, self._start_time, if_late)
            self._await_ok(process)
        except Forfeit as failure:
            self.close(politely=False)
            raise CannotStart(str(failure)) from None
        return process

    @abstractmethod
    def _await_ok(self, process: Process) -> None:
        """Wait until the program says that it is ready, or raise Forfeit."""

    def _log(self, mark: str, line: str) -> None:
        if logger := self.logger:
            logger(mark, line)
