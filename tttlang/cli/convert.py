import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Annotated, TextIO

import typer

from tttlang.cli import options
from tttlang.cli.picking import pick_game, report
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.files import reason, replacing
from tttlang.interpreter.events import Closed, Moved, Omitted, Record
from tttlang.language.diagnostics import Diagnostic
from tttlang.records.assumptions import Assumptions
from tttlang.records.reading import extension, read_events
from tttlang.records.transcript import CannotHold
from tttlang.render.saving import WRITTEN_FORMATS, lost_words, writer_for


def command(
    source: Annotated[str, typer.Argument(metavar="IN", help="- is standard input.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help="- is standard output.")],
    source_format: options.From = None,
    target_format: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"Write {', '.join(WRITTEN_FORMATS)}."),
    ] = None,
    game: options.GameNumber = None,
    size: options.Size = None,
    win_length: options.WinLength = None,
    exact: options.Exact = False,
) -> None:
    """Convert games between formats, or draw them as a picture or a page."""
    assumed = options.assumptions(source_format, size, win_length, exact)
    kind = options.format_of(target_format, WRITTEN_FORMATS, "--to")
    kind = kind or ("ttt" if target == "-" else extension(target))
    with Reporter() as reporter:
        if kind not in WRITTEN_FORMATS:
            reporter.give_up(f"cannot tell the format of {target}: give one with --to")
        if os.path.isfile(source) and os.path.isfile(target) and os.path.samefile(source, target):
            reporter.give_up(f"{target} is the input too; write to another file")
        omitted: set[str] = set()
        with _output(target, reporter) as stream:
            writer = writer_for(kind, stream, source_name(source))
            for record in _records(reporter, source, game, assumed, omitted):
                try:
                    writer.add(record)
                except CannotHold as error:
                    where = f"game {record.number} of {source_name(source)}"
                    reporter.give_up(f"cannot write {where} as {kind}: {error}", FAILED)
            if reporter.errors:
                raise typer.Exit(reporter.status)
            writer.finish()
        if lost := (omitted if kind != "svg" else set()) | writer.lost:
            reporter.tell(f"ttt: {lost_words(lost)}")


def _records(
    reporter: Reporter, path: str, number: int | None, assumed: Assumptions, omitted: set[str]
) -> Iterator[Record]:
    if number is not None:
        picked = pick_game(reporter, path, number, assumed)
        report(reporter, path, picked)
        omitted |= picked.omitted
        if picked.closed:
            yield picked.closed.record
        return
    total = os.path.getsize(path) if os.path.isfile(path) else None
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source), LateProgress(total) as progress:
            for event in read_events(stream, source, assumed):
                if type(event) is Moved:
                    continue
                if isinstance(event, Diagnostic):
                    progress.hide()
                    reporter.diagnose(source, event)
                elif isinstance(event, Omitted):
                    omitted |= event.what
                elif isinstance(event, Closed) and not reporter.errors:
                    progress.update(stream.tell() if total else 0, source)
                    yield event.record


@contextmanager
def _output(target: str, reporter: Reporter) -> Iterator[TextIO]:
    """Nothing reaches the target, standard output included, unless all of it does."""
    if target == "-":
        with TemporaryFile("w+", encoding="utf-8", newline="") as spool:
            yield spool
            spool.seek(0)
            shutil.copyfileobj(spool, sys.stdout)
        return
    try:
        with replacing(target) as stream:
            yield stream
    except OSError as error:
        reporter.give_up(f"cannot write {target}: {reason(error)}")
