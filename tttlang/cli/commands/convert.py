"""`ttt convert`: writes the games of a file in another format."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, TextIO

import typer

from tttlang.cli import options
from tttlang.cli.inputs import (
    GameInput,
    read_key,
)
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine import DEFAULT_ENGINE
from tttlang.formats.html.page import PageWriter
from tttlang.formats.registry import WRITTEN_FORMATS, describe_losses, extension, writer_for
from tttlang.formats.writer import CannotHold, OneGameOnly
from tttlang.textio.errors import reason
from tttlang.textio.files import is_same_file, is_same_status, replacing


def command(
    source: Annotated[str, typer.Argument(metavar="IN", help="- is standard input.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help="- is standard output.")],
    target_format: Annotated[
        str | None,
        typer.Option("--to", metavar="FORMAT", help=f"Write {', '.join(WRITTEN_FORMATS)}."),
    ] = None,
    game: options.GameNumber = None,
    read_options: options.Reading = DEFAULT_FLAGS,
    review: options.ReviewFlag = False,
    worksheet: Annotated[
        bool, typer.Option("--worksheet", help="Puzzles as an .html page to print.")
    ] = False,
    handout: Annotated[
        bool, typer.Option("--handout", help="Puzzles as a .ttt script without the solutions.")
    ] = False,
) -> None:
    """Convert games between formats, or to a picture or a page."""
    kind = options.format_of(target_format, WRITTEN_FORMATS, "--to")
    kind = kind or ("ttt" if target == "-" else extension(target))
    with Reporter() as reporter:
        if worksheet and kind != "html":
            reporter.fail(
                "--worksheet writes an .html file, which a browser prints or saves as PDF"
            )
        if handout and kind != "ttt":
            reporter.fail("--handout writes a .ttt file")
        if kind not in WRITTEN_FORMATS:
            reporter.fail(f"cannot tell the format of {target}: give one with --to")
        if os.path.isfile(target) and target != "-" and _is_input(source, target):
            reporter.fail(f"{target} is the input too; write to another file")
        omitted: set[str] = set()
        if review and (kind != "html" or worksheet):
            reporter.fail("--review is for the .html page that replays games")
        with _output(target, reporter) as stream:
            if worksheet or handout:
                from tttlang.classroom import worksheets

                # The key's own name, such as key.ttt, is no heading for the students.
                title = "Puzzles" if target == "-" else Path(target).stem
                key = read_key(reporter, source, read_options, DEFAULT_ENGINE, game)
                page = worksheets.worksheet(key, title) if worksheet else worksheets.handout(key)
                stream.writelines(page)
                return
            writer = writer_for(kind, stream, source_name(source), read_options)
            given = GameInput(source, read_options, game)
            for record in given.records(reporter, omitted=omitted, bar=not review):
                try:
                    if review and isinstance(writer, PageWriter):
                        from tttlang.cli.commands.review import default_review_marks

                        writer.add(record, default_review_marks(record.game))
                    elif not reporter.errors:
                        writer.add(record)
                except CannotHold as error:
                    where = f"game {record.number} of {source_name(source)}"
                    advice = "; pick one with --game" if isinstance(error, OneGameOnly) else ""
                    reporter.fail(f"cannot write {where} as {kind}: {error}{advice}", FAILED)
            reporter.stop_at_errors()
            writer.finish()
        if lost := (omitted if kind != "svg" else set()) | writer.lost:
            reporter.message(f"ttt: {describe_losses(lost)}")


def _is_input(source: str, target: str) -> bool:
    """Whether the target is the source under any name: through a link, or as standard input."""
    try:
        if source == "-":
            return is_same_status(os.stat(0), os.stat(target))
        return is_same_file(source, target)
    except (OSError, ValueError):
        return False


@contextmanager
def _output(target: str, reporter: Reporter) -> Iterator[TextIO]:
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
