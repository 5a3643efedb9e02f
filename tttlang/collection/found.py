"""What a search gives: the moves, and the games, which stay in the index until asked for."""

import sqlite3
import weakref
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, overload

from tttlang.collection.database import delete, is_damage, parsed, unpacked
from tttlang.collection.questions import DRAWN
from tttlang.game import Board, Point, Record, Rules
from tttlang.language.diagnostics import Diagnostic


@dataclass(frozen=True)
class NextMove:
    """A move that was played in the position, with the results for the player who made it.

    A game of which no result is known counts only in `games`.
    """

    point: Point
    games: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class FoundGame:
    """A game that reaches the position."""

    source: str
    number: int
    players: tuple[str, ...]
    """Their names, Black's first."""
    date: str | None
    """YYYY-MM-DD, or as much of that as the record gives."""
    result: str
    """It is 1-0 if Black won, 0-1, draw, or empty. With more players it is such as `3 wins`."""
    stored: Callable[[], tuple[Record, frozenset[str]]] = field(repr=False, compare=False)
    """Fetches the record, with what its file holds that a record has no room for."""

    def record(self) -> Record:
        """The whole game as it was played, with its tags, notes and variations."""
        return self.stored()[0]


class FileHits(NamedTuple):
    """The games that were found in one file."""

    file: int
    source: str
    numbers: list[int]


class FoundGames(Sequence[FoundGame]):
    """The games that were found, in order of file and number, as they were at the search.

    Raises OSError if the index turns out to be damaged.
    """

    def __init__(self, database: sqlite3.Connection, by_file: list[FileHits]) -> None:
        self.by_file, self._database = by_file, database
        self._starts = [0, *accumulate(len(each.numbers) for each in by_file)]
        self._path = Path(database.execute("PRAGMA database_list").fetchone()[2])
        weakref.finalize(self, database.close)

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> FoundGame: ...
    @overload
    def __getitem__(self, index: slice) -> list[FoundGame]: ...
    def __getitem__(self, index: int | slice) -> FoundGame | list[FoundGame]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        at = bisect_right(self._starts, index) - 1
        file, source, numbers = self.by_file[at]
        key = file, numbers[index - self._starts[at]]
        with self._reading():
            query = "SELECT players, date, winner FROM games JOIN records USING (file, number) "
            row = self._database.execute(f"{query} WHERE file = ? AND number = ?", key).fetchone()
            names, date, winner = row or ("", None, None)
            players = tuple(parsed(names))
        result = _result(winner, len(players))
        return FoundGame(source, key[1], players, date, result, lambda: self._stored(key))

    def __repr__(self) -> str:
        return f"<{len(self):,} found games>"

    def _stored(self, key: tuple[int, int]) -> tuple[Record, frozenset[str]]:
        query = "SELECT record FROM records WHERE file = ? AND number = ?"
        with self._reading():
            record, omitted = unpacked(self._database.execute(query, key).fetchone())
        return record, omitted

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                self._database.close()
                delete(self._path)
            raise IndexLost(f"the index could not be read ({error}); search again") from None


class IndexLost(OSError):
    """The index failed after the search, as a game was fetched from it."""


def _result(winner: int | None, players: int) -> str:
    if winner is None or winner == DRAWN:
        return "" if winner is None else "draw"
    return ("1-0", "0-1")[winner] if players == 2 else f"{winner + 1} wins"


@dataclass(frozen=True)
class Found:
    """The answer to a search."""

    games: FoundGames
    next: tuple[NextMove, ...]
    """The moves played next, the commonest first, turned to match the question."""
    diagnostics: tuple[Diagnostic, ...]
    """What is wrong in the collection. Each has its `source`."""
    total: int
    """How many games the collection has."""
    rules: tuple[Rules, ...] = field(repr=False)
    """The rules of the collection's games, the commonest first."""
    next_by_board: dict[Board, tuple[NextMove, ...]] = field(repr=False)
    """`next`, for each board apart."""


def in_order(moves: Iterable[NextMove]) -> tuple[NextMove, ...]:
    """One row for each cell, the commonest first, and then in reading order."""
    sums: dict[Point, list[int]] = {}
    for move in moves:
        counts = move.games, move.wins, move.draws, move.losses
        earlier = sums.get(move.point, [0] * len(counts))
        sums[move.point] = [old + new for old, new in zip(earlier, counts, strict=True)]
    rows = (NextMove(point, *counts) for point, counts in sums.items())
    return tuple(sorted(rows, key=lambda row: (-row.games, row.point[::-1])))
