"""From bytes, however they were saved, to lines. Memory does not grow with the input."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from tttlang.files import reason
from tttlang.language.diagnostics import Diagnostic, Unreadable

MAX_LINE_LENGTH = 10_000
BOM = "\ufeff"
_CHUNK = 1 << 16
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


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


def encoding_warning(number: int, text: str) -> Diagnostic:
    column = next((at for at, character in enumerate(text, 1) if not character.isascii()), 1)
    message = "this line is not UTF-8, and was read as Windows-1252"
    return Diagnostic("warning", "encoding", message, number, column, 1, "save it as UTF-8", text)
