"""Writes CSV that is safe to open in a spreadsheet, whatever text its cells hold."""

import csv
from collections.abc import Iterable
from typing import TextIO

from tttlang.textio.display import printable


class SafeCsv:
    """A table that is written a row at a time, beginning at once with its header."""

    def __init__(self, stream: TextIO, header: Iterable[str]) -> None:
        print(",".join(header), file=stream)
        # All text is quoted, so that a spreadsheet which splits at semicolons finds no cell in it.
        self._writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)

    def add(self, *rows: Iterable[object]) -> None:
        """Write rows. None is an empty cell, and a truth value is `true` or `false`."""
        self._writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        # An apostrophe goes before what could be taken for a formula.
        return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)
    return "" if value is None else value
