"""The table of other programs' formats, and the way to a reader or a writer for each.

A format's name is also its extension, where it has one. Its module loads only when it is needed, so
that no command waits for a format that it does not use.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, BinaryIO, TextIO, TypeAlias

from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions

if TYPE_CHECKING:
    from tttlang.formats.transcripts.transcript import Transcript
    from tttlang.formats.writer import Writer

Reader: TypeAlias = Callable[[BinaryIO, ReadOptions], Iterator["Transcript"]]

SCRIPT = "ttt"
"""The extension of scripts. They have no reader here, because the interpreter runs them."""
MOVE_LIST = "move list"
"""Pasted moves, which have no extension, and are known by their content alone."""
RETURN_GAME = "Gomotur's rec"
"""A .rec whose file name says that its players are named in the other order."""

# Each is a module of this package, and a name in it.
_READERS = {
    "jsonl": "jsonl:read",
    "psq": "psq:read",
    "sgf": "sgf.reader:read",
    "pos": "pos:read",
    "rif": "rif:read",
    "lib": "renlib:read",
    "playok": "playok:read",
    "rec": "rec:read",
    "sav": "yixin:read",
    "c4": "columns:read",
    MOVE_LIST: "move_list:read",
    RETURN_GAME: "rec:read_return_game",
}
_WRITERS = {
    SCRIPT: "script_writer:ScriptWriter",
    "jsonl": "jsonl:JsonWriter",
    "psq": "psq:PsqWriter",
    "sgf": "sgf.writer:SgfWriter",
    "pos": "pos:PosWriter",
    "svg": "svg:PictureWriter",
    "html": "html.page:PageWriter",
}

WRITTEN_FORMATS = tuple(_WRITERS)
FORMATS = (SCRIPT, *(name for name in _READERS if name not in (MOVE_LIST, RETURN_GAME)))
"""All that can be read, by the names that users give them."""
OWN_FORMATS = tuple(name for name in FORMATS if name in _WRITERS)
"""Those that are also written. A file with such an extension is of that format, and no script."""
EXTENSIONS = tuple(f".{name}" for name in (*OWN_FORMATS, "rif"))
"""Those that a folder is searched for."""
SHARED_EXTENSIONS = ("xml", "gz", "lib", "rec", "sav", "c4", "txt", "pgn", "playok")
"""Those that files of other kinds have too, so that only the content tells of a record."""


def reader_for(kind: str) -> Reader:
    """The function that reads the games of a format."""
    reader: Reader = _load(_READERS[kind])
    return reader


def writer_for(
    kind: str, stream: TextIO, source: str, options: ReadOptions = DEFAULT_READ_OPTIONS
) -> Writer:
    """A writer of this format. `source` says where the games came from, in formats that tell."""
    writer: Writer = _load(_WRITERS[kind])(stream, source, options)
    return writer


def _load(place: str) -> Any:
    module, name = place.split(":")
    return getattr(import_module(f"tttlang.formats.{module}"), name)


def extension(path: str) -> str:
    """A path's extension, in small letters and without its dot."""
    return os.path.splitext(path)[1].lower().removeprefix(".")


def is_foreign(path: str) -> bool:
    """Whether the name is that of a record in a format other than a script."""
    return extension(path) in OWN_FORMATS and extension(path) != SCRIPT


def describe_losses(lost: set[str]) -> str:
    """Say what reading or writing a format had to leave out."""
    return f"not carried over: {', '.join(sorted(lost))}"
