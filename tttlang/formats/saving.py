"""One way to write games, whether as a record, a picture or a page."""

from typing import Protocol, TextIO

from tttlang.files import replacing
from tttlang.formats.html import PageWriter
from tttlang.formats.reading import FORMATS, extension
from tttlang.formats.transcript import CannotHold
from tttlang.formats.writing import RecordWriter
from tttlang.game.record import Record
from tttlang.game.svg import svg

WRITTEN_FORMATS = (*FORMATS, "svg", "html")


class Writer(Protocol):
    lost: set[str]

    def add(self, record: Record) -> None: ...

    def finish(self) -> None: ...


class _PictureWriter:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._drawn = False
        self.lost: set[str] = set()

    def add(self, record: Record) -> None:
        if self._drawn:
            raise CannotHold("a picture shows one game; pick one with --game")
        self._drawn = True
        self._stream.write(svg(record.game))

    def finish(self) -> None:
        """The picture is whole once it is drawn."""


def writer_for(kind: str, stream: TextIO, source: str) -> Writer:
    if kind == "svg":
        return _PictureWriter(stream)
    return PageWriter(stream, source) if kind == "html" else RecordWriter(stream, kind, source)


def save(record: Record, path: str) -> set[str]:
    """Write in the format of the extension, or as a script. Gives what the format left out."""
    kind = extension(path)
    with replacing(path) as stream:
        writer = writer_for(kind if kind in WRITTEN_FORMATS else "ttt", stream, path)
        writer.add(record)
        writer.finish()
    return writer.lost


def lost_words(lost: set[str]) -> str:
    return f"not carried over: {', '.join(sorted(lost))}"
