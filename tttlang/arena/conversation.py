"""All that was said in one game, for its log."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tttlang.arena.clocks import waking_time
from tttlang.textio.display import printable

MAX_LOG_CHARACTERS = 10_000_000

Voice: TypeAlias = Callable[[str, str], None]
"""Takes a mark and a line: < for what a program is sent, > its output, and ! its errors."""


class Conversation:
    """Any thread may add to it."""

    def __init__(self, heading: str) -> None:
        self._began = waking_time()
        self._lines = [printable(heading)]
        self._size = 0

    def voice(self, name: str) -> Voice:
        return partial(self._add, name)

    def _add(self, name: str, mark: str, line: str) -> None:
        if self._size <= MAX_LOG_CHARACTERS:
            seconds = waking_time() - self._began
            text = printable(f"{seconds:8.3f}  {name} {mark} {line.expandtabs()}")
            self._lines.append(text)
            self._size += len(text)

    def text(self, ending: str) -> str:
        cut = ["(The rest was too long to keep.)"] * (self._size > MAX_LOG_CHARACTERS)
        return "\n".join([*self._lines, *cut, printable(ending), ""])
