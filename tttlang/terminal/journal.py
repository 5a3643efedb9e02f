"""Keeps each unsaved game on disk as a script, so that even a killed shell loses nothing."""

import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from tttlang.files import reason, replacing

_KEPT_GAMES = 20


def state_folder() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(home or os.path.expanduser("~/.local/state"), "tttlang")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def unsaved_games() -> list[Path]:
    """Oldest first."""
    try:
        return sorted(state_folder().glob("unsaved-*.ttt"), key=lambda p: (p.stat().st_mtime, p))
    except OSError:
        return []


class Journal:
    """Each game has a file of its own, so two shells do not write over each other."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._broken = False

    def rewrite(self, lines: Iterable[str]) -> None:
        try:
            if self.path is None:
                for old in unsaved_games()[: 1 - _KEPT_GAMES]:
                    old.unlink(missing_ok=True)
                self.path = state_folder() / f"unsaved-{time.time_ns()}-{os.getpid()}.ttt"
            with replacing(self.path, durable=False) as stream:
                stream.writelines(f"{line}\n" for line in lines)
        except OSError as error:
            self.path = None
            if not self._broken:
                print(f"ttt: --resume will not find this game: {reason(error)}", file=sys.stderr)
            self._broken = True

    def append(self, line: str) -> bool:
        """False if there is no file to add to, and the whole game must be written."""
        if self.path is None:
            return False
        try:
            with open(os.open(self.path, os.O_WRONLY | os.O_APPEND), "w", encoding="utf-8") as file:
                file.write(f"{line}\n")
        except OSError:
            return False
        return True

    def leave(self) -> None:
        """Keep the file for a later --resume, and use another from now on."""
        self.path = None

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)
        self.path = None
