"""Turns bytes, however they were saved, into lines of text, and edited lines back into bytes.

A file is UTF-16 if it begins with that byte order mark, and otherwise UTF-8. A line that is not
UTF-8 is *legacy* text, and is read as Windows-1252. *Raw* text is what a file holds exactly, with
its line endings and byte order mark, and with legacy bytes as surrogate escapes.
"""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from typing import BinaryIO, TextIO

from tttlang.textio.errors import Unreadable, reason

MAX_LINE_LENGTH = 10_000
BOM = "\ufeff"
_CHUNK = 1 << 16
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# Read as Windows-1252, text in another encoding shows bytes that have no character, a long run
# or a whole word of accents and symbols, or a no-break space that is really half of a character.
_HIGH = r"[^\x00-\x7f\xa0]"
_NOT_WESTERN = rf"\ufffd|{_HIGH}{{4}}|(?<!\S){_HIGH}{{2,}}(?!\S)|{_HIGH}\xa0"
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Programs on Windows name a standard, and write the wider code page that holds it.
_WIDER = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "iso8859-1": "cp1252",
}
_ALIASES = {"windows-31j": "cp932", "x-sjis": "cp932", "x-gbk": "gbk", "ks_c_5601-1987": "cp949"}


def codec_of(head: bytes) -> str:
    """Return the codec of a file that begins with these bytes."""
    return _UTF_16.get(head[:2], "utf-8")


def head_text(head: bytes) -> str:
    """Return a file's first bytes as text, exact enough to tell what kind of file it is."""
    # Text that was saved anew as UTF-16 can have its old mark after the new one.
    return head.decode(codec_of(head), "replace").lstrip(BOM)


def codec_named(name: str) -> str | None:
    """Return the codec for a charset that a file names, in ASCII, as its own.

    It is None for one that is unknown, or in which ASCII punctuation could not have been written.
    """
    try:
        name = codecs.lookup(_ALIASES.get(name, name)).name
        keeps_ascii = b"(;[]\\\\+".decode(name, "replace") == "(;[]\\\\+"
    except (LookupError, ValueError):
        return None
    return "utf-8" if name.startswith("utf") else _WIDER.get(name, name) if keeps_ascii else None


def can_decode(data: bytes, codec: str) -> bool:
    """Return whether all of the data is text in this codec."""
    try:
        data.decode(codec)
    except UnicodeDecodeError:
        return False
    return True


def read_some(stream: BinaryIO, size: int) -> bytes:
    """Return up to `size` bytes, without waiting on a pipe for more. Raises Unreadable."""
    try:
        return getattr(stream, "read1", stream.read)(size)
    except OSError as error:
        raise Unreadable(reason(error)) from error


class Decoder:
    """Reads a stream as text, in pieces, with every line ending made a line feed.

    Bytes that are not UTF-8 come through as surrogate escapes.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.is_utf8 = True

    def __iter__(self) -> Iterator[str]:
        after_return = False
        for text in self._decoded():
            if after_return:
                text = text.removeprefix("\n")
            after_return = text.endswith("\r")
            yield unify_newlines(text)

    def _decoded(self) -> Iterator[str]:
        data = read_some(self._stream, _CHUNK)
        if data in (b"\xff", b"\xfe"):
            data += read_some(self._stream, _CHUNK)
        codec = codec_of(data)
        self.is_utf8 = codec == "utf-8"
        # Unlike utf-16-le, utf-16 drops the byte order mark.
        decoder = codecs.getincrementaldecoder(codec if self.is_utf8 else "utf-16")(_errors(codec))
        unchecked = _CHUNK
        while data:
            text = decoder.decode(data)
            if unchecked > 0 and "\0" in text[:unchecked]:
                raise Unreadable("it is not a text file (it holds NUL bytes); save it as UTF-8")
            unchecked -= len(data)
            if text:
                yield text
            data = read_some(self._stream, unchecked if unchecked > 0 else _CHUNK)
        try:
            yield decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            yield "\ufffd"


def has_undecoded_bytes(text: str) -> bool:
    """Return whether text that was read as UTF-8 holds bytes that were not."""
    return not text.isascii() and bool(_UNDECODED_BYTE.search(text))


def from_legacy(line: str, code_page: str | None = None) -> str:
    """Return a line that was read as UTF-8 or, if it was not, its reading in a code page.

    That is Windows-1252 unless another is given.
    """
    if not has_undecoded_bytes(line):
        return line
    return line.encode("utf-8", "surrogateescape").decode(code_page or "cp1252", "replace")


def looks_misread(line: str, is_legacy: bool) -> bool:
    """Return whether a decoded line seems to have been neither Unicode nor Windows-1252."""
    return bool(_LONE_SURROGATE.search(line) or (is_legacy and re.search(_NOT_WESTERN, line)))


def unify_newlines(text: str) -> str:
    """Return the text with every line ending made a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class LineReader:
    """Reads a stream as lines, in memory that does not grow with the input.

    A line that is far past the length limit is cut, but stays past the limit.
    """

    def __init__(
        self, stream: BinaryIO, max_length: int = MAX_LINE_LENGTH, code_page: str | None = None
    ) -> None:
        """Take the `code_page` of the lines that are not UTF-8, if the user has named it."""
        self._decoder, self._code_page = Decoder(stream), code_page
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
        if not (self._decoder.is_utf8 and has_undecoded_bytes(line)):
            return line
        if self._code_page and "\ufffd" not in (text := from_legacy(line, self._code_page)):
            return text
        self.first_legacy_line = self.first_legacy_line or number
        return from_legacy(line)


