"""What the one who runs a script allows its bots and its solving to cost."""

from threading import Event
from typing import NamedTuple

from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS


class Limits(NamedTuple):
    solve_time: float = DEFAULT_SECONDS
    memory: int = DEFAULT_MEMORY
    """Megabytes. A bot's own `memory` option cannot go past this."""
    move_time: float | None = None
    stop: Event | None = None
    """Once set, a search in progress raises the engine's Cancelled."""


DEFAULT_LIMITS = Limits()
