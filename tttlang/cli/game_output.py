"""Writes the games of one or many files into one output, and never over any of those files."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Annotated, TextIO

import typer

from tttlang.cli import options
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.formats.detect import holds_records
from tttlang.formats.html.page import PageWriter
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import (
    EXTENSIONS,
    WRITTEN_FORMATS,
    describe_losses,
    extension,
    writer_for,
)
from tttlang.formats.writer import CannotHold, OneGameOnly
from tttlang.game import Record
from tttlang.language.diagnostics import SHOWN_PER_FILE
from tttlang.render.review import ReviewMarks
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import reason
from tttlang.textio.files import is_same_file, is_same_status, replacing

To = Annotated[
    str | None, typer.Option("--to", metavar="FORMAT", help=f"Write {', '.join(WRITTEN_FORMATS)}.")
]


def output_format(target: str, named: str | None = None) -> str:
    """The format that --to has named, or else the one that the target's name calls for."""
    kind = options.format_of(named, WRITTEN_FORMATS, "--to")
    return kind or ("ttt" if target == "-" else extension(target))


def protect_inputs(reporter: Reporter, paths: list[str], target: str, force: bool) -> None:
    """End the command if the target is one of these paths or, without `force`, may be an input.

    It may be if it lies in one of the folders, or if a wildcard that gave one of the files would
    give it too, as in `convert *.sgf` and `--out *.sgf`. A missing path ends the command as well,
    or a slip in one name would replace the whole output with a part.
    """
    if target == "-" or not os.path.isfile(target):
        return
    list(reporter.each_file([path for path in paths if path != "-" and not os.path.exists(path)]))
    reporter.stop_at_errors()
    if any(_is_input(path, target) for path in paths):
        reporter.fail(f"{target} is the input too; write to another file")
    if not force and os.path.getsize(target) and any(_stands_for(path, target) for path in paths):
        reporter.fail(
            f"{target} lies among the inputs, and may be one; "
            "name another file with --out, or replace it with --force"
        )


def _is_input(source: str, target: str) -> bool:
    """Whether the target is the source under any name: through a link, or as standard input."""
    try:
        if source == "-":
            return is_same_status(os.stat(0), os.stat(target))
        return is_same_file(source, target)
    except (OSError, ValueError):
        return False


def _stands_for(path: str, target: str) -> bool:
    """Whether the path is a folder that has the target as a record, or a like file beside it."""
    if os.path.isdir(path):
        inside = os.path.join(os.path.realpath(path), "")
        places = os.path.realpath(target), os.path.realpath(os.path.dirname(target)) + os.sep
        is_record = f".{extension(target)}" in EXTENSIONS or holds_records(target, True)
        return is_record and any(place.startswith(inside) for place in places)
    is_alike = path != "-" and extension(path) == extension(target)
    return is_alike and os.path.dirname(path) == os.path.dirname(target)


class GameOutput:
    """Takes games for one output. One that the format cannot hold is reported and left out."""

    def __init__(self, reporter: Reporter, stream: TextIO, kind: str, reading: ReadOptions) -> None:
        self.writer = writer_for(kind, stream, "", reading)
        self.omitted: set[str] = set()
        """What the reading passed over, which is told together with what the format leaves out."""
        self.refused = 0
        self._reporter, self._kind = reporter, kind

    def add(self, path: str, record: Record, marks: ReviewMarks | None = None) -> None:
        """Write a game of this file. A page shows its `marks` too."""
        self.writer.source = source_name(path)
        try:
            if marks and isinstance(self.writer, PageWriter):
                self.writer.add(record, marks)
            else:
                self.writer.add(record)
        except CannotHold as error:
            where = f"game {record.number} of {source_name(path)}"
            problem = f"cannot write {where} as {self._kind}: {error}"
            if isinstance(error, OneGameOnly):
                raise OneGameOnly(problem) from None
            self.refused += 1
            if self.refused <= SHOWN_PER_FILE:
                self._reporter.error(problem, FAILED)


@contextmanager
def writing_games(
    reporter: Reporter, target: str, kind: str, reading: ReadOptions, pick_one: str
) -> Iterator[GameOutput]:
    """Write the games that the block adds. If it adds none, the target stays as it was.

    `pick_one` says what to do if the format holds only one game.
    """
    if kind not in WRITTEN_FORMATS:
        reporter.fail(f"cannot tell the format of {target}: give one with --to")
    with whole_output(reporter, target) as stream:
        output = GameOutput(reporter, stream, kind, reading)
        try:
            yield output
        except OneGameOnly as error:
            reporter.fail(f"{error}; {pick_one}", FAILED)
        if not output.writer.count:
            reporter.stop_at_errors()
            reporter.fail("there is no game to write", FAILED)
        output.writer.finish()
    if lost := (output.omitted if kind != "svg" else set()) | output.writer.lost:
        reporter.message(f"ttt: {describe_losses(lost)}")
    if reporter.errors:
        where = "" if target == "-" else f" to {printable(target)}"
        refused = f", but not {output.refused:,} that {kind} cannot hold" * bool(output.refused)
        reporter.message(f"ttt: wrote {counted(output.writer.count, 'game')}{where}{refused}")


@contextmanager
def whole_output(reporter: Reporter, target: str) -> Iterator[TextIO]:
    """Open the target so that nothing reaches it, even standard output, unless all of it does.

    A file is locked and opened before the work, so one that cannot be written costs no wait.
    """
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
        reporter.fail(f"cannot write {target}: {reason(error)}")
