"""The formats. Each one's name is also its extension.

A format's code is loaded when it is first needed, so that running a script waits for none of it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TextIO, TypeAlias

from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.writer import Writer

if TYPE_CHECKING:
    from tttlang.formats.transcripts.transcript import Transcript
    from tttlang.formats.writer import Writer


Reader: TypeAlias = Callable[[BinaryIO, ReadOptions], Iterator["Transcript"]]


class Codec(NamedTuple):
    writer: Callable[[TextIO, str, ReadOptions], Writer]
    reader: Reader | None = None
    """A script has none, because the interpreter reads it itself."""


class Format(NamedTuple):
    load: Callable[[], Codec]
    is_read: bool = True


def _script() -> Codec:
    from tttlang.formats.script_writer import ScriptWriter

    return Codec(ScriptWriter)


def _json_lines() -> Codec:
    from tttlang.formats import jsonl

    return Codec(jsonl.JsonWriter, jsonl.read)


def _psq() -> Codec:
    from tttlang.formats import psq

    return Codec(psq.PsqWriter, psq.read)


def _sgf() -> Codec:
    from tttlang.formats.sgf import reader as sgf_reader
    from tttlang.formats.sgf import writer as sgf_writer

    return Codec(sgf_writer.SgfWriter, sgf_reader.read)


def _pos() -> Codec:
    from tttlang.formats import pos

    return Codec(pos.PosWriter, pos.read)


def _picture() -> Codec:
    from tttlang.formats.svg import PictureWriter

    return Codec(PictureWriter)


def _page() -> Codec:
    from tttlang.formats.html.page import PageWriter

    return Codec(lambda stream, _source, _options: PageWriter(stream))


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


def writer_for(
    kind: str, stream: TextIO, source: str, options: ReadOptions = DEFAULT_READ_OPTIONS
) -> Writer:
    """`source` says where the games came from, in the formats that tell."""
    return REGISTRY[kind].load().writer(stream, source, options)


def describe_losses(lost: set[str]) -> str:
    return f"not carried over: {', '.join(sorted(lost))}"
