"""Finds the games of a file by number, without holding them all or waiting for the last."""

import io
from collections.abc import Generator
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.interpreter.events import Opened
from tttlang.interpreter.results import GameInFile, each_game
from tttlang.pipeline import run_file

_REMEMBERED_GAMES = 500


class GameBrowser:
    """Gives a file's games by number. It keeps the latest, and reads again for earlier ones."""

    def __init__(self, name: str, options: ReadOptions, data: bytes | None) -> None:
        """Without `data`, the file of that name is opened whenever it must be read again."""
        self.name = name
        self.total: int | None = None
        """Known once `count` has returned."""
        self._options, self._data = options, data
        self._recent: dict[int, GameInFile] = {}
        self._games = self._read()
        self._latest = 0

    def game(self, number: int) -> GameInFile | None:
        """The game with this number, or None past the end. Raises Unreadable or OSError."""
        if number not in self._recent and number <= self._latest:
            self._games.close()
            self._games, self._latest = self._read(), 0
        while number not in self._recent and (picked := next(self._games, None)):
            self._latest += 1
            self._recent.setdefault(self._latest, picked)
            if len(self._recent) > _REMEMBERED_GAMES:
                del self._recent[next(iter(self._recent))]
        return self._recent.get(number)

    def count(self) -> int:
        """Count the games. It reads on its own, with no search, so another thread may call it."""
        with self._open() as stream:
            events = run_file(stream, self.name, self._options, None, False)
            self.total = sum(isinstance(event, Opened) for event in events)
        return self.total

    def _open(self) -> BinaryIO:
        return open(self.name, "rb") if self._data is None else io.BytesIO(self._data)

    def _read(self) -> Generator[GameInFile, None, None]:
        with self._open() as stream:
            yield from each_game(run_file(stream, self.name, self._options, move_events=False))
