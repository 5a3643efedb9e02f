"""`ttt fmt`: rewrites scripts in the canonical layout."""

import os
import sys
from contextlib import nullcontext
from typing import Annotated, BinaryIO

import typer

from tttlang.cli.options import Exclude, Include, Paths
from tttlang.cli.paths import report_skipped, script_only, selected_files
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.formats.registry import is_foreign
from tttlang.language.format_file import FormattedFile, Undecodable, format_file
from tttlang.textio.display import printable, printable_line
from tttlang.textio.errors import reason
from tttlang.textio.files import LockedFile, changing
from tttlang.textio.folders import Selection


def command(
    paths: Paths,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing: print a diff, and exit 1.")
    ] = False,
    include: Include = None,
    exclude: Exclude = None,
) -> None:
    """Rewrite scripts in the one canonical layout."""
    with Reporter() as reporter:
        selection = Selection((".ttt",), include or (), exclude or ())
        for path in selected_files(paths, selection, reporter):
            if is_foreign(path) or (os.path.exists(path) and not os.path.isfile(path)):
                reporter.error(f"cannot format {path}: fmt is for .ttt scripts")
                continue
            with nullcontext() if check or path == "-" else changing(path) as file:
                for source, stream in reporter.each_file([path]):
                    with reporter.reading(source):
                        _format(path, stream, file, check, reporter)
        report_skipped(selection, reporter)


def _format(
    path: str, stream: BinaryIO, file: LockedFile | None, check: bool, reporter: Reporter
) -> None:
    source, errors = source_name(path), reporter.errors
    if not (whole := script_only(reporter, "format", source, stream)):
        return
    try:
        with format_file(whole, source) as script:
            if file:
                stream.close()  # The rest works on a copy, and Windows replaces no open file.
            for diagnostic in script.diagnostics():
                reporter.diagnose(source, diagnostic)
            if reporter.errors > errors:
                return
            if not (file or check):
                sys.stdout.writelines(line.decode() for line in script.lines())
            elif check and script.differs():
                reporter.note_status(FAILED)
                _print_diff(source, script)
            elif file and script.differs():
                with file.replacing() as target:
                    target.writelines(script.lines())
                print(f"Formatted {printable(source)}")
    except Undecodable as error:
        reporter.error(f"{source} is left alone: {error}; save it as UTF-8 in your editor first")
    except OSError as error:
        if error.filename != source:  # It is about our own output.
            raise
        reporter.error(f"cannot write {source}: {reason(error)}")


def _print_diff(source: str, script: FormattedFile) -> None:
    line = None
    for line in script.diff(source):
        print(printable_line(line))
    if line is None:
        print(f"{printable(source)}: would be saved as plain UTF-8, with LF after every line")
