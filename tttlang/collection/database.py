"""The index's SQLite file: where it is, what it holds, and what is done when it cannot be used.

Nothing is in it that cannot be read again from the users' files, so a damaged one is deleted.
"""

import json
import os
import pickle
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from platformdirs import user_cache_path

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

_Result = TypeVar("_Result")

# Raise this with any change to the tables, the entries, or what a reader makes of a file.
_NAME = "index-1.sqlite"
_TABLES = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
-- A file as it was read with some options. `kinds` is a JSON object: the count of games by kind.
CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, path BLOB, stamp TEXT, options TEXT, kinds TEXT, problems TEXT);
CREATE INDEX IF NOT EXISTS files_by_path ON files (path);
CREATE TABLE IF NOT EXISTS kinds (id INTEGER PRIMARY KEY, statements TEXT UNIQUE, rules BLOB);
CREATE TABLE IF NOT EXISTS games (
    file INTEGER REFERENCES files ON DELETE CASCADE, number INTEGER,
    words TEXT, date TEXT, winner INTEGER, winner_words TEXT,
    PRIMARY KEY (file, number)) WITHOUT ROWID;
-- These are kept apart from `games`, so that a filter need not read past them.
CREATE TABLE IF NOT EXISTS records (
    file INTEGER REFERENCES files ON DELETE CASCADE, number INTEGER, players TEXT, record BLOB,
    PRIMARY KEY (file, number));
CREATE TABLE IF NOT EXISTS positions (
    file INTEGER REFERENCES files ON DELETE CASCADE, bucket INTEGER, crc INTEGER, entries BLOB);
CREATE INDEX IF NOT EXISTS positions_by_file ON positions (file);
CREATE INDEX IF NOT EXISTS positions_by_bucket ON positions (bucket, file);
PRAGMA user_version = 1;
COMMIT;
"""
_SETTINGS = """
PRAGMA foreign_keys = ON;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -32000;
PRAGMA journal_size_limit = 4000000;
"""
# A reader waits only for moments, as while another process closes the index.
_READ_SECONDS = 60


class Damaged(sqlite3.DatabaseError):
    """The index holds something other than what was written to it."""


def index_path() -> Path:
    """Where the index is kept."""
    folder = os.environ.get("TTT_CACHE") or user_cache_path("tttlang", appauthor=False)
    return Path(folder, _NAME)


def with_index(
    work: Callable[[sqlite3.Connection], _Result], warn: Callable[[str], None]
) -> _Result:
    """Do some work on the index, which is made afresh if it is damaged. The work closes it.

    If the cache cannot be used, a temporary index is, and `warn` is told. Raises OSError if even
    that fails.
    """
    path = index_path()
    for _ in range(2):
        try:
            return _attempt(work, path)
        except _Failed as error:
            why = str(error)
    warn(f"cannot keep the index in {path.parent} ({why}), so the games are read every time")
    try:
        return _attempt(work, Path(_spare_folder().name, _NAME))
    except _Failed as error:
        raise OSError(f"cannot make an index: {error}") from None


def patiently(database: sqlite3.Connection, script: str, on_wait: Callable[[], None]) -> None:
    """Run SQL as soon as no other process is writing. `on_wait` is called a few times a second."""
    # SQLite's own waiting is kept short, since it is deaf to Ctrl-C.
    database.execute("PRAGMA busy_timeout = 200")
    while True:
        try:
            database.executescript(script)
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        on_wait()
    database.execute(f"PRAGMA busy_timeout = {_READ_SECONDS * 1000}")


def packed(value: object) -> bytes:
    """A record or rules, as the index keeps them. zlib adds a checksum."""
    # With its usual tables, zlib would take longer to set up than to pack one game.
    packer = zlib.compressobj(1, wbits=10, memLevel=3)
    return packer.compress(pickle.dumps(value)) + packer.flush()


def unpacked(row: tuple[bytes] | None) -> Any:
    """The value that was packed into a row. Raises Damaged."""
    try:
        return pickle.loads(zlib.decompress(row[0] if row else b""))
    except (zlib.error, TypeError) as error:
        raise Damaged(error) from None


def parsed(text: str) -> Any:
    """The value of a column that holds JSON. Raises Damaged."""
    try:
        return json.loads(text)
    except (ValueError, TypeError) as error:
        raise Damaged(error) from None


def delete(path: Path) -> None:
    """Delete an index, with the files that SQLite keeps beside it."""
    for ending in ("", "-wal", "-shm"):
        with suppress(OSError):
            os.remove(f"{path}{ending}")


class _Failed(Exception):
    """An attempt to use an index came to nothing."""


def _attempt(work: Callable[[sqlite3.Connection], _Result], path: Path) -> _Result:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(
            path, _READ_SECONDS, isolation_level=None, check_same_thread=False
        )
    except (OSError, sqlite3.Error) as error:
        raise _Failed(getattr(error, "strerror", None) or error) from None
    try:
        try:
            database.executescript(_SETTINGS)
            if not database.execute("PRAGMA user_version").fetchone()[0]:
                patiently(database, _TABLES, lambda: None)
            return work(database)
        except BaseException:
            database.close()
            raise
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            delete(path)
        raise _Failed(error) from None


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Whether the fault is in what the index holds, and not in the disk or the permissions."""
    if isinstance(error, sqlite3.OperationalError):
        # Text that cannot be decoded has no code, and a missing table the general one. A read
        # comes short if the index was deleted, and the files beside it were not.
        codes = None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_IOERR_SHORT_READ
        return getattr(error, "sqlite_errorcode", None) in codes
    return True


@cache
def _spare_folder() -> "TemporaryDirectory[str]":
    """A folder that lasts as long as this process does."""
    from tempfile import TemporaryDirectory

    return TemporaryDirectory(prefix="tttlang-", ignore_cleanup_errors=True)
