"""`ttt check`: reports what is wrong in files and folders, or marks them against a key."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated, BinaryIO

from tttlang.classroom.file_summary import FileSummary, requiring_finished
from tttlang.cli.paths import report_skipped, selected_files
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import Reporter, source_name
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine import engine_factory
from tttlang.engine.interface import SOLVING, Limit
from tttlang.formats.detect import holds_records
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import EXTENSIONS
from tttlang.game.row_numbers import counting_rows
from tttlang.interpreter.events import Closed, Event
from tttlang.language.diagnostics import Diagnostic
from tttlang.pipeline import run_file
from tttlang.textio.display import counted, pad, printable, width
from tttlang.textio.errors import Unreadable, reason
from tttlang.textio.folders import Selection

# The plainest command lines are run without Typer, so only the annotations name it.
if TYPE_CHECKING:
    import typer

    from tttlang.classroom.marking import Marker
    from tttlang.cli import options


def command(
    paths: options.Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Diagnostics as JSON lines.")] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Add a row for each file.")] = False,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="Fail a game that was not played out.")
    ] = False,
    against: Annotated[
        str | None, typer.Option("--against", metavar="KEY", help="Mark each file by this key.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="The marks as a gradebook.")] = False,
    junit: Annotated[
        str | None,
        typer.Option("--junit", metavar="OUT.xml", help="Write a JUnit test case for each game."),
    ] = None,
    fix: Annotated[
        bool, typer.Option("--fix", help="First make the corrections that are certain.")
    ] = False,
    include: options.Include = None,
    exclude: options.Exclude = None,
    strict: options.Strict = False,
    read_options: options.Reading = DEFAULT_FLAGS,
    limit: options.Solving = SOLVING,
) -> None:
    """Report what is wrong in files and folders, or mark them by a key."""
    with Reporter(strict=strict, as_json=as_json) as reporter, ExitStack() as held:
        if as_csv and (as_json or against is None):
            reporter.fail("--csv needs --against KEY, and cannot go with --json")
        if fix and "-" in paths:
            reporter.fail("--fix changes files, so it cannot take standard input")
        is_marking = against is not None
        takes_too = None if is_marking else holds_records
        selection = Selection(EXTENSIONS, include or (), exclude or (), is_marking, takes_too)
        marker = None if against is None else _marker(reporter, against, read_options, limit)
        selection.ignore(against)
        report = None
        if junit is not None:
            from tttlang.cli.junit_output import JUnitOutput

            report = JUnitOutput(reporter, junit, [*paths, against or "-"], strict, held)
            selection.ignore(junit)
        files = selected_files(paths, selection, reporter)
        if report:
            report.open()
        for path in files if fix else ():
            _fix(reporter, path, read_options)

        def examine(stream: BinaryIO, row: FileSummary) -> Iterable[Event]:
            if marker:
                events = marker.mark(stream, row)
            else:
                events = run_file(stream, row.source, read_options, engine_factory(limit), False)
                events = requiring_finished(events) if require_finished else events
            return row.tally(report.watch(row, events) if report else events, strict)

        rows = [(marker.blank if marker else FileSummary)(source_name(path)) for path in files]
        _report_on_each(reporter, files, rows, examine)
        if report:
            report.finish()
        # In a class's folder, even a photo may be somebody's homework.
        report_skipped(selection, reporter, name_all=marker is not None)
        if marker and as_csv:
            marker.write_gradebook(rows, sys.stdout)
            return
        if summary or marker:
            _print_summary(rows, as_json)
        if not as_json:
            games = sum(row.games.total() for row in rows)
            print(
                f"Checked {counted(len(rows), 'file')}: {counted(games, 'valid game')}, "
                f"{counted(reporter.errors, 'error')}, {counted(reporter.warnings, 'warning')}."
            )


def _marker(reporter: Reporter, path: str, read_options: ReadOptions, limit: Limit) -> Marker:
    from tttlang.classroom.marking import Marker
    from tttlang.cli.inputs import read_key

    key = read_key(reporter, path, read_options, engine_factory(limit))
    if lax := [str(each.number) for each in key if not each.claims]:
        reporter.message(
            f"ttt: no EXPECT follows the last move in game {', '.join(lax)} of "
            f"{printable(source_name(path))}, so any finished game will pass there"
        )
    return Marker(key, read_options, engine_factory(limit))


def _fix(reporter: Reporter, path: str, read_options: ReadOptions) -> None:
    from tttlang.session.fix_file import fix_file

    try:
        if os.path.isfile(path) and (lines := fix_file(path, read_options)):
            reporter.message(f"Fixed {counted(len(lines), 'line')} of {printable(path)}")
    except Unreadable:
        pass  # The check that follows says why.
    except OSError as error:
        reporter.error(f"cannot fix {path}: {reason(error)}")


def _report_on_each(
    reporter: Reporter,
    files: list[str],
    rows: list[FileSummary],
    examine: Callable[[BinaryIO, FileSummary], Iterable[Event]],
) -> None:
    sizes = [os.path.getsize(path) if os.path.isfile(path) else 0 for path in files]
    bytes_done = 0
    with LateProgress(sum(sizes) or None) as progress:
        for path, size, row in zip(files, sizes, rows, strict=True):
            for source, stream in reporter.each_file([path]):
                with reporter.reading(source):
                    for event in examine(stream, row):
                        if isinstance(event, Closed):
                            position = stream.tell() if stream.seekable() else 0
                            progress.update(bytes_done + position, source)
                        elif isinstance(event, Diagnostic):
                            progress.hide()
                            reporter.diagnose(source, event)
            bytes_done += size


def _print_summary(rows: list[FileSummary], as_json: bool) -> None:
    columns = max((width(printable(row.source)) for row in rows), default=0)
    for row in rows:
        if as_json:
            with counting_rows(from_bottom=False):
                print(json.dumps(row.data()))
        else:
            verdict = "FAIL" if row.fault else "ok  "
            print(f"{pad(printable(row.source), columns)}  {verdict}  {printable(row.result())}")
