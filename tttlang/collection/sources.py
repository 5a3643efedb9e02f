"""Lists the files of a collection, each with a stamp that changes whenever the file does."""

import json
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tttlang import __version__
from tttlang.collection.database import parsed
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import EXTENSIONS, SHARED_EXTENSIONS
from tttlang.textio.errors import reason
from tttlang.textio.folders import find_files

_IN_FOLDERS = (*EXTENSIONS, *(f".{name}" for name in SHARED_EXTENSIONS))

Progress: TypeAlias = Callable[[int, int, str], None]
"""Is told how many bytes have been indexed, of how many, and what is being done."""


class Source(NamedTuple):
    """A file to search."""

    name: str
    """Its path as the user would give it."""
    path: bytes
    """Its whole path, by which the index knows it."""
    size: int
    modified: int
    changed: int
    """Unlike `modified`, this time moves even when a file is replaced by an old one."""
    is_named: bool
    """Whether it was given by name, and not found in a folder."""

    def stamp(self, is_record: bool) -> str:
        """Text that is the same only while the file is, and the version that reads it.

        A file that is not plainly a record is read only if it is named, so its stamp tells that.
        """
        stamp = f"{self.size} {self.modified} {self.changed} {__version__}"
        return stamp if is_record else f"{stamp} {self.is_named}"

    def is_current(self, options: ReadOptions, stamp: str, used: str) -> bool:
        """Whether a reading with this stamp, which used those options, still stands."""
        return (stamp == self.stamp(True) or stamp == self.stamp(False)) and _agree(options, used)


def options_used(options: ReadOptions, names: Iterable[str]) -> str:
    """These options' values, as the index keeps them."""
    return json.dumps({name: repr(getattr(options, name, None)) for name in sorted(names)})


@lru_cache(64)
def _agree(options: ReadOptions, used: str) -> bool:
    return used == options_used(options, parsed(used))


def sources_in(path: str, complain: Callable[[str, str], None]) -> Iterator[Source]:
    """A file, or a folder's files in order of name. `complain` is told what is unreadable."""
    whole, is_folder = os.fsencode(os.path.realpath(path)), os.path.isdir(path)
    names = find_files(path, lambda e: complain(e.filename, reason(e))) if is_folder else [path]
    inside, start = os.path.join(whole, b""), len(os.path.join(path, ""))
    for name in names:
        if is_folder and not name.lower().endswith(_IN_FOLDERS):
            continue
        try:
            status = os.stat(name)
        except OSError as error:
            complain(name, reason(error))
            continue
        if stat.S_ISREG(status.st_mode):
            key = inside + os.fsencode(name[start:]) if is_folder else whole
            times = status.st_mtime_ns, status.st_ctime_ns
            yield Source(name, key, status.st_size, *times, not is_folder)
        elif not is_folder:
            complain(name, "only an ordinary file can be indexed; save the games in one")
