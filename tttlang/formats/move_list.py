"""Numbered moves as sites show them, `1. h8 h9 2. h10`, with or without headers and a result."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.pos import CELL, cell_of
from tttlang.formats.transcripts.transcript import BadRecord, Place, RecordLines, Transcript
from tttlang.game import Game
from tttlang.game.errors import IllegalChoice
from tttlang.game.values import MIN_PLAYERS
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
        self._units = {"move", "turn", "round"}
        """What the list's numbers may be counting, as far as they have gone."""
        self._turns = _Turns(options)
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
        self.numbers += 1
        if counts := self._turns.counts(self.game.main_line.moves):
            self._units = {unit for unit in self._units if counts[unit] == number - 1}
        if number != self.numbers or not self._units:
            message = f"the number {number} does not go with the moves before it"
            raise BadRecord(place, message, "a move or a line may be missing, or there twice")


class _Turns:
    """Counts the turns in a growing list of moves. In a variant, only the game knows those."""

    def __init__(self, options: ReadOptions) -> None:
        self._seats = options.seats or MIN_PLAYERS
        self._game = Game.under(options.rules()) if options.added else None
        self._ended = 0
        self._is_mid_turn = False

    def counts(self, moves: Sequence[tuple[int, int]]) -> dict[str, float] | None:
        """How many moves, turns and rounds have been made, or None after an illegal move."""
        turns: float = len(moves)
        if self._game:
            for point in moves[self._game.move_count :]:
                mover = self._game.to_move
                try:
                    self._game = self._game.play(point)
                except IllegalChoice:
                    return None
                self._is_mid_turn = self._game.to_move == mover
                self._ended += not self._is_mid_turn
            turns = self._ended + self._is_mid_turn / 2
        return {"move": len(moves), "turn": turns, "round": turns / self._seats}
