"""A script's bytes as text that gives back the very same bytes.

Such *raw* text keeps its byte-order marks and line endings, and holds each byte that is not UTF-8
as a surrogate escape.
"""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tttlang.language.lines import BOM, LineReader, from_legacy, has_undecoded_bytes

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_ENDING = re.compile(r"\r\n?|\n")
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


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
