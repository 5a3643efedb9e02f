"""Gomotur's .rec, which Piskvork also writes: two names, and moves on 20x20 that count from 0."""

from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.psq import MOVE, take_end_code, take_move
from tttlang.formats.transcripts.transcript import Place, RecordLines, Transcript
from tttlang.textio.characters import PLAIN_SPACES

_SIDE = 20


def read(
    stream: BinaryIO, options: ReadOptions, named: tuple[int, int] = (1, 2)
) -> Iterator[Transcript]:
    """Read the one game of a file. `named` are the players in the order of their names."""
    lines = RecordLines(stream, options.encoding)
    game, has_ended = None, False
    names: list[Place] = []
    for place in lines:
        game = game or Transcript(place, (_SIDE, _SIDE))
        line = place.text.strip()
        if has_ended:
            game.fault = place.error("this comes after the end code")
        elif move := MOVE.match(line):
            take_move(game, move, place, first=0)
        elif len(names) < len(named) and not game.main_line.moves:
            names.append(place)
        elif not (has_ended := take_end_code(game, line, place)):
            form = "a .rec file has two names, and then column,row,milliseconds for each move"
            game.fault = place.error("this line is not a whole move", form)
        if game.fault:
            break
    if game:
        if not (game.main_line.moves or has_ended or game.fault):
            game.fault = game.place.error("the file is cut off before its moves, or is no .rec")
        # A name that stands alone on the second line is the second player's.
        is_second = len(names) == 1 and names[0].number == 2
        for player, place in zip(named[is_second:], names, strict=False):
            game.set_name(player, place.text.strip().translate(PLAIN_SPACES), place)
        yield lines.finished(game)


def read_return_game(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read a game of a Gomotur tournament that the second of the named players began."""
    return read(stream, options, (2, 1))
