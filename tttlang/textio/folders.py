"""Chooses the files of a folder, and keeps a list of the others, so that nobody's work vanishes."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatch

from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable
from tttlang.textio.files import is_same_status

# A name, a date or a whole e-mail may stand above the first GAME.
_HEAD_BYTES = 1 << 14
# How the lines that `check` prints as JSON begin.
_REPORT = r'\{"source": ".*", ("line": \d+, "column"|"ok"): '
# How Markdown and Python open a quotation. A manual or a program that quotes a script is not one.
_QUOTING = "```|\"{3}|'{3}"
_LINK, _SPECIAL = "it is a link to a folder", "it is not an ordinary file"
_MISNAMED = "it looks like a script, but is not named .ttt"
_MAY_HOLD_WORK = (_LINK, _SPECIAL, _MISNAMED)


class Selection:
    """Which files of a folder a command takes, and why it passes over the rest."""

    def __init__(
        self,
        extensions: Collection[str],
        include: Collection[str] = (),
        exclude: Collection[str] = (),
        takes_any_script: bool = False,
        takes_too: Callable[[str], bool] | None = None,
    ) -> None:
        """Take files by their extensions or, if there are any, by the patterns to `include`.

        `takes_too` is asked about each path that has another extension.
        """
        self.extensions, self.include, self._exclude = extensions, include, exclude
        self._takes_any_script, self._takes_too = takes_any_script, takes_too
        self.ignored: list[os.stat_result] = []
        """Files that are no input, whatever their names."""
        self.passed_over: list[tuple[str, str]] = []
        """Each path that was not taken and may hold somebody's work, with the reason."""
        self.others: list[tuple[str, str]] = []
        """The same for the rest of those that were not taken."""

    def ignore(self, path: str | None) -> None:
        """Leave out, without a word, a file that the command has another use for."""
        if path and os.path.exists(path):
            self.ignored.append(os.stat(path))

    def files_in(
        self, folder: str, on_error: Callable[[OSError], None], game_line: str
    ) -> Iterator[str]:
        """Give the files that are taken, and list those that are not.

        `game_line` is the pattern of the line by which a script is known under another name.
        """
        for path in find_files(folder, on_error, self._exclude):
            with suppress(OSError):  # A broken link is reported by whoever opens it.
                status = os.stat(path)
                if any(is_same_status(status, each) for each in self.ignored):
                    continue
            if why := self._why_not(path, folder, game_line):
                (self.passed_over if why in _MAY_HOLD_WORK else self.others).append((path, why))
            else:
                yield path

    def _why_not(self, path: str, folder: str, game_line: str) -> str | None:
        if os.path.isdir(path):
            return _LINK
        if os.path.exists(path) and not os.path.isfile(path):
            return _SPECIAL  # A pipe would never end.
        name = os.path.basename(path).lower()
        if name.endswith(".jsonl") and _is_report(path):
            return "it is empty, or the report of a check"
        if self.include:
            return None if matches(path, folder, self.include) else "it is not among those included"
        if os.path.splitext(name)[1] in self.extensions:
            return None
        if not name.startswith("."):
            if self._takes_too and self._takes_too(path):
                return None
            above = [] if ".ttt." in name else _lines_above(path, game_line)
            if above is not None and self._takes_any_script:
                return None
            if above is not None and not any(re.search(_QUOTING, line) for line in above):
                return _MISNAMED
        return f"its name does not end in {', '.join(self.extensions)}"


def _lines_above(path: str, pattern: str) -> list[str] | None:
    """Return what stands above a file's first line of this pattern, or None if it has none."""
    head = _head(path) or []
    return next((head[:at] for at, line in enumerate(head) if re.match(pattern, line)), None)


def _is_report(path: str) -> bool:
    """Return whether a file is a check's JSON report, or is empty, as one being piped may be."""
    head = _head(path)
    return head is not None and (not head or bool(re.match(_REPORT, head[0])))


def _head(path: str) -> list[str] | None:
    """Return a file's first lines, less blanks and comments, or None if it is not text."""
    try:
        with open(path, "rb") as stream:
            lines = LineReader(io.BytesIO(stream.read(_HEAD_BYTES)))
        return [line for line in lines if line.partition("#")[0].strip()]
    except (OSError, Unreadable):
        return None


def find_files(
    folder: str, on_error: Callable[[OSError], None], exclude: Collection[str] = ()
) -> Iterator[str]:
    """Give all the files below a folder, in order of name, and any links to folders.

    It leaves out what `exclude` matches, and what only tools wrote: .git, virtual environments, and
    the files that macOS and Windows scatter about.
    """

    def kept(parent: str, names: list[str]) -> Iterator[str]:
        paths = (os.path.join(parent, name) for name in sorted(names) if not _is_tool_file(name))
        return (path for path in paths if not matches(path, folder, exclude))

    for parent, folders, names in os.walk(folder, onerror=on_error):
        inner = [path for path in kept(parent, folders) if not _is_environment(path)]
        folders[:] = map(os.path.basename, inner)
        yield from kept(parent, names)
        yield from filter(os.path.islink, inner)


def matches(path: str, folder: str, patterns: Collection[str]) -> bool:
    """Return whether a pattern fits the name, the path, or the path below `folder`, in any case."""
    if not patterns:
        return False
    forms = os.path.basename(path), os.path.normpath(path), os.path.relpath(path, folder)
    wanted = [os.path.normpath(pattern).lower() for pattern in patterns]
    return any(fnmatch(form.lower(), pattern) for form in forms for pattern in wanted)


def _is_tool_file(name: str) -> bool:
    return name in (".git", ".DS_Store", "Thumbs.db", "desktop.ini") or name.startswith("._")


def _is_environment(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, mark)) for mark in ("pyvenv.cfg", "conda-meta"))
