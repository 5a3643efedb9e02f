"""Finds the files among a command's arguments, and checks the paths that it will write."""

import os
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import BinaryIO

from tttlang.cli.reporter import Reporter, source_name
from tttlang.formats.detect import GAME_LINE, holds_only_cells, holds_records, kind_of, with_head
from tttlang.formats.registry import MOVE_LIST, SCRIPT
from tttlang.textio.display import counted, printable
from tttlang.textio.errors import reason
from tttlang.textio.folders import Selection

_LISTED_KINDS = 4


def files_in_paths(
    paths: list[str], extensions: Collection[str], reporter: Reporter, output: str | None = None
) -> list[str]:
    """The files named, and the records in the folders named, but for `output`."""
    selection = Selection(extensions, takes_too=holds_records)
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


def report_skipped(selection: Selection, reporter: Reporter, name_all: bool = False) -> None:
    """Name the files in the folders that were not read but may be scripts, and sum up the rest."""
    for path, why in selection.passed_over + (selection.others if name_all else []):
        reporter.message(f"ttt: passed over {printable(path)}: {why}")
    if selection.others and not name_all:
        kinds = Counter(_kind_of_name(path) for path, _ in selection.others)
        listed = [f"{count:,} {kind}" for kind, count in kinds.most_common(_LISTED_KINDS)]
        listed += ["…"] * (len(kinds) > _LISTED_KINDS)
        files = counted(len(selection.others), "other file")
        reporter.message(f"ttt: passed over {files} ({printable(', '.join(listed))})")


def _kind_of_name(path: str) -> str:
    """A file's extension or, if it has none, its whole name."""
    return os.path.splitext(path)[1].lower() or os.path.basename(path)


def _own_output() -> Iterator[os.stat_result]:
    """The files that the standard streams go to, which must not be read as input."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            yield os.fstat(stream.fileno())


def script_only(reporter: Reporter, verb: str, source: str, stream: BinaryIO) -> BinaryIO | None:
    """The whole of a file that is a script. For a record, None, and an error that has the verb."""
    head, whole = with_head(stream)
    kind = kind_of(head, source, None)
    if kind == SCRIPT and not holds_only_cells(head):
        return whole
    what = "a list of moves" if kind in (SCRIPT, MOVE_LIST) else f"a record in {kind}"
    path = "-" if source == source_name("-") else source
    advice = f"ttt convert {path} new.ttt{' --from pos' * (kind == SCRIPT)} makes one of it"
    reporter.error(f"cannot {verb} {source}: it is {what}, not a script; {advice}")
    return None


def require_new(reporter: Reporter, name: str | None, force: bool) -> None:
    """End the command if the file to write holds anything, unless --force was given.

    An option's value is easily mistaken for an input.
    """
    if name and not force and os.path.isfile(name) and os.path.getsize(name):
        reporter.fail(f"{name} exists already; name another file, or replace it with --force")
