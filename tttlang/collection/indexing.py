"""Reads files into the index, and takes out those that have changed or gone.

A file's rows are all written in one transaction, so a kill leaves it indexed wholly or not at all.
"""

import json
import os
import sqlite3
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO

from tttlang.collection import entries
from tttlang.collection.database import packed, patiently
from tttlang.collection.questions import DRAWN, iso_date, words
from tttlang.collection.sources import Progress, Source, options_used
from tttlang.formats.detect import holds_records
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import EXTENSIONS
from tttlang.game import Record, Rules
from tttlang.game.result_tags import recorded_outcome
from tttlang.game.row_numbers import counting_rows
from tttlang.interpreter.events import Closed, Event, Omitted
from tttlang.language.diagnostics import SHOWN_PER_FILE, Diagnostic, unreadable_error
from tttlang.pipeline import run_file
from tttlang.textio.errors import Unreadable, reason

_COMMIT_SECONDS = 5
_POSITIONS_IN_MEMORY = 1_000_000
_READINGS_OF_A_FILE = 3
# Every search repeats these, so a large database must not bury its answers in warnings.
_KEPT_PROBLEMS = {"error": SHOWN_PER_FILE, "warning": 3}
_LONGEST_EXCERPT = 10_000
# A file's times move in ticks, so a change within the tick of the last would not show in its stamp.
_TICK_SECONDS = 0.011


def update(
    database: sqlite3.Connection,
    sources: list[Source],
    options: ReadOptions,
    progress: Progress,
    complain: Callable[[str, str], None],
) -> set[bytes]:
    """Index these files, and give the paths of those that could not be opened or read."""
    total, done, failed = sum(source.size for source in sources), 0, set()

    def begin() -> float:
        patiently(
            database, "BEGIN IMMEDIATE", lambda: progress(done, total, "waiting for another search")
        )
        return time.monotonic() + _COMMIT_SECONDS

    def show(read: int) -> None:
        progress(done + read, total, f"indexing {source.name}")

    due = begin()
    _forget_deleted(database)
    for source in sources:
        known = database.execute("SELECT stamp, options FROM files WHERE path = ?", [source.path])
        # Another process may have done it meanwhile.
        if not any(source.is_current(options, *row) for row in known.fetchall()):
            if 0 <= time.time() - source.changed / 1e9 < _TICK_SECONDS:
                time.sleep(_TICK_SECONDS)
            indexer = _FileIndexer(database, source)
            try:
                with open(source.name, "rb") as stream:
                    indexer.read(stream, options, show)
            except OSError as error:
                database.execute("DELETE FROM files WHERE id = ?", [indexer.file])
                complain(source.name, reason(error))
                failed.add(source.path)
        done += source.size
        if time.monotonic() > due:
            database.execute("COMMIT")
            due = begin()
    database.execute("COMMIT")
    return failed


def _forget_deleted(database: sqlite3.Connection) -> None:
    paths = database.execute("SELECT DISTINCT path FROM files").fetchall()
    gone = [row for row in paths if not os.path.exists(row[0])]
    database.executemany("DELETE FROM files WHERE path = ?", gone)


class _WatchedOptions(ReadOptions):
    """Options that note which of them are looked at. A file need not be read again for another."""

    seen: set[str]

    def __getattribute__(self, name: str) -> Any:
        if name != "seen" and not name.startswith("__"):
            with suppress(AttributeError):  # A copy has no notes, and was noted as it was made.
                self.seen.update([name] if name in ReadOptions._fields else ReadOptions._fields)
        return super().__getattribute__(name)


