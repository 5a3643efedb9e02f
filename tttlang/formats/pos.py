"""pos strings, such as h8i9j10: one game a line, with a1 at the top left."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.transcripts.transcript import MAX_MOVES, Place, RecordLines, Transcript
from tttlang.formats.writer import (
    CannotHold,
    Writer,
    has_own_names,
    has_own_signs,
    meaningful_tags,
    require_only_moves,
)
from tttlang.game import Point, Record
from tttlang.game.row_numbers import flipped
from tttlang.game.rules import GOMOKU_BOARD
from tttlang.game.values import column_number
from tttlang.language.diagnostics import Span

CELL = r"(?P<column>[A-Za-z])(?P<row>[0-9]{1,9})"
_COLUMNS = 26
# A file of many games could lose another size or rule with each.
_LISTED_LOSSES = 20
_PIECE = re.compile(rf"{CELL}|[^\s,]")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read a file of pos strings, one game from each line."""
    lines = RecordLines(stream)
    for number, text, _ in lines:
        yield lines.finished(transcript(number, text, options))


def transcript(number: int, text: str, options: ReadOptions = DEFAULT_READ_OPTIONS) -> Transcript:
    """Read one pos string. `number` is that of its line in the file."""
    game = Transcript(Place.whole_line(number, text))
    for piece in islice(_PIECE.finditer(text), MAX_MOVES):
        place = Place(number, text, Span(piece.start() + 1, len(piece[0])))
        if not piece["column"]:
            help = "a pos string is a letter and a row number for each move, as in h8i9j10"
            game.fault = place.error("this is not a whole move", help)
            break
        game.add_move(cell_of(piece, options), place)
    return game


def cell_of(found: re.Match[str], options: ReadOptions) -> Point:
    """The cell that a match of CELL names."""
    point = Point(column_number(found["column"]), int(found["row"]))
    return flipped(point, options.board or GOMOKU_BOARD) if options.flip_rows else point


class PosWriter(Writer):
    """Writes each game as a line of its moves, and nothing else."""

    def text(self, record: Record) -> str:
        """The game's pos string, with a line break."""
        game, board = record.game, record.game.board
        require_only_moves(game)
        if board.width > _COLUMNS:
            raise CannotHold(f"it has {board.width} columns, and the format has {_COLUMNS} at most")
        if not game.move_count:
            raise CannotHold("it has no moves, and a pos string is nothing but moves")
        renumbered = game.first_player != game.players[0]
        described = {
            "player numbers (whoever began is read back as 1)": renumbered,
            "names": has_own_names(game),
            "signs": has_own_signs(game),
            "tags": bool(meaningful_tags(record)),
        }
        self.lose(described)
        self.lose_annotations(record)
        if len(self.lost) < _LISTED_LOSSES:
            size = f"the size (read it back with {self.options.spell({'board': board})})"
            self.lose({size: board != GOMOKU_BOARD})
            self.lose_rule(game)
        points = (choice.point for choice in game.choices)
        if self.options.flip_rows:
            points = (flipped(point, board) for point in points)
        return "".join(point.name for point in points) + "\n"
