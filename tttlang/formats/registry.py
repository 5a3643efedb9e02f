"""The formats. Each one's name is also its extension.

A format's code is loaded when it is first needed, so that running a script waits for none of it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TextIO, TypeAlias

from tttlang.formats.assumptions import Assumptions

if TYPE_CHECKING:
    from tttlang.formats.transcript import Transcript
    from tttlang.formats.writing import Writer

Reader: TypeAlias = Callable[[BinaryIO, Assumptions], Iterator["Transcript"]]


class Codec(NamedTuple):
    writer: Callable[[TextIO, str, Assumptions], Writer]
    reader: Reader | None = None
    """A script has none, because the interpreter reads it itself."""


class Format(NamedTuple):
    load: Callable[[], Codec]
    is_read: bool = True


def _script() -> Codec:
    from tttlang.formats.script import ScriptWriter

    return Codec(ScriptWriter)


def _json_lines() -> Codec:
    from tttlang.formats import jsonl

    return Codec(jsonl.JsonWriter, jsonl.read)


def _psq() -> Codec:
    from tttlang.formats import psq

    return Codec(psq.PsqWriter, psq.read)


def _sgf() -> Codec:
    from tttlang.formats import sgf_reader, sgf_writer

    return Codec(sgf_writer.SgfWriter, sgf_reader.read)


def _pos() -> Codec:
    from tttlang.formats import pos

    return Codec(pos.PosWriter, pos.read)


def _picture() -> Codec:
    from tttlang.formats.picture import PictureWriter

    return Codec(PictureWriter)


def _page() -> Codec:
    from tttlang.formats.html import PageWriter

    return Codec(lambda stream, _source, _assumed: PageWriter(stream))


SCRIPT = "ttt"
REGISTRY = {
    SCRIPT: Format(_script),
    "jsonl": Format(_json_lines),
    "psq": Format(_psq),
    "sgf": Format(_sgf),
    "pos": Format(_pos),
    "svg": Format(_picture, is_read=False),
    "html": Format(_page, is_read=False),
}
WRITTEN_FORMATS = tuple(REGISTRY)
FORMATS = tuple(name for name, each in REGISTRY.items() if each.is_read)
EXTENSIONS = tuple(f".{name}" for name in FORMATS)


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower().removeprefix(".")


def is_foreign(path: str) -> bool:
    """Whether the name is that of a record in a format other than a script."""
    return extension(path) in FORMATS and extension(path) != SCRIPT
