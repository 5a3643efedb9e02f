"""The main job: read a script, parse it, interpret it, and report what happens.

`ttt run`, `tttlang.run` and the notebook's magic all come to `run_script`, and differ only in how
they report its events.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse
from typing import BinaryIO

from tttlang.engine import DEFAULT_ENGINE, engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit, NewEngine
from tttlang.formats.detect import kind_of, with_head
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.registry import SCRIPT, reader_for
from tttlang.interpreter.events import Event, Omitted
from tttlang.interpreter.results import ScriptResult
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.ast import Line
from tttlang.language.diagnostics import Diagnostic, unreadable_error
from tttlang.language.parser import parse_lines
from tttlang.language.whole_script import Script
from tttlang.textio.decoding import LineReader, text_lines
from tttlang.textio.errors import Unreadable


def run_script(
    source: str | BinaryIO,
    new_engine: NewEngine | None,
    move_events: bool = True,
    code_page: str | None = None,
) -> Iterator[Event]:
    """Run a script, given as text or as an open file, and give each event for the caller to report.

    Every stage is lazy, so a file of any size streams through. It is faster without `move_events`.
    """
    lines = (
        text_lines(source) if isinstance(source, str) else LineReader(source, code_page=code_page)
    )
    statements = parse_lines(lines)
    return ScriptRunner(new_engine, move_events=move_events).events(statements)


def run_file(
    stream: BinaryIO,
    name: str,
    options: ReadOptions = DEFAULT_READ_OPTIONS,
    new_engine: NewEngine | None = DEFAULT_ENGINE,
    move_events: bool = True,
) -> Iterator[Event]:
    """Run a file as a script or, if it is another program's record, give the events of its games.

    Raises Unreadable if the file is of no use at all.
    """
    head, stream = with_head(stream)
    kind = kind_of(head, name, options.format)
    if kind == SCRIPT:
        yield from run_script(stream, new_engine, move_events, options.encoding)
    else:
        from tttlang.formats.transcripts.to_events import transcript_events

        yield from transcript_events(reader_for(kind)(stream, options), options, move_events)


def run_in_steps(
    stream: BinaryIO, name: str, options: ReadOptions, new_engine: NewEngine
) -> Iterator[tuple[Line | None, Iterable[Event]]]:
    """Run a file as `run_file` does, and give each statement with the events that come as it runs.

    Take a step's events before the next step. Those of a script's end, and all those of another
    program's record, come with no statement.
    """
    head, stream = with_head(stream)
    if kind_of(head, name, options.format) != SCRIPT:
        yield None, run_file(stream, name, options, new_engine)
        return
    runner = ScriptRunner(new_engine)
    for line in parse_lines(LineReader(stream, code_page=options.encoding)):
        if isinstance(line, Diagnostic):
            yield None, [line]
        else:
            # Only the end of the script can tell that it has no game.
            yield line, filterfalse(_says_no_game, runner.events([line], leave_open=True))
    yield None, runner.events([])


def _says_no_game(event: Event) -> bool:
    return isinstance(event, Diagnostic) and event.code == "no-game" and not event.text


def run(
    text: str | Script | os.PathLike[str],
    *,
    solve_time: float = DEFAULT_SECONDS,
    observer: Callable[[Event], object] | None = None,
) -> ScriptResult:
    """Run a script, given as its text, as a Script, or as the Path of a file in any format.

    A fault in it gives a diagnostic, never an exception. `observer` is called with each of
    `tttlang.events`, and each diagnostic, as it happens.
    """
    new_engine = engine_factory(Limit(solve_time))
    if isinstance(text, str | Script):
        events = run_script(str(text), new_engine, move_events=observer is not None)
        return ScriptResult.of(_observed(events, Diagnostic.source, observer))
    with open(path := os.fspath(text), "rb") as stream:
        events = _ended_if_unreadable(run_file(stream, path, new_engine=new_engine), path)
        return ScriptResult.of(_observed(events, path, observer))


def _ended_if_unreadable(events: Iterator[Event], source: str) -> Iterator[Event]:
    try:
        yield from events
    except Unreadable as error:
        yield unreadable_error(source, error)


def _observed(
    events: Iterator[Event], source: str, observer: Callable[[Event], object] | None
) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Diagnostic):
            event = event.in_source(source)
        if observer and not isinstance(event, Omitted):
            observer(event)
        yield event
