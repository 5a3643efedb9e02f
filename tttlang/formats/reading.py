"""Reads any format as the events of the interpreter."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO

from tttlang.engine.interface import NewEngine
from tttlang.engine.loading import BUILT_IN
from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.game.record import Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened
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


def is_script(data: bytes, name: str, assumed: Assumptions) -> bool:
    """Whether `read_events` would read this file as a script."""
    return (assumed.format or extension(name)) not in FORMATS[1:]


def read_events(
    stream: BinaryIO,
    name: str,
    assumed: Assumptions = NO_ASSUMPTIONS,
    new_engine: NewEngine | None = BUILT_IN,
    tells_moves: bool = True,
) -> Iterator[Event]:
    """The format is the assumed one, or that of the name's extension, or else a script."""
    kind = assumed.format or extension(name)
    if kind == "ttt" or kind not in FORMATS:
        return Runner(new_engine, tells_moves=tells_moves).events(parse_lines(LineReader(stream)))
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


def each_game(events: Iterable[Event]) -> Iterator[Picked]:
    """There is at least one, which has no record if the file has no game."""
    picked = Picked()
    for event in events:
        if isinstance(event, Opened):
            picked.games_seen = event.number
            if event.number > 1:
                yield picked
                picked = Picked(games_seen=event.number)
        elif isinstance(event, Diagnostic) and len(picked.diagnostics) < 1000:
            picked.diagnostics.append(event)
        elif isinstance(event, Omitted):
            picked.omitted = event.what
        elif isinstance(event, Closed):
            picked.record, picked.closed = event.record, event
        elif isinstance(event, Abandoned):
            picked.record = event.record
    yield picked


def pick(events: Iterable[Event], number: int | None) -> Picked:
    """The game with this number, or with None the last one. Reads no further than it must."""
    return deque(islice(each_game(events), number), maxlen=1)[0]
