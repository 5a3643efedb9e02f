"""Numbered moves as sites show them, `1. h8 h9 2. h10`, with or without headers and a result."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.pos import CELL, cell_of
from tttlang.formats.transcripts.transcript import BadRecord, Place, RecordLines, Transcript
from tttlang.language.diagnostics import Span
from tttlang.textio.characters import PLAIN_SPACES

_HEADER = re.compile(r'\s*\[(\w+)\s+["“](.*)["”]\s*\]\s*$')
_RESULTS = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "Draw", "½-½": "Draw", "*": ""}
_PIECE = re.compile(
    rf"(?P<result>1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)"
    rf"|(?P<number>[0-9]{{1,9}})\s*[.)]|{CELL}|[^\s,;]+"
)
_PLAYERS = {"black": 1, "white": 2}
_TAGS = {"site": "place"}


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of a list. Headers, or the number 1, after a game's moves begin the next."""
    lines = RecordLines(stream)
    current = None
    for line in lines:
        header = _HEADER.match(line.text)
        begins = header or re.match(r"\s*1\s*[.)]", line.text)
        if current is None or (begins and current.numbers):
            if current:
                yield lines.finished(current.game)
            current = _MoveList(line, options)
        if header:
            current.take_header(header[1].lower(), header[2].translate(PLAIN_SPACES), line)
        elif not current.game.fault:
            try:
                current.take_moves(line)
            except BadRecord as error:
                current.game.fault = error.diagnostic
    if current:
        yield lines.finished(current.game)


class _MoveList:
    """One game of a list, while it is being read."""

    def __init__(self, place: Place, options: ReadOptions) -> None:
        self.game = Transcript(place)
        self.numbers = 0
        self._options = options
        self._moves_a_number = 2
        self._has_ended = False

    def take_header(self, key: str, value: str, place: Place) -> None:
        value = re.sub(r'\\(["\\])', r"\1", value)
        if key == "result":
            value = _RESULTS.get(value.replace("–", "-"), value)
        if not value.strip("?.- "):  # How a header says that it is not known.
            return
        if key in _PLAYERS:
            self.game.set_name(_PLAYERS[key], value, place)
        else:
            self.game.set_tag(_TAGS.get(key, key), value, place)

    def take_moves(self, line: Place) -> None:
        for piece in _PIECE.finditer(line.text):
            place = line._replace(span=Span(piece.start() + 1, len(piece[0])))
            if self._has_ended:
                raise BadRecord(place, "this comes after the result")
            if piece["column"]:
                self.game.add_move(cell_of(piece, self._options), place)
            elif piece["number"]:
                self._take_number(int(piece["number"]), place)
            elif piece["result"]:
                self._has_ended = True
                self.take_header("result", piece["result"], place)
            else:
                help = "a list holds numbers and cells, as in 1. h8 h9 2. h10"
                raise BadRecord(place, "this is not a move", help)

    def _take_number(self, number: int, place: Place) -> None:
        """Check a move number. A lost line or move would swap the colours in silence."""
        made = len(self.game.main_line.moves)
        if self.numbers == 1 and made == 1:
            self._moves_a_number = 1
        self.numbers += 1
        if number != self.numbers or made != (number - 1) * self._moves_a_number:
            message = f"the number {number} does not go with the moves before it"
            raise BadRecord(place, message, "a move or a line may be missing, or there twice")
