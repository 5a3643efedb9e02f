from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, BinaryIO

from tttlang.cli.paths import expand
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import Reporter, source_name
from tttlang.cli.spelling import NO_OPTIONS
from tttlang.engine.interface import SOLVING
from tttlang.engine.loading import built_in
from tttlang.formats.reading import read_events
from tttlang.formats.registry import EXTENSIONS
from tttlang.game.display import pad, printable, width
from tttlang.game.record import Record
from tttlang.game.recorded import full_result_words
from tttlang.game.words import counted, result_words
from tttlang.interpreter.events import Closed, Event
from tttlang.language.ast import NewGame
from tttlang.language.diagnostics import Diagnostic

# The plainest command lines are run without Typer, so only the annotations name it.
if TYPE_CHECKING:
    import typer

    from tttlang.cli import options


class _FileSummary:
    def __init__(self, source: str) -> None:
        self.source = source
        self.games: Counter[str] = Counter()
        self.last: Record | None = None
        self.fault: str | None = "unreadable"

    def result(self) -> str:
        if self.fault:
            return self.fault
        if self.games.total() == 1 and self.last:
            return full_result_words(self.last.game, self.last.tags)
        kinds = ", ".join(f"{count:,} {status}" for status, count in sorted(self.games.items()))
        return f"{counted(self.games.total(), 'game')}: {kinds}"


def command(
    paths: options.Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Diagnostics as JSON lines.")] = False,
    summary: Annotated[bool, typer.Option("--summary", help="Add a row for each file.")] = False,
    require_finished: Annotated[
        bool, typer.Option("--require-finished", help="Fail a game that was not played out.")
    ] = False,
    strict: options.Strict = False,
    assumed: options.Reading = NO_OPTIONS,
    limit: options.Solving = SOLVING,
) -> None:
    """Check files and folders, and report only what is wrong."""
    with Reporter(strict=strict, as_json=as_json) as reporter:
        files = expand(paths, EXTENSIONS, reporter)
        sizes = [os.path.getsize(path) if os.path.isfile(path) else 0 for path in files]
        rows = [_FileSummary(source_name(path)) for path in files]
        with LateProgress(sum(sizes) or None) as progress:
            checker = _Checker(reporter, progress, strict, require_finished)
            for path, length, row in zip(files, sizes, rows, strict=True):
                for source, stream in reporter.each_file([path]):
                    with reporter.reading(source):
                        checker.check(
                            read_events(stream, source, assumed, built_in(limit), False),
                            stream,
                            row,
                        )
                checker.bytes_done += length
        if summary:
            _print_summary(rows, as_json)
        if not as_json:
            games = sum(row.games.total() for row in rows)
            print(
                f"Checked {counted(len(rows), 'file')}: {counted(games, 'valid game')}, "
                f"{counted(reporter.errors, 'error')}, {counted(reporter.warnings, 'warning')}."
            )


class _Checker:
    def __init__(
        self, reporter: Reporter, progress: LateProgress, strict: bool, require_finished: bool
    ) -> None:
        self.bytes_done = 0
        self._reporter = reporter
        self._progress = progress
        self._strict = strict
        self._require_finished = require_finished

    def check(self, events: Iterable[Event], stream: BinaryIO, row: _FileSummary) -> None:
        fault = None
        for event in events:
            if isinstance(event, Closed):
                game = event.record.game
                row.games[game.status] += 1
                row.last = event.record
                position = stream.tell() if stream.seekable() else 0
                self._progress.update(self.bytes_done + position, row.source)
                if self._require_finished and game.outcome is None:
                    event = _unfinished(event)
            if isinstance(event, Diagnostic):
                self._progress.hide()
                self._reporter.diagnose(row.source, event)
                if fault is None and (self._strict or event.severity == "error"):
                    fault = f"line {event.line}: {event.message}"
        row.fault = fault


def _unfinished(event: Closed) -> Diagnostic:
    line = event.opening_line
    assert isinstance(line.statement, NewGame)
    message = f"game {event.record.number} was not played out"
    return line.error(
        "unfinished", message, line.statement.keyword, result_words(event.record.game)
    )


def _print_summary(rows: list[_FileSummary], as_json: bool) -> None:
    columns = max((width(printable(row.source)) for row in rows), default=0)
    for row in rows:
        if as_json:
            counts = {status: row.games[status] for status in ("won", "draw", "unfinished")}
            data = {"source": row.source, "ok": not row.fault, "result": row.result(), **counts}
            print(json.dumps(data))
        else:
            verdict = "FAIL" if row.fault else "ok  "
            print(f"{pad(printable(row.source), columns)}  {verdict}  {printable(row.result())}")
