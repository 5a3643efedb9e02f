"""What every writer has in common."""

from typing import TextIO

from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.game.record import Record


class CannotHold(ValueError):
    """The format has no way to tell this game."""


class OneGameOnly(CannotHold):
    """The format holds one game, and was given a second."""


class Writer:
    """Writes games one by one. A format supplies `text`."""

    def __init__(
        self, stream: TextIO, source: str = "", options: ReadOptions = DEFAULT_READ_OPTIONS
    ):
        self.stream, self.source, self.options = stream, source, options
        self.count = 0
        self.lost: set[str] = set()
        """What was left out because the format has no place for it."""

    def add(self, record: Record) -> None:
        """Raises CannotHold if the format would tell another game."""
        self.stream.write(self.text(record))
        self.count += 1

    def finish(self) -> None:
        """Write what follows the last game."""

    def text(self, record: Record) -> str:
        raise NotImplementedError

    def lose(self, losses: dict[str, bool]) -> None:
        """Take note of those that apply."""
        self.lost |= {what for what, applies in losses.items() if applies}
