"""Gathers events into results: those of a whole script, or of one game at a time."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, Self

from tttlang.game import Game, Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened, Output
from tttlang.language.diagnostics import Diagnostic, first_error


class _Fields(NamedTuple):
    records: tuple[Record, ...]
    diagnostics: tuple[Diagnostic, ...]


class ScriptResult(_Fields):
    """The valid games of a script, and its diagnostics. It unpacks as those two."""

    outputs: tuple[Output, ...] = ()
    """What SHOW, HINT and SOLVE gave, in order."""

    @property
    def games(self) -> tuple[Game, ...]:
        """The end of each record's main line."""
        return tuple(record.game for record in self.records)

    @property
    def ok(self) -> bool:
        """Whether there was no error. Warnings are allowed."""
        return first_error(self.diagnostics) is None

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        """Gather the result from all the events of a script."""
        kept = [event for event in events if isinstance(event, Closed | Diagnostic | Output)]
        result = cls(
            tuple(event.record for event in kept if isinstance(event, Closed)),
            tuple(event for event in kept if isinstance(event, Diagnostic)),
        )
        result.outputs = tuple(event for event in kept if isinstance(event, Output))
        return result


@dataclass
class GameInFile:
    """One game of a file. If an error ended it, `record` is the game as it stood."""

    record: Record | None = None
    closed: Closed | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    omitted: frozenset[str] = frozenset()
    games_seen: int = 0
    """How many games had begun when this one ended, which is one more if another follows."""


def each_game(events: Iterable[Event]) -> Iterator[GameInFile]:
    """Group a file's events by game. A file with no game gives one, which has no record."""
    picked = GameInFile()
    for event in events:
        if isinstance(event, Opened):
            picked.games_seen = event.number
            if event.number > 1:
                yield picked
                picked = GameInFile(games_seen=event.number)
        elif isinstance(event, Diagnostic) and len(picked.diagnostics) < 1000:
            picked.diagnostics.append(event)
        elif isinstance(event, Omitted):
            picked.omitted = event.what
        elif isinstance(event, Closed):
            picked.record, picked.closed = event.record, event
        elif isinstance(event, Abandoned):
            picked.record = event.record
    yield picked


def pick(events: Iterable[Event], number: int | None) -> GameInFile:
    """The game with this number, or the last if it is None or the file has fewer.

    It reads no further than it must.
    """
    # islice takes no number past sys.maxsize, and no file has that many games.
    return deque(islice(each_game(events), number and min(number, sys.maxsize)), maxlen=1)[0]
