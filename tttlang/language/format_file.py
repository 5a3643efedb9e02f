"""A whole file in the canonical layout, ready to be compared or written. Memory stays flat."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, BinaryIO, TextIO

from tttlang.language.diagnostics import Diagnostic, encoding_warning
from tttlang.language.formatter import Edit, reformat, unified_diff
from tttlang.textio.decoding import LineReader

# Read as Windows-1252, text in another encoding shows bytes that have no character, a long run
# or a whole word of accents and symbols, or a no-break space that is really half of a character.
_HIGH = r"[^\x00-\x7f\xa0]"
_NOT_WESTERN = re.compile(rf"\ufffd|{_HIGH}{{4}}|(?<!\S){_HIGH}{{2,}}(?!\S)|{_HIGH}\xa0")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Undecodable(Exception):
    """Writing the file as UTF-8 would destroy some of its text."""


class Tidied:
    """Take all of `diagnostics` first. The rest means something only if none is an error."""

    def __init__(self, original: BinaryIO, formatted: IO[bytes]) -> None:
        self._original, self._formatted = original, formatted

    def diagnostics(self) -> Iterator[Diagnostic]:
        """Raises Undecodable."""
        for edit in self._edits():
            if isinstance(edit, Diagnostic):
                yield edit
            elif edit.new is not None:
                self._formatted.write(f"{edit.new}\n".encode())

    def differs(self) -> bool:
        self._original.seek(0)
        self._formatted.seek(0)
        while chunk := self._original.read(1 << 16):
            if chunk != self._formatted.read(len(chunk)):
                return True
        return bool(self._formatted.read(1))

    def diff(self, name: str) -> Iterator[str]:
        return unified_diff((edit for edit in self._edits() if isinstance(edit, Edit)), name)

    def write(self, stream: TextIO) -> None:
        self._formatted.seek(0)
        stream.writelines(line.decode() for line in self._formatted)

    def _edits(self) -> Iterator[Edit | Diagnostic]:
        self._original.seek(0)
        reader, number = LineReader(self._original), 0
        for edit in reformat(reader):
            if isinstance(edit, Edit) and edit.old is not None:
                number += 1
                is_legacy = 0 < reader.first_legacy_line <= number
                if not edit.old.isascii() and (
                    _LONE_SURROGATE.search(edit.old)
                    or (is_legacy and _NOT_WESTERN.search(edit.old))
                ):
                    raise Undecodable(f"line {number} is neither Unicode nor Windows-1252 text")
                if number == reader.first_legacy_line:
                    yield encoding_warning(number, edit.old)
            yield edit
        self._original.seek(0)
        if self._original.read(2) in (b"\xff\xfe", b"\xfe\xff") and self._original.seek(0, 2) % 2:
            raise Undecodable("it is UTF-16, and its last character is cut off")


@contextmanager
def tidied(stream: BinaryIO) -> Iterator[Tidied]:
    # A copy can be read twice even if it came from a pipe.
    with TemporaryFile() as original, TemporaryFile() as formatted:
        shutil.copyfileobj(stream, original)
        yield Tidied(original, formatted)
