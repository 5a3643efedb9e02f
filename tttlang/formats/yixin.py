"""Yixin-Board's .sav: height, width and a count of moves, and then each move's row and column."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from tttlang.formats.options import ReadOptions
from tttlang.formats.transcripts.rule_names import FREESTYLE, RENJU, STANDARD
from tttlang.formats.transcripts.transcript import BadRecord, Place, RecordLines, Transcript

_NUMBER = re.compile(r"\s*+([0-9]{1,9})\s*+")
_MOVE = re.compile(r"\s*+([0-9]{1,9})\s++([0-9]{1,9})\s*+")
_OLD_RULES = {0: FREESTYLE, 1: STANDARD, 2: RENJU}
"""Until 2015 the board was square, and the second line was one of these."""


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the one game of a file."""
    lines = RecordLines(stream)
    places = iter(lines)
    if not (header := list(islice(places, 3))):
        return
    numbers = [_number(place) for place in header]
    if len(numbers) < 3:
        raise BadRecord(header[-1], "the file is cut off after this")
    height, width, count = numbers
    rule = _OLD_RULES.get(width)
    game = Transcript(header[0], (height if rule else width, height), rule)
    made = 0
    for made, place in enumerate(places, 1):
        if not (move := _MOVE.fullmatch(place.text)):
            game.fault = place.error("this line is not a whole move", "a move is: row column")
        elif made > count:
            game.fault = place.error(f"this move is beyond the {count} that the file counts")
        else:
            game.add_move((int(move[2]) + 1, int(move[1]) + 1), place)
            continue
        break
    if made < count and not game.fault:
        game.fault = header[2].error(f"the file is cut off after {made} of these moves")
    yield lines.finished(game)


def _number(place: Place) -> int:
    if not (found := _NUMBER.fullmatch(place.text)):
        help = "it begins with the height, the width and the number of moves, a line each"
        raise BadRecord(place, "this is not a game of Yixin-Board", help)
    return int(found[1])
