"""Reads a file of openings: records in any format, or lines of pos strings or offsets."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from tttlang.formats import pos
from tttlang.formats.assumptions import Assumptions
from tttlang.formats.reading import FORMATS, extension, read_events
from tttlang.formats.transcript import Place
from tttlang.game.errors import IllegalChoice
from tttlang.game.game import Game
from tttlang.game.values import Point
from tttlang.interpreter.events import Closed
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import LineReader

Opening = tuple[Point, ...]
_Found = tuple[Place, list[Point]] | Diagnostic


def read_openings(stream: BinaryIO, name: str, rules: Game) -> Iterator[Opening | Diagnostic]:
    is_record = extension(name) in FORMATS and extension(name) != "pos"
    for found in _records(stream, name, rules) if is_record else _lines(stream, rules):
        if isinstance(found, Diagnostic):
            yield found
            continue
        (place, points), game = found, rules
        try:
            for point in points:
                game = game.play(point)
        except IllegalChoice as error:
            yield place.error(f"move {game.move_count + 1} of this opening: {error}")
        else:
            yield place.error("this opening ends the game") if game.outcome else tuple(points)


def _records(stream: BinaryIO, name: str, rules: Game) -> Iterator[_Found]:
    assumed = Assumptions(None, rules.board, rules.win_length, rules.exact)
    for event in read_events(stream, name, assumed):
        if isinstance(event, Diagnostic):
            yield event
        elif isinstance(event, Closed):
            game, place = event.record.game, Place.whole_line(*event.opening_line[:2])
            if game.board == rules.board:
                yield place, [choice.point for choice in game.choices]
            else:
                message = f"this opening is for {game.board}, but the match is on {rules.board}"
                yield place.error(message, f"give --size {game.board}")


def _lines(stream: BinaryIO, rules: Game) -> Iterator[_Found]:
    for number, text in enumerate(LineReader(stream), 1):
        words, place = text.replace(",", " ").split(), Place.whole_line(number, text)
        if not words:
            continue
        if words[0][0].isalpha():
            transcript = pos.transcript(number, text)
            yield transcript.fault or (place, [move.point for move in transcript.moves])
        elif len(words) % 2 == 0 and all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words):
            x, y = rules.board.width // 2 + 1, rules.board.height // 2 + 1
            pairs = zip(words[::2], words[1::2], strict=True)
            yield place, [Point(x + int(dx), y + int(dy)) for dx, dy in pairs]
        else:
            help = "write offsets from the centre, as in 0,0, 1,-1, or a pos string, as in h8i7"
            yield place.error("this is not an opening", help)
