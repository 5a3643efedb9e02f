"""Sums up a checked file: its games, its first fault and, against a key, its marks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from tttlang.game import Record
from tttlang.game.describe import describe_result
from tttlang.game.result_tags import describe_full_result
from tttlang.interpreter.events import Closed, Event
from tttlang.language.diagnostics import Diagnostic
from tttlang.textio.display import counted
from tttlang.textio.errors import Unreadable


class FileSummary:
    """The outcome of checking one file. It counts as unreadable until it is read to the end."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.games: Counter[str] = Counter()
        """The valid games, by status."""
        self.fault: str | None = "unreadable"
        self.marks: list[bool | None] | None = None
        """For each game of a key, whether it was answered rightly. None is for undecided."""
        self._last: Record | None = None

    def tally(self, events: Iterable[Event], strict: bool) -> Iterator[Event]:
        """Count the games and note the first fault, while passing the events on.

        With `strict`, a warning is a fault too.
        """
        fault = None
        try:
            for event in events:
                if isinstance(event, Closed):
                    self.games[event.record.game.status] += 1
                    self._last = event.record
                elif isinstance(event, Diagnostic) and (strict or event.severity == "error"):
                    fault = fault or f"line {event.line}: {event.message}"
                yield event
        except Unreadable as error:
            if self.marks is not None:  # A gradebook is read far from the screen that said why.
                self.fault = f"unreadable: {error}"
            raise
        self.fault = fault

    @property
    def score(self) -> int:
        """How many of the key's games were answered rightly."""
        return (self.marks or []).count(True)

    def result(self) -> str:
        """The outcome in a few words: the score, the fault, or how the games ended."""
        if self.marks is not None:
            return f"{self.score} of {len(self.marks)}" + (f"; {self.fault}" if self.fault else "")
        if self.fault:
            return self.fault
        if self.games.total() == 1 and self._last:
            return describe_full_result(self._last.game, self._last.tags)
        kinds = ", ".join(f"{count:,} {status}" for status, count in sorted(self.games.items()))
        return f"{counted(self.games.total(), 'game')}: {kinds}"

    def data(self) -> dict[str, Any]:
        """The summary as the values of its line of JSON."""
        counts = {status: self.games[status] for status in ("won", "draw", "unfinished")}
        data = {"source": self.source, "ok": not self.fault, "result": self.result(), **counts}
        if self.marks is None:
            return data
        return data | {"score": self.score, "marks": self.marks, "fault": self.fault}


def requiring_finished(events: Iterable[Event]) -> Iterator[Event]:
    """The same events, with an error after each game that was not played out."""
    for event in events:
        yield event
        if isinstance(event, Closed) and event.record.game.outcome is None:
            yield unfinished_error(event)


def unfinished_error(event: Closed) -> Diagnostic:
    """The error for a game that was not played out, at the line that opened it."""
    line = event.opening_line
    assert line.statement
    message = f"game {event.record.number} was not played out"
    return line.error(
        "unfinished", message, line.statement.keyword, describe_result(event.record.game)
    )