class _FileIndexer:
    """Writes the rows of one file, in place of those from before it changed."""

    def __init__(self, database: sqlite3.Connection, source: Source) -> None:
        self._database, self._source = database, source
        self._is_record = source.name.lower().endswith(EXTENSIONS) or holds_records(
            source.name, or_pasted=True
        )
        values = {"path": source.path, "stamp": source.stamp(self._is_record)}
        database.execute(
            "DELETE FROM files WHERE path = :path AND id NOT IN (SELECT id FROM files WHERE "
            "path = :path AND stamp = :stamp ORDER BY id DESC LIMIT :kept)",
            values | {"kept": _READINGS_OF_A_FILE - 1},
        )
        added = database.execute("INSERT INTO files (path, stamp) VALUES (:path, :stamp)", values)
        self.file = added.lastrowid
        self._kinds: Counter[Rules] = Counter()
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._positions = 0
        self._problems: list[Diagnostic] = []
        self._problem_counts: Counter[str] = Counter()

    def read(self, stream: BinaryIO, options: ReadOptions, show: Callable[[int], None]) -> None:
        """Index the file's sound games, and note what is wrong with the others."""
        watched, omitted = _WatchedOptions(*options), frozenset[str]()
        watched.seen = set()
        try:
            with counting_rows(options.flip_rows):
                for event in self._events(stream, watched):
                    if isinstance(event, Closed):
                        self._add(event.record, omitted)
                        omitted = frozenset()
                        show(stream.tell())
                    elif isinstance(event, Omitted):
                        omitted = event.what
                    elif isinstance(event, Diagnostic):
                        self._note(event)
        except Unreadable as error:
            self._note(unreadable_error(self._source.name, error))
        self._write_positions()
        # A message may name a cell. How one spells an option is not worth a second reading.
        seen = (watched.seen | ({"flip_rows"} if self._problems else set())) - {"spell"}
        facts = (
            {self._kind(rules): count for rules, count in self._kinds.items()},
            [self._problem_counts.total(), self._problems] if self._problems else [],
        )
        self._database.execute(
            "UPDATE files SET options = ?, kinds = ?, problems = ? WHERE id = ?",
            [options_used(options, seen), *map(json.dumps, facts), self.file],
        )

    def _events(self, stream: BinaryIO, options: ReadOptions) -> Iterable[Event]:
        if not (self._is_record or self._source.is_named):
            return ()
        return run_file(stream, self._source.name, options, move_events=False)

    def _note(self, problem: Diagnostic) -> None:
        """Count a diagnostic, and keep it if it is among the first."""
        self._problem_counts[problem.severity] += 1
        if self._problem_counts[problem.severity] <= _KEPT_PROBLEMS[problem.severity]:
            is_long = len(problem.text) > _LONGEST_EXCERPT
            self._problems.append(problem._replace(text="") if is_long else problem)

    def _add(self, record: Record, omitted: frozenset[str]) -> None:
        game, black = record.game, record.game.number_of(record.game.black) - 1
        players = game.players[black:] + game.players[:black]
        outcome = game.outcome or recorded_outcome(game, record.tags)
        winner = outcome and (players.index(outcome.winner) if outcome.winner else DRAWN)
        names = [player.name for player in players]
        matched = list(map(words, names))
        self._database.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
            [
                *(self.file, record.number, "|".join(matched)),
                *(iso_date(record.tags.get("date", "")), winner),
                "" if winner in (None, DRAWN) else matched[winner],
            ],
        )
        self._database.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?)",
            [self.file, record.number, json.dumps(names), packed((record, omitted))],
        )
        self._kinds[game.rules] += 1
        results = [_result(seat, winner) for seat in range(len(players))]
        coder = entries.coder_for(game.rules)
        self._hold(coder.entries(entries.with_black_first(game), record.number, results))
        self._positions += game.move_count + 1
        if self._positions > _POSITIONS_IN_MEMORY:
            self._write_positions()

    def _hold(self, new: Iterable[bytes]) -> None:
        buckets, bucket_of = self._buckets, entries.bucket_of
        for entry in new:
            buckets[bucket_of(entry)] += entry

    def _write_positions(self) -> None:
        rows = ((self.file, at, zlib.crc32(held), held) for at, held in self._buckets.items())
        self._database.executemany("INSERT INTO positions VALUES (?, ?, ?, ?)", rows)
        self._buckets.clear()
        self._positions = 0

    def _kind(self, rules: Rules) -> int:
        """The number by which the index knows these rules."""
        text = "\n".join(rules.statements())
        self._database.execute(
            "INSERT OR IGNORE INTO kinds (statements, rules) VALUES (?, ?)",
            [text, packed(rules)],
        )
        found = self._database.execute("SELECT id FROM kinds WHERE statements = ?", [text])
        return int(found.fetchone()[0])


def _result(seat: int, winner: int | None) -> int:
    if winner is None:
        return entries.UNKNOWN
    return entries.DRAW if winner == DRAWN else entries.WIN if winner == seat else entries.LOSS
