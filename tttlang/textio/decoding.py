"""From bytes, however they were saved, to lines. Memory does not grow with the input."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

from tttlang.textio.errors import Unreadable, reason

MAX_LINE_LENGTH = 10_000
BOM = "\ufeff"
_CHUNK = 1 << 16
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_ENDING = re.compile(r"\r\n?|\n")
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Decoder:
    """Reads a stream as text, in pieces, with every line ending made a line feed.

    Bytes that are not UTF-8 come through as surrogate escapes.
    """

    def __init__(self, stream: BinaryIO) -> None:
        # read1 gives what has arrived, so a line from a pipe is not kept waiting for more.
        self._read_some: Callable[[int], bytes] = getattr(stream, "read1", stream.read)
        self.is_utf8 = True

    def __iter__(self) -> Iterator[str]:
        after_return = False
        for text in self._decoded():
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            yield unify_newlines(text)

    def is_legacy(self, text: str) -> bool:
        return self.is_utf8 and has_undecoded_bytes(text)

    def _read(self, size: int) -> bytes:
        try:
            return self._read_some(size)
        except OSError as error:
            raise Unreadable(reason(error)) from error

    def _decoded(self) -> Iterator[str]:
        data = self._read(_CHUNK)
        if data in (b"\xff", b"\xfe"):
            data += self._read(_CHUNK)
        self.is_utf8 = not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        decoder = (
            codecs.getincrementaldecoder("utf-8")("surrogateescape")
            if self.is_utf8
            else codecs.getincrementaldecoder("utf-16")("surrogatepass")
        )
        unchecked = _CHUNK
        while data:
            text = decoder.decode(data)
            if unchecked > 0 and "\0" in text[:unchecked]:
                raise Unreadable("it is not a text file (it holds NUL bytes); save it as UTF-8")
            unchecked -= len(data)
            if text:
                yield text
            data = self._read(unchecked if unchecked > 0 else _CHUNK)
        try:
            yield decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            yield "\ufffd"


def has_undecoded_bytes(text: str) -> bool:
    return not text.isascii() and bool(_UNDECODED_BYTE.search(text))


def from_legacy(line: str) -> str:
    return line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def unify_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class LineReader:
    """The lines of a stream. One past the length limit is cut, but stays past the limit."""

    def __init__(self, stream: BinaryIO, max_length: int = MAX_LINE_LENGTH) -> None:
        self._decoder = Decoder(stream)
        self._kept = max_length + len(BOM) + 1
        self.first_legacy_line = 0
        """The number of the first line read as Windows-1252, known once that line is given."""
        self.ends_mid_line = False

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[list[str]]:
        unfinished = ""
        count = 0
        for text in self._decoder:
            *lines, rest = text.split("\n")
            if lines:
                lines[0] = unfinished + lines[0]
                unfinished = ""
                if not (text.isascii() and lines[0].isascii()):
                    lines = [self._clean(line, at) for at, line in enumerate(lines, count + 1)]
                count += len(lines)
                yield lines
            if len(unfinished) < self._kept:
                unfinished += rest
        if unfinished:
            self.ends_mid_line = True
            yield [self._clean(unfinished, count + 1)]

    def _clean(self, line: str, number: int) -> str:
        line = line.removeprefix(BOM)
        if not self._decoder.is_legacy(line):
            return line
        self.first_legacy_line = self.first_legacy_line or number
        return from_legacy(line)


def text_lines(text: str) -> list[str]:
    return [line.removeprefix(BOM) for line in unify_newlines(text).split("\n")]


@dataclass(frozen=True)
class Encoding:
    """How a file is stored, so that the lines added to it are stored alike."""

    codec: str = "utf-8"
    newline: str = "\n"
    is_legacy: bool = False
    stray_byte: bytes = b""
    """The half of a character that ends a cut-off UTF-16 file."""

    def encode(self, raw: str) -> bytes:
        return raw.encode(self.codec, _errors(self.codec)) + self.stray_byte

    def read(self, raw_line: str) -> str:
        """The line as the parser takes it."""
        text = raw_line.rstrip("\r\n").removeprefix(BOM)
        return from_legacy(text) if self.is_legacy and has_undecoded_bytes(text) else text

    def write(self, text: str) -> str:
        """The raw line that reads as this text."""
        if self.is_legacy and not text.isascii():
            narrow = text.encode("cp1252", "replace").decode("utf-8", "surrogateescape")
            text = narrow if self.read(narrow) == text else text
        return text + self.newline


def decode(data: bytes) -> tuple[str, Encoding]:
    """Raises Unreadable if the data is not text."""
    next(iter(LineReader(io.BytesIO(data))), None)
    codec = _UTF_16.get(data[:2], "utf-8")
    whole = len(data) - (len(data) % 2 if codec != "utf-8" else 0)
    raw = data[:whole].decode(codec, _errors(codec))
    ending = _ENDING.search(raw)
    is_legacy = codec == "utf-8" and has_undecoded_bytes(raw)
    return raw, Encoding(codec, ending[0] if ending else "\n", is_legacy, data[whole:])


def raw_lines(raw: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(raw))


def _errors(codec: str) -> str:
    return "surrogateescape" if codec == "utf-8" else "surrogatepass"
