"""Writes games in any of the record formats."""

from importlib import import_module
from typing import TextIO

from tttlang.formats import jsonl, script
from tttlang.formats.transcript import CannotHold
from tttlang.game.record import Record


class RecordWriter:
    def __init__(self, stream: TextIO, kind: str, source: str = "") -> None:
        self._stream = stream
        self._kind = kind
        self._source = source
        self._count = 0
        self.lost: set[str] = set()
        """What was left out because the format has no place for it."""

    def add(self, record: Record) -> None:
        """Raises CannotHold if the format would tell another game."""
        if self._count and self._kind == "psq":
            raise CannotHold("a .psq file holds one game; pick one with --game")
        if self._kind == "ttt":
            text, lost = ("\n" if self._count else "") + script.script_text(record), set[str]()
        elif self._kind == "jsonl":
            text, lost = jsonl.write(record, self._source)
        else:
            text, lost = import_module(f"tttlang.formats.{self._kind}").write(record)
        self._stream.write(text)
        if len(self.lost) < 20:
            self.lost |= lost
        self._count += 1

    def finish(self) -> None:
        """Nothing follows the last game in these formats."""
