"""PlayOK's gomoku games: a list of moves whose headers and numbers go by seats, not colours.

The players choose their colours after the first moves, so a game's names and result are settled
only at its end.
"""

import re
from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.move_list import MoveList
from tttlang.formats.options import ReadOptions
from tttlang.formats.pos import cell_of
from tttlang.formats.transcripts.rule_names import STANDARD
from tttlang.formats.transcripts.transcript import BadRecord, Place, Transcript
from tttlang.game import Board, Point
from tttlang.game.rules import GOMOKU_BOARD
from tttlang.game.values import MAX_SIDE

_GAME_TYPE = re.compile(r"61(?:\s*,\s*([0-9]{1,9})(?:,.*)?)?")
_COLOURS = ("black", "white")
_EMPTY_SLOT = ("--", "–", "—")
# Our tag `time` is the time allowed, and PlayOK's is the time of day.
_TAGS = {
    "time": "start_time",
    "timecontrol": "time",
    "blackelo": "black_rank",
    "whiteelo": "white_rank",
}
_OTHER_SIDE = {"black_rank": "white_rank", "white_rank": "black_rank", "B+": "W+", "W+": "B+"}


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of a PlayOK export."""
    return _PlayOkGame.games(stream, options)


class _PlayOkGame(MoveList):
    """One game, while it is being read. Each move number has a slot for each seat."""

    def __init__(self, place: Place, options: ReadOptions) -> None:
        super().__init__(place, options)
        self.game.stated = STANDARD
        self._slots = 0
        self._black_seat: int | None = None
        self._counting: ReadOptions | None = None

    def take_header(self, key: str, value: str, place: Place) -> None:
        if key == "date":
            value = re.sub(r"^([0-9]{4})\.([0-9]{2})\.([0-9]{2})$", r"\1-\2-\3", value)
        if key != "gametype":
            super().take_header(_TAGS.get(key, key), value, place)
        elif not (found := _GAME_TYPE.fullmatch(value.strip())):
            raise BadRecord(place, "this is a record of another game", "PlayOK's gomoku is 61")
        elif found[1]:
            if not 1 <= (side := int(found[1])) <= MAX_SIDE:
                raise BadRecord(place, f"a side is 1 to {MAX_SIDE} long", code="out-of-range")
            self.game.size = side, side

    def take_word(self, piece: re.Match[str], place: Place) -> None:
        word = piece[0].lower()
        if word in _COLOURS:
            if self._black_seat is not None:
                raise BadRecord(place, "the colours have been chosen already")
            self._black_seat = (self._slots + _COLOURS.index(word)) % 2
        elif word not in _EMPTY_SLOT:
            super().take_word(piece, place)
        self._slots += 1

    def cell(self, piece: re.Match[str]) -> Point:
        if not self._counting:
            size = self.game.size
            board = Board(*size) if size else self._options.board or GOMOKU_BOARD
            self._counting = ReadOptions(board=board, flip_rows=True)
        return cell_of(piece, self._counting)

    def counts(self) -> dict[str, float]:
        return {"round": self._slots / 2}

    def finished(self) -> Transcript:
        game = super().finished()
        if self._black_seat:
            game.names = {3 - seat: name for seat, name in game.names.items()}
            game.tags = {_OTHER_SIDE.get(key, key): value for key, value in game.tags.items()}
            if game.tags.get("result") in ("B+", "W+"):
                game.tags["result"] = _OTHER_SIDE[game.tags["result"]]
        return game
