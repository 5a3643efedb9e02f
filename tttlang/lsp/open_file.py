"""One version of an open file, and the places in it as the editor counts them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from tttlang.language import ast
from tttlang.language.parser import Parsed, parse_line
from tttlang.language.whole_script import script_lines
from tttlang.lsp.checking import Checked, check
from tttlang.textio.decoding import BOM, unify_newlines


class OpenFile:
    """One version of an open file, parsed and checked when that is first needed.

    Rows and offsets count from 0, and offsets count the characters of `texts`.
    """

    def __init__(
        self, source: str, version: int, codec: PositionCodec, earlier: OpenFile | None = None
    ) -> None:
        self.version = version
        self.newline = "\r\n" if "\r\n" in source else "\n"
        # pygls cuts lines with splitlines(), which also cuts at form feeds, as no editor does.
        self.written = unify_newlines(source).split("\n")
        self.texts = [text.removeprefix(BOM) for text in self.written]
        self._units: Callable[[str], int] = codec.client_num_units
        # An edit changes few lines, so only those are parsed. Old ones are dropped now and then.
        self._parsed: dict[str, Parsed] = {}
        self.colours: dict[str, list[int]] = {}
        """The semantic tokens of each line as it is written."""
        if earlier and len(earlier._parsed) < 2 * len(self.texts) + 500:
            self._parsed, self.colours = earlier._parsed, earlier.colours

    @cached_property
    def lines(self) -> list[ast.Line]:
        """Every line of the file, parsed."""
        return list(script_lines(self.texts, self._parse))

    @cached_property
    def checked(self) -> Checked:
        """The diagnostics and records that come of following the file's games."""
        return check(self.lines)

    def character(self, row: int, offset: int) -> int:
        """The editor's column, which counts an emoji as one, two or four units."""
        written = self.written[row]
        if written.isascii():
            return min(offset, len(written))
        return self._units(written[: offset + written.startswith(BOM)])

    def row_and_offset(self, position: types.Position) -> tuple[int, int]:
        """The row and offset. A position past the end of a line, or of the file, is that end."""
        if position.line >= len(self.texts):
            return len(self.texts) - 1, len(self.texts[-1])
        written, offset, units = self.written[position.line], 0, 0
        while offset < len(written) and units < position.character:
            units += self._units(written[offset])
            offset += 1
        return position.line, max(0, offset - written.startswith(BOM))

    def range(self, row: int, start: int, end: int) -> types.Range:
        """A stretch of one row, as the editor counts it."""
        first, last = (types.Position(row, self.character(row, at)) for at in (start, end))
        return types.Range(first, last)

    def end_of(self, row: int) -> types.Position:
        """The end of a row, as the editor counts it."""
        return types.Position(row, self.character(row, len(self.texts[row])))

    def _parse(self, text: str) -> Parsed:
        if text not in self._parsed:
            self._parsed[text] = parse_line(text)
        return self._parsed[text]
