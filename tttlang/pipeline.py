"""Reads any format as the events of the interpreter."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO

from tttlang.engine import DEFAULT_ENGINE, engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit, NewEngine
from tttlang.formats.detect import MOVE_LIST, kind_of, with_head
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.registry import REGISTRY, SCRIPT, Reader
from tttlang.game.record import Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Omitted, Opened
from tttlang.interpreter.runner import ScriptResult, ScriptRunner
from tttlang.language.diagnostics import Diagnostic, unreadable_error
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import LineReader, text_lines
from tttlang.textio.errors import Unreadable


def is_script(data: bytes, name: str, options: ReadOptions) -> bool:
    """Whether `read_events` would read this file as a script."""
    try:
        return kind_of(data, name, options.format) == SCRIPT
    except Unreadable:
        return False


def read_events(
    stream: BinaryIO,
    name: str,
    options: ReadOptions = DEFAULT_READ_OPTIONS,
    new_engine: NewEngine | None = DEFAULT_ENGINE,
    move_events: bool = True,
) -> Iterator[Event]:
    """The format is the assumed one, or that of the name or the content, or else a script.

    Reading is faster without `tells_moves`. It raises Unreadable if the file is of no use at all.
    """
    head, stream = with_head(stream)
    if read := _reader(kind_of(head, name, options.format)):
        from tttlang.formats.transcripts.to_events import foreign_events

        yield from foreign_events(read(stream, options), options, move_events)
    else:
        runner = ScriptRunner(new_engine, move_events=move_events)
        yield from runner.events(parse_lines(LineReader(stream)))


def _reader(kind: str) -> Reader | None:
    if kind == MOVE_LIST:
        from tttlang.formats import move_list

        return move_list.read
    return None if kind == SCRIPT else REGISTRY[kind].load().reader


@dataclass
class GameInFile:
    """One game of a file. If an error ended it, `record` is the game as it stood."""

    record: Record | None = None
    closed: Closed | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    omitted: frozenset[str] = frozenset()
    games_seen: int = 0


def each_game(events: Iterable[Event]) -> Iterator[GameInFile]:
    """There is at least one, which has no record if the file has no game."""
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
    """The game with this number, or with None the last one. Reads no further than it must."""
    return deque(islice(each_game(events), number), maxlen=1)[0]


def run(
    text: str | os.PathLike[str],
    *,
    solve_time: float = DEFAULT_SECONDS,
    observer: Callable[[Event], object] | None = None,
) -> ScriptResult:
    """Run a script, given as its text or as the Path of a file in any format.

    A fault in it gives a diagnostic, never an exception. `observer` is called with each of
    `tttlang.events`, and each diagnostic, as it happens.
    """
    new_engine = engine_factory(Limit(solve_time))
    if isinstance(text, str):
        runner = ScriptRunner(new_engine, move_events=observer is not None)
        return _result(runner.events(parse_lines(text_lines(text))), Diagnostic.source, observer)
    path = os.fspath(text)
    with open(path, "rb") as stream:
        return _result(read_events(stream, path, DEFAULT_READ_OPTIONS, new_engine), path, observer)


def _result(
    events: Iterable[Event], source: str, observer: Callable[[Event], object] | None
) -> ScriptResult:
    def named() -> Iterator[Event]:
        try:
            for event in events:
                yield event.in_source(source) if isinstance(event, Diagnostic) else event
        except Unreadable as error:
            yield unreadable_error(source, error)

    def observed() -> Iterator[Event]:
        for event in named():
            if observer and not isinstance(event, Omitted):
                observer(event)
            yield event

    return ScriptResult.of(observed())