def text_lines(text: str) -> list[str]:
    """Return the lines of a text, without their endings or byte order marks."""
    return [line.removeprefix(BOM) for line in unify_newlines(text).split("\n")]


@dataclass(frozen=True)
class Encoding:
    """How a file is stored, so that the lines added to it are stored alike."""

    codec: str = "utf-8"
    newline: str = "\n"
    is_legacy: bool = False
    stray_byte: bytes = b""
    """The half of a character that ends a cut-off UTF-16 file."""
    code_page: str | None = None
    """That of its legacy lines, if the user has named it."""

    @classmethod
    def of_head(cls, stream: BinaryIO) -> "Encoding":
        """Return the codec and line ending of a file of any size, from its first line alone."""
        codec = codec_of(stream.read(2))
        stream.seek(0)
        text = io.TextIOWrapper(stream, codec, "replace", newline="")
        newline = _ending(text.readline(_CHUNK))
        text.detach()
        return cls(codec, newline)

    def open(self, path: PathLike[str]) -> TextIO:
        """Open a file, to read its raw lines one by one."""
        return open(path, encoding=self.codec, errors=_errors(self.codec), newline="")

    def decode(self, data: bytes) -> str:
        """Return the raw text that these bytes store."""
        return data.decode(self.codec, _errors(self.codec))

    def encode(self, raw: str) -> bytes:
        """Return the bytes that store this raw text."""
        return raw.encode(self.codec, _errors(self.codec)) + self.stray_byte

    def read(self, raw_line: str) -> str:
        """Return a raw line as the parser takes it."""
        text = raw_line.rstrip("\r\n").removeprefix(BOM)
        return from_legacy(text, self.code_page) if self.is_legacy else text

    def write(self, text: str) -> str:
        """Return the raw line that reads as this text."""
        if self.is_legacy and not text.isascii():
            data = text.encode(self.code_page or "cp1252", "replace")
            narrow = data.decode("utf-8", "surrogateescape")
            text = narrow if self.read(narrow) == text else text
        return text + self.newline

    def ended(self, raw: str) -> str:
        """Return raw text with a line ending after its last line, so that another can follow."""
        return raw if not raw or raw.endswith(("\n", "\r")) else raw + self.newline

    def edited(self, raw_line: str, edit: Callable[[str], str]) -> str:
        """Return a raw line after an edit that counts its columns as the parser does."""
        line = raw_line.removeprefix(BOM)
        mark = raw_line.removesuffix(line)
        if not (self.is_legacy and has_undecoded_bytes(line)):
            return mark + edit(line)
        # Its columns count the characters of its code page. Latin-1 has one for every byte.
        codec = self.code_page or "latin-1", "surrogateescape"
        return mark + self.decode(edit(self.encode(line).decode(*codec)).encode(*codec))


def decode(data: bytes, code_page: str | None = None) -> tuple[str, Encoding]:
    """Return a whole file's raw text and how it is stored. Raises Unreadable if it is not text."""
    next(iter(LineReader(io.BytesIO(data))), None)
    codec = codec_of(data)
    whole = len(data) - (len(data) % 2 if codec != "utf-8" else 0)
    raw = data[:whole].decode(codec, _errors(codec))
    is_legacy = codec == "utf-8" and has_undecoded_bytes(raw)
    newline = _ending(next(raw_lines(raw), ""))
    return raw, Encoding(codec, newline, is_legacy, data[whole:], code_page)


def raw_lines(raw: str) -> Iterator[str]:
    """Return the lines of raw text, each with its own ending."""
    return io.StringIO(raw, newline="")


def _ending(raw_line: str) -> str:
    return raw_line[len(raw_line.rstrip("\r\n")) :] or "\n"


def _errors(codec: str) -> str:
    return "surrogateescape" if codec == "utf-8" else "surrogatepass"
