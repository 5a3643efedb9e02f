"""Runs a script from Python."""

import os
from collections.abc import Callable, Iterable, Iterator

from tttlang.engine.interface import DEFAULT_SECONDS, Limit
from tttlang.engine.loading import built_in
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.formats.reading import read_events
from tttlang.interpreter.events import Event, Omitted
from tttlang.interpreter.script import Runner, ScriptResult
from tttlang.language.diagnostics import Diagnostic, unreadable_error
from tttlang.language.parser import parse_lines
from tttlang.textio.decoding import text_lines
from tttlang.textio.errors import Unreadable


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
    new_engine = built_in(Limit(solve_time))
    if isinstance(text, str):
        runner = Runner(new_engine, tells_moves=observer is not None)
        return _result(runner.events(parse_lines(text_lines(text))), Diagnostic.source, observer)
    path = os.fspath(text)
    with open(path, "rb") as stream:
        return _result(read_events(stream, path, NO_ASSUMPTIONS, new_engine), path, observer)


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
