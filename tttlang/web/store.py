"""Keeps each of the page's scripts in the state folder, as it changes.

A script is KEY.ttt, which any command can read. KEY.json has what the list of them shows.
Beside them, new_game.json has what was last chosen under New game.
"""

import json
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from tttlang.session.journal import latest_first, state_folder
from tttlang.textio.errors import reason
from tttlang.textio.files import Busy, changing, replacing
from tttlang.web.page_errors import Problem

MAX_KEPT_SCRIPTS = 200
MAX_KEPT_BYTES = 100_000_000
_KEY = re.compile("[0-9a-f]{16}")
_LABEL_LENGTH = 200
_FORM_FILE = "new_game.json"


class Store:
    """The page's scripts on disk, each under a random key."""

    def __init__(self) -> None:
        self._lock = Lock()

    def keep(
        self, script: str, label: dict[str, Any], key: str | None, version: str | None
    ) -> dict[str, str]:
        """Save a script, and return its key and its new version.

        `version` is what the tab last saw under this key. If another tab has changed the script
        since, both are kept, and this one gets a new key.
        """
        data = script.encode(errors="replace")
        label = {
            name: value[:_LABEL_LENGTH] if isinstance(value, str) else value
            for name, value in label.items()
        }
        try:
            with self._lock:
                if not (key and _replace(_path(key), version, data, label)):
                    key = os.urandom(8).hex()
                    _replace(_path(key), None, data, label)
                _prune(spared=_path(key))
        except OSError as error:
            message = f"This game cannot be kept in the state folder: {reason(error)}."
            raise Problem(f"{message} Download it before you leave it.") from None
        return {"key": key, "version": _version(data)}

    def recent(self) -> list[dict[str, Any]]:
        """Return the label, key and time of each kept script, latest first."""
        return [
            _label(path) | {"key": path.stem, "time": status.st_mtime} for path, status in _kept()
        ]

    def recall(self, key: str) -> dict[str, Any]:
        """Return a kept script with its label, key and version. Raises Problem."""
        try:
            path = _path(key)
            data = path.read_bytes()
        except OSError as error:
            raise Problem(f"That game cannot be read: {reason(error)}.") from None
        script = data.decode("utf-8-sig", "replace")
        return _label(path) | {"script": script, "key": key, "version": _version(data)}

    def latest_copy(self, origin: str) -> dict[str, Any] | None:
        """Recall the latest script whose label has this origin, if there is one."""
        keys = (each["key"] for each in self.recent() if each.get("origin") == origin)
        return next(map(self.recall, keys), None)

    def keep_form(self, form: dict[str, Any]) -> None:
        """Save the choices of New game, if that can be done. They are not worth an error."""
        with suppress(OSError), replacing(_folder() / _FORM_FILE, durable=False) as text:
            json.dump(form, text)

    def form(self) -> dict[str, Any]:
        """Return what `keep_form` saved last, or nothing."""
        with suppress(OSError):
            return _label(_folder() / _FORM_FILE)
        return {}


def _folder() -> Path:
    folder = state_folder() / "page"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _path(key: str) -> Path:
    if not _KEY.fullmatch(key):
        raise Problem("There is no such game.")
    return _folder() / f"{key}.ttt"


def _version(data: bytes) -> str:
    return sha256(data).hexdigest()


def _replace(path: Path, version: str | None, data: bytes, label: dict[str, Any]) -> bool:
    """Write a script over this version of it, or return False if another writer came first."""
    with suppress(Busy), changing(path) as file:
        if not path.exists() or _version(file.read()) == version:
            file.write(data)
            with replacing(path.with_suffix(".json"), durable=False) as text:
                json.dump(label, text)
            return True
    return False


def _label(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        if isinstance(label := json.loads(path.with_suffix(".json").read_bytes()), dict):
            return label
    return {}


def _kept() -> list[tuple[Path, os.stat_result]]:
    with suppress(OSError):
        return latest_first(path for path in _folder().glob("*.ttt") if _KEY.fullmatch(path.stem))
    return []


def _prune(spared: Path) -> None:
    size = 0
    for count, (path, status) in enumerate(sorted(_kept(), key=lambda each: each[0] != spared), 1):
        size += status.st_size
        if count > MAX_KEPT_SCRIPTS or size > MAX_KEPT_BYTES:
            path.unlink(missing_ok=True)
            path.with_suffix(".json").unlink(missing_ok=True)
