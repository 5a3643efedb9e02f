"""Reads any format as the events of the interpreter."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO

from tttlang.engine.interface import NewEngine
from tttlang.engine.loading import BUILT_IN
from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.formats.recognising import MOVE_LIST, kind_of, with_head
from tttlang.formats.registry import REGISTRY, SCRIPT, Reader
from tttlang.game.record import Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened
from tttlang.interpreter.script import Runner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable


def is_script(data: bytes, name: str, assumed: Assumptions) -> bool:
    """Whether `read_events` would read this file as a script."""
    try:
        return kind_of(data, name, assumed.format) == SCRIPT
    except Unreadable:
        return False


def read_events(
    stream: BinaryIO,
    name: str,
    assumed: Assumptions = NO_ASSUMPTIONS,
    new_engine: NewEngine | None = BUILT_IN,
    tells_moves: bool = True,
) -> Iterator[Event]:
    """The format is the assumed one, or that of the name or the content, or else a script.

    Reading is faster without `tells_moves`. It raises Unreadable if the file is of no use at all.
    """
    head, stream = with_head(stream)
    if read := _reader(kind_of(head, name, assumed.format)):
        from tttlang.formats.foreign import foreign_events

        yield from foreign_events(read(stream, assumed), assumed, tells_moves)
    else:
        runner = Runner(new_engine, tells_moves=tells_moves)
        yield from runner.events(parse_lines(LineReader(stream)))


def _reader(kind: str) -> Reader | None:
    if kind == MOVE_LIST:
        from tttlang.formats import move_list

        return move_list.read
    return None if kind == SCRIPT else REGISTRY[kind].load().reader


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
