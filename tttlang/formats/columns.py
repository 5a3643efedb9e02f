"""Connect Four's column strings, such as 4453: one game a line, and perhaps a solver's score."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.transcript import MAX_MOVES, Place, RecordLines, Transcript
from tttlang.game import Board
from tttlang.game.rules.board import Gravity
from tttlang.language.diagnostics import Span

_BOARD, _WIN_LENGTH = Board(7, 6), 4
_LINE = re.compile(r"\s*+([0-9]*+)(?:\s++([-+]?[0-9]{1,9})(?![0-9]))?\s*+")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read a game from each line. The options may give another board, length or variant."""
    board = options.board or _BOARD
    stated = None
    if not options.added:
        stated = ReadOptions(win_length=options.win_length or _WIN_LENGTH, added=(Gravity(),))
    lines = RecordLines(stream)
    for line in lines:
        game = Transcript(line, (board.width, board.height), stated)
        _take_line(game, line, board)
        yield lines.finished(game)


def _take_line(game: Transcript, line: Place, board: Board) -> None:
    found = _LINE.match(line.text)
    assert found
    stones = Counter[int]()
    for at, column in enumerate(map(int, found[1][:MAX_MOVES]), found.start(1) + 1):
        # A stone for a full column goes to its top cell, so that the rules refuse it.
        row = max(1, board.height - stones[column])
        game.add_move((column, row), Place(line.number, line.text, Span(at, 1)))
        stones[column] += 1
    if found[2]:
        game.set_tag("score", found[2], line)
    if found.end() < len(line.text):
        place = line._replace(span=Span(found.end() + 1, 1))
        help = "a line is a digit for each move, as in 4453, and perhaps a space and a score"
        game.fault = place.error("this is not a column", help)
