"""The paths among a command's arguments."""

import os
from collections.abc import Collection

from tttlang.cli.reporter import Reporter
from tttlang.files import check_writable, find_files, reason


def expand(paths: list[str], extensions: Collection[str], reporter: Reporter) -> list[str]:
    def report(error: OSError) -> None:
        reporter.unreadable(error.filename, reason(error))

    files = []
    for path in paths:
        if not os.path.isdir(path):
            files.append(path)
        elif found := list(find_files(path, extensions, report)):
            files += found
        else:
            reporter.complain(f"no {', '.join(extensions)} files in {path}")
    return files


def check_destination(reporter: Reporter, name: str | None) -> None:
    """Ends the command before its work if the file could not be written after it."""
    if name is not None:
        try:
            check_writable(name)
        except OSError as error:
            reporter.give_up(f"cannot write {name}: {reason(error)}")
