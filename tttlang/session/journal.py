"""Keeps each unsaved script on disk, so that even a killed shell loses nothing."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import accumulate
from pathlib import Path

from tttlang.session.document import Document
from tttlang.textio.files import Busy, LockedFile, locked

_KEPT_SCRIPTS = 20
# More lines than this are not cut off and added again, since a kill in between would lose them.
_MOST_LINES_IN_PLACE = 8


def state_folder() -> Path:
    """Return the folder of the user's unsaved games and history, which is made if need be."""
    xdg = os.environ.get("XDG_STATE_HOME", "")
    # The XDG specification says to ignore a relative path.
    home = xdg if os.path.isabs(xdg) else os.environ.get("LOCALAPPDATA")
    folder = Path(home or os.path.expanduser("~/.local/state"), "tttlang")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def new_state_file(kind: str) -> Path:
    """Return a path in the state folder that no other script has."""
    name = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}-{os.urandom(2).hex()}.ttt"
    return state_folder() / name


def latest_first(paths: Iterable[Path]) -> list[tuple[Path, os.stat_result]]:
    """Return the files that are still there, each with its status, the latest changed first."""
    found = []
    for path in paths:
        with suppress(FileNotFoundError):  # Another ttt has just removed it.
            found.append((path, path.stat()))
    return sorted(found, key=lambda each: (each[1].st_mtime_ns, each[0]), reverse=True)


class Journal:
    """The file in the state folder that follows one shell's unsaved script.

    The shell locks it for as long as it runs, so no other shell takes or prunes it.
    """

    def __init__(self) -> None:
        self.file: LockedFile | None = None
        self.found_one_in_use = False
        self._lock = ExitStack()
        self._document: Document | None = None
        # Where each of the document's lines begins in the file, and where the last one ends.
        self._offsets = [0]

    def keep(self, document: Document) -> None:
        """Bring the file up to date, by writing only from the first line that has changed.

        Raises OSError if the state folder cannot be written.
        """
        if self.file is None:
            for old in _journals()[_KEPT_SCRIPTS - 1 :]:
                with suppress(OSError), locked(old):
                    old.unlink()
            self.file = self._lock.enter_context(locked(new_state_file("unsaved")))
        # Until this write has succeeded, the next one must be whole.
        written, self._document = self._document, None
        start, encoding = document.unchanged, document.encoding
        dropped = len(self._offsets) - 1 - start
        in_place = (
            document is written
            and start > 0
            and dropped <= _MOST_LINES_IN_PLACE
            and not encoding.stray_byte
            and os.path.exists(self.file.path)
        )
        start = start if in_place else 0
        entries = document.body[max(0, start - len(document.above)) :]
        lines = [encoding.encode(raw) for raw in document.above[start:] + [e.raw for e in entries]]
        if not in_place:
            self.file.write(encoding.encode(document.raw()), durable=False)
        elif lines or dropped:
            rest = encoding.encode(document.tail + document.after)
            self.file.append(b"".join(lines) + rest, at=self._offsets[start])
        self._offsets[start:] = accumulate(map(len, lines), initial=self._offsets[start])
        self._document, document.unchanged = document, document.line_count

    def candidates(self) -> Iterator[bytes]:
        """Give the scripts that no shell is using, latest first. Each is ours until the next."""
        for path in _journals():
            try:
                self.file = self._lock.enter_context(locked(path))
                yield path.read_bytes()
            except OSError as error:
                self.found_one_in_use |= isinstance(error, Busy)
            self.leave()

    def leave(self) -> None:
        """Keep the file to be resumed later, and use another from now on."""
        self._lock.close()
        self.file = self._document = None

    def discard(self) -> None:
        """Remove the file, because the script has been saved."""
        if self.file:
            Path(self.file.path).unlink(missing_ok=True)
        self.leave()


def _journals() -> list[Path]:
    with suppress(OSError):
        return [path for path, _ in latest_first(state_folder().glob("unsaved-*.ttt"))]
    return []
