"""Expands the folders among a command's arguments."""

import os
from collections.abc import Collection

from tttlang.cli.reporter import Reporter
from tttlang.files import find_files, reason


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
