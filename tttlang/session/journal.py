"""Keeps each unsaved script on disk, so that even a killed shell loses nothing."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from tttlang.session.document import Document
from tttlang.textio.files import Busy, locked, replacing_bytes

_KEPT_SCRIPTS = 20


def state_folder() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or os.path.expanduser("~/.local/state"), "tttlang")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def new_state_file(kind: str) -> Path:
    name = f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}-{os.urandom(2).hex()}.ttt"
    return state_folder() / name


class Journal:
    """A shell locks its journal for as long as it runs, so no other shell takes or prunes it."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.passed_a_live_one = False
        self._lock = ExitStack()
        self._written: tuple[str, str] | None = None

    def keep(self, document: Document) -> None:
        """Raises OSError if the state folder cannot be written."""
        written, self._written = self._written, None
        if self.path is None:
            for old in _journals()[_KEPT_SCRIPTS - 1 :]:
                with suppress(OSError), locked(old):
                    old.unlink()
            self._take(new_state_file("unsaved"))
        assert self.path
        rest = document.raw_game() + document.after
        added = _added(*written, document.before, rest) if written else None
        if added is not None and self.path.exists() and not document.encoding.stray_byte:
            with self.path.open("ab") as stream:
                stream.write(document.encoding.encode(added))
        else:
            with replacing_bytes(self.path, durable=False) as stream:
                stream.write(document.encoding.encode(document.before + rest))
        self._written = document.before, rest

    def candidates(self) -> Iterator[bytes]:
        """The scripts that no shell is using, latest first. Each is ours until the next."""
        for path in _journals():
            try:
                self._take(path)
                yield path.read_bytes()
            except OSError as error:
                self.passed_a_live_one |= isinstance(error, Busy)
            self.leave()

    def leave(self) -> None:
        """Keep the file to be resumed later, and use another from now on."""
        self._lock.close()
        self.path, self._written = None, None

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)
        self.leave()

    def _take(self, path: Path) -> None:
        self._lock.enter_context(locked(path))
        self.path = path


def _added(old_before: str, old_rest: str, before: str, rest: str) -> str | None:
    """What the script has gained at its end, or None if anything else has changed."""
    # Within one game the text above it is the same object, and costs nothing to compare.
    old, new = (old_rest, rest) if before == old_before else (old_before + old_rest, before + rest)
    return new[len(old) :] if new.startswith(old) else None


def _journals() -> list[Path]:
    """Latest first."""
    found = []
    with suppress(OSError):
        for path in state_folder().glob("unsaved-*.ttt"):
            with suppress(FileNotFoundError):  # Another shell has just saved its game.
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
