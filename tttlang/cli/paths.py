"""Finds the files among a command's arguments, and checks the paths that it will write."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress

from tttlang.cli.reporter import Reporter
from tttlang.formats.detect import GAME_LINE
from tttlang.textio.display import printable
from tttlang.textio.errors import reason
from tttlang.textio.folders import Selection


def files_in_paths(
    paths: list[str], extensions: Collection[str], reporter: Reporter, output: str | None = None
) -> list[str]:
    """The files named, and those of these extensions in the folders named, but for `output`."""
    selection = Selection(extensions)
    selection.ignore(output)
    return selected_files(paths, selection, reporter)


def selected_files(paths: list[str], selection: Selection, reporter: Reporter) -> list[str]:
    """Each file that was named, and those that the selection takes from each folder."""

    def report(error: OSError) -> None:
        reporter.unreadable(error.filename, reason(error))

    selection.ignored += _own_output()
    files = []
    for path in paths:
        if not os.path.isdir(path):
            files.append(path)
        elif found := list(selection.files_in(path, report, GAME_LINE)):
            files += found
        else:
            reporter.error(
                f"no {', '.join(selection.include or selection.extensions)} files in {path}"
            )
    return files


def report_skipped(selection: Selection, reporter: Reporter) -> None:
    """Say which files in the folders were not read, and why."""
    for path, why in selection.passed_over:
        reporter.message(f"ttt: passed over {printable(path)}: {why}")


def _own_output() -> Iterator[os.stat_result]:
    """The files that the standard streams go to, which must not be read as input."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            yield os.fstat(stream.fileno())


def require_new(reporter: Reporter, name: str | None, force: bool) -> None:
    """End the command if the file to write holds anything, unless --force was given.

    An option's value is easily mistaken for an input.
    """
    if name and not force and os.path.isfile(name) and os.path.getsize(name):
        reporter.fail(f"{name} exists already; name another file, or replace it with --force")
