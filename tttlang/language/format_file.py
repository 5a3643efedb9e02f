"""Puts a whole file in the canonical layout, to be compared or written, in constant memory."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import BinaryIO

from tttlang.language.diagnostics import Diagnostic, encoding_warning
from tttlang.language.formatter import Edit, reformat, unified_diff
from tttlang.textio.decoding import LineReader, codec_of, looks_misread
from tttlang.textio.files import naming, open_named


class Undecodable(Exception):
    """Writing the file as UTF-8 would destroy some of its text."""


class FormattedFile:
    """A script beside its formatted copy.

    Take all of `diagnostics` first. The rest means something only if none is an error.
    """

    def __init__(self, original: BinaryIO, formatted: BinaryIO) -> None:
        self._original, self._formatted = original, formatted

    def diagnostics(self) -> Iterator[Diagnostic]:
        """Format the script, and give its syntax errors and warnings. Raises Undecodable."""
        for edit in self._edits():
            if isinstance(edit, Diagnostic):
                yield edit
            elif edit.new is not None:
                self._formatted.write(f"{edit.new}\n".encode())

    def differs(self) -> bool:
        """Return whether formatting changes any byte of the file."""
        self._original.seek(0)
        self._formatted.seek(0)
        while chunk := self._original.read(1 << 16):
            if chunk != self._formatted.read(len(chunk)):
                return True
        return bool(self._formatted.read(1))

    def diff(self, name: str) -> Iterator[str]:
        """Give the lines of a unified diff from the file to its formatted copy."""
        return unified_diff((edit for edit in self._edits() if isinstance(edit, Edit)), name)

    def lines(self) -> Iterator[bytes]:
        """Return the formatted file's lines, as UTF-8."""
        self._formatted.seek(0)
        return self._formatted

    def _edits(self) -> Iterator[Edit | Diagnostic]:
        self._original.seek(0)
        reader, number = LineReader(self._original), 0
        for edit in reformat(reader):
            if isinstance(edit, Edit) and edit.old is not None:
                number += 1
                is_legacy = 0 < reader.first_legacy_line <= number
                if not edit.old.isascii() and looks_misread(edit.old, is_legacy):
                    raise Undecodable(f"line {number} is neither Unicode nor Windows-1252 text")
                if number == reader.first_legacy_line:
                    yield encoding_warning(number, edit.old)
            yield edit
        self._original.seek(0)
        if codec_of(self._original.read(2)) != "utf-8" and self._original.seek(0, 2) % 2:
            raise Undecodable("it is UTF-16, and its last character is cut off")


@contextmanager
def format_file(stream: BinaryIO, name: str) -> Iterator[FormattedFile]:
    """Copy a script aside, to be formatted. An OSError about the copies has this `name`."""
    # A copy can be read twice even if it came from a pipe.
    with _scratch_file(name) as original, _scratch_file(name) as formatted:
        shutil.copyfileobj(stream, original)
        yield FormattedFile(original, formatted)


def _scratch_file(name: str) -> BinaryIO:
    with naming(name), TemporaryFile() as file:
        return open_named(os.dup(file.fileno()), "r+", name)
