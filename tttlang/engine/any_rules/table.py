"""A transposition table that keeps within its memory, and the sizes of what searches keep."""

from collections.abc import Hashable
from sys import getsizeof
from typing import Generic, TypeVar

from tttlang.game import Game

_Value = TypeVar("_Value")
_SLOT_BYTES = 100  # A dict's own memory for an entry, while it grows.
_ENTRIES_A_SAMPLE = 64


class Table(Generic[_Value]):
    """What is known of positions, by their keys. When it is full, it forgets its older half."""

    def __init__(self, memory: int) -> None:
        self._half, self._used = memory // 2, 0
        self._newer: dict[Hashable, _Value] = {}
        self._older: dict[Hashable, _Value] = {}

    def get(self, key: Hashable) -> _Value | None:
        """The value that was put here, unless it has been forgotten. To ask is to renew it."""
        value = self._newer.get(key)
        if value is None and self._older and (value := self._older.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: Hashable, value: _Value) -> None:
        """Keep a value, in place of any that the key had."""
        # Rules may remember anything, so the size of an entry is measured and not assumed.
        if len(self._newer) % _ENTRIES_A_SAMPLE == 0 and key not in self._newer:
            if self._used >= self._half:
                self._older, self._newer, self._used = self._newer, {}, 0
            self._used += _ENTRIES_A_SAMPLE * (_SLOT_BYTES + size_of(key) + size_of(value))
        self._newer[key] = value


def game_bytes(game: Game) -> int:
    """About how many bytes a game takes beyond those that it shares with the one before it."""
    return 900 + 10 * (game.board.width + game.board.height)


def size_of(value: object) -> int:
    """The bytes of a value and of its parts, as if it shared none of them."""
    parts = value if isinstance(value, tuple | frozenset) else ()
    return getsizeof(value) + sum(map(size_of, parts))
