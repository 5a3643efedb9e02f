"""Chooses the files of a folder, and keeps a list of the others, so that nobody's work vanishes."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from tttlang.files import find_files, is_same_status, matches
from tttlang.language.diagnostics import Unreadable
from tttlang.language.lines import LineReader

# A name, a date or a whole e-mail may stand above the first GAME.
_HEAD_BYTES = 1 << 14
# How the lines that `check` prints as JSON begin.
_REPORT = r'\{"source": ".*", ("line": \d+, "column"|"ok"): '


class Selection:
    def __init__(
        self,
        extensions: Collection[str],
        include: Collection[str] = (),
        exclude: Collection[str] = (),
        takes_any_script: bool = False,
    ) -> None:
        """Patterns to `include` take the place of the extensions."""
        self.extensions, self.include, self._exclude = extensions, include, exclude
        self._takes_any_script = takes_any_script
        self.ignored: list[os.stat_result] = []
        """Files that are no input, whatever their names."""
        self.passed_over: list[tuple[str, str]] = []
        """Each path that was not taken, with the reason."""

    def ignore(self, path: str | None) -> None:
        """A file that the command has another use for, if there is one."""
        if path and os.path.exists(path):
            self.ignored.append(os.stat(path))

    def files_in(self, folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
        for path in find_files(folder, on_error, self._exclude):
            with suppress(OSError):  # A broken link is reported by whoever opens it.
                status = os.stat(path)
                if any(is_same_status(status, each) for each in self.ignored):
                    continue
            if why := self._objection(path, folder):
                self.passed_over.append((path, why))
            else:
                yield path

    def _objection(self, path: str, folder: str) -> str | None:
        if os.path.isdir(path):
            return "it is a link to a folder"
        if os.path.exists(path) and not os.path.isfile(path):
            return "it is not an ordinary file"  # A pipe would never end.
        name = os.path.basename(path).lower()
        if name.endswith(".jsonl") and _is_report(path):
            return "it is empty, or the report of a check"
        if self.include:
            return None if matches(path, folder, self.include) else "it is not among those included"
        if os.path.splitext(name)[1] in self.extensions:
            return None
        if not name.startswith(".") and (".ttt." in name or _opens_a_game(path)):
            return (
                None if self._takes_any_script else "it looks like a script, but is not named .ttt"
            )
        return f"its name does not end in {', '.join(self.extensions)}"


def _opens_a_game(path: str) -> bool:
    return any(re.match(r"\s*(?ai:GAME)\s+[0-9]+\s*[xX×*]", line) for line in _head(path) or ())


def _is_report(path: str) -> bool:
    """One that is being piped into the folder may not have its first line yet."""
    head = _head(path)
    return head is not None and (not head or bool(re.match(_REPORT, head[0])))


def _head(path: str) -> list[str] | None:
    """Its first lines that are neither blank nor comments, or None if the file is not text."""
    try:
        with open(path, "rb") as stream:
            lines = LineReader(io.BytesIO(stream.read(_HEAD_BYTES)))
        return [line for line in lines if line.partition("#")[0].strip()]
    except (OSError, Unreadable):
        return None
