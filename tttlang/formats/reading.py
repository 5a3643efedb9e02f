"""Reads any format as the events of the interpreter."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.game.record import Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened
from tttlang.interpreter.limits import DEFAULT_LIMITS, Limits
from tttlang.interpreter.script import Runner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import LineReader
from tttlang.language.parser import parse_lines

FORMATS = ("ttt", "jsonl", "psq", "sgf", "pos")
EXTENSIONS = tuple(f".{name}" for name in FORMATS)


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower().removeprefix(".")


def is_foreign(path: str) -> bool:
    """Whether the name is that of a record in a format other than a script."""
    return extension(path) in FORMATS[1:]


def read_events(
    stream: BinaryIO,
    name: str,
    assumed: Assumptions = NO_ASSUMPTIONS,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """The format is the assumed one, or that of the name's extension, or else a script."""
    kind = assumed.format or extension(name)
    if kind == "ttt" or kind not in FORMATS:
        return Runner(limits).events(parse_lines(LineReader(stream)))
    from tttlang.formats.foreign import foreign_events

    return foreign_events(stream, kind, assumed)


@dataclass
class Picked:
    """One game of a file. If an error ended it, `record` is the game as it stood."""

    record: Record | None = None
    closed: Closed | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    omitted: frozenset[str] = frozenset()
    games_seen: int = 0


def pick(events: Iterator[Event], number: int | None) -> Picked:
    """The game with this number, or with None the last one. Reads no further than it must."""
    picked = Picked()
    for event in events:
        if isinstance(event, Opened):
            if number is not None and event.number > number:
                picked.games_seen = event.number
                break
            picked = Picked(diagnostics=picked.diagnostics if event.number == 1 else [])
            picked.games_seen = event.number
        elif isinstance(event, Diagnostic) and len(picked.diagnostics) < 1000:
            picked.diagnostics.append(event)
        elif isinstance(event, Omitted):
            picked.omitted = event.what
        elif isinstance(event, Closed):
            picked.record, picked.closed = event.record, event
        elif isinstance(event, Abandoned) and event.game:
            picked.record = Record(event.game, event.tags, event.number)
    return picked
