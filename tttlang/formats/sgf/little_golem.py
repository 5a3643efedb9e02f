"""Little Golem's Connect6: SGF with no GM or SZ, and with moves such as B[j10];W[h9i11]."""

import re
from collections.abc import Iterator

from tttlang.formats.transcripts.rule_names import CONNECT6
from tttlang.formats.transcripts.transcript import Transcript
from tttlang.game import Board, Point, grid
from tttlang.game.row_numbers import flipped

FIRST_MOVE = "j10"
"""Every game begins with this, and no other property is a sure sign of one."""

_CELL = "[a-z][0-9]{1,2}"
_BOARD = Board(19, 19)


def stones(turn: str) -> Iterator[tuple[Point, tuple[int, int]]]:
    """The one or two cells of a turn, each with its span in the text, or none if it is no turn."""
    if re.fullmatch(rf"(?ai)\s*({_CELL}\s*){{1,2}}", turn):
        for cell in re.finditer(f"(?ai){_CELL}", turn):
            yield flipped(Point.parse(cell[0]), _BOARD), cell.span()


def finish(game: Transcript) -> None:
    """Give a game the rules of Connect6, and end it with the stone that makes six.

    The site records a whole turn even where its first stone wins.
    """
    game.stated, line = CONNECT6, game.main_line
    if line.players[-2:] not in ([1, 1], [2, 2]):
        return
    moves = zip(line.moves[:-1], line.players, strict=False)
    own = [point for point, player in moves if player == line.players[-1]]
    filled = grid.filled(grid.empty_grid(_BOARD), own, [1])
    if filled and grid.has_run(filled, 6, [1]):
        line.cut_to(len(line.moves) - 1)
        del line.players[-1], line.places[-1]
        game.omitted.add("the stone after the one that wins")
