"""Feeds other formats' games to the interpreter, as statements."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import BinaryIO

from tttlang.formats.assumptions import Assumptions
from tttlang.formats.fit import Fit
from tttlang.formats.transcript import MAX_RECORD_LINE, BadRecord, Place, Transcript
from tttlang.interpreter.events import Abandoned, Closed, Event, Moved, Omitted, Opened
from tttlang.interpreter.script import Runner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import LineReader, encoding_warning


class _RecordLines(LineReader):
    """Refuses an overlong line, and keeps the warning about an encoding until it is due."""

    warning: Diagnostic | None = None

    def __iter__(self) -> Iterator[str]:
        for number, text in enumerate(super().__iter__(), 1):
            if len(text) > MAX_RECORD_LINE:
                message = f"a line of a record has at most {MAX_RECORD_LINE:,} characters"
                raise BadRecord(Place.whole_line(number, ""), message)
            if number == self.first_legacy_line:
                self.warning = encoding_warning(number, text)
            yield text


def foreign_events(stream: BinaryIO, kind: str, assumed: Assumptions) -> Iterator[Event]:
    read: Callable[[LineReader], Iterator[Transcript]]
    read = import_module(f"tttlang.formats.{kind}").read
    lines = _RecordLines(stream, MAX_RECORD_LINE)
    count = 0
    try:
        for count, transcript in enumerate(read(lines), 1):
            yield from transcript_events(transcript, count, assumed)
            if lines.warning:
                yield lines.warning
                lines.warning = None
        if count == 0:
            yield Diagnostic("error", "no-game", "there is no game here", 1)
    except BadRecord as error:
        yield Opened(count + 1)
        yield error.diagnostic


def transcript_events(transcript: Transcript, number: int, assumed: Assumptions) -> Iterator[Event]:
    if transcript.fault and not transcript.moves:
        yield Opened(number)
        yield transcript.fault
        return
    fit, moves_made = Fit(transcript, assumed), 0
    for event in Runner(None, games_before=number - 1).events(transcript.lines(fit.size, fit.rule)):
        if type(event) is Moved:
            moves_made += 1
            yield event
        elif isinstance(event, Diagnostic):
            yield fit.advised(event, moves_made)
        elif not isinstance(event, Closed):
            yield event
        elif transcript.fault:
            yield transcript.fault
            yield Abandoned(number, event.record)
        else:
            if transcript.omitted:
                yield Omitted(frozenset(transcript.omitted))
            yield event
