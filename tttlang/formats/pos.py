"""pos strings, such as h8i9j10: one game a line, with a1 at the top left."""

import re
from collections.abc import Iterator

from tttlang.formats import losses
from tttlang.formats.transcript import GOMOKU_BOARD, MAX_MOVES, CannotHold, Place, Transcript
from tttlang.game.record import Record
from tttlang.game.values import Point, column_number
from tttlang.language.diagnostics import Span
from tttlang.language.lines import LineReader

_COLUMNS = 26
_PIECE = re.compile(r"([A-Za-z])([0-9]{1,9})|[^\s,]")


def read(lines: LineReader) -> Iterator[Transcript]:
    for number, text in enumerate(lines, 1):
        if text.strip():
            yield transcript(number, text)


def transcript(number: int, text: str) -> Transcript:
    game = Transcript(Place.whole_line(number, text))
    for piece in _PIECE.finditer(text):
        place = Place(number, text, Span(piece.start() + 1, len(piece[0])))
        if not piece[1]:
            help = "a pos string is a letter and a row number for each move, as in h8i9j10"
            game.fault = place.error("this is not a whole move", help)
            break
        game.add_move(Point(column_number(piece[1]), int(piece[2])), place)
        if len(game.moves) == MAX_MOVES:
            break
    return game


def write(record: Record) -> tuple[str, set[str]]:
    game = record.game
    losses.require_two_players(game)
    losses.refuse_resignation(game)
    if game.board.width > _COLUMNS:
        raise CannotHold(
            f"it has {game.board.width} columns, and the format has {_COLUMNS} at most"
        )
    if not game.move_count:
        raise CannotHold("it has no moves, and a pos string is nothing but moves")
    described = {
        f"the size (read it back with --size {game.board})": game.board != GOMOKU_BOARD,
        "player numbers (whoever began is read back as 1)": game.first_player != game.players[0],
        "names": losses.has_own_names(game),
        "signs": losses.has_own_signs(game),
        "tags": bool(record.tags),
    }
    lost = losses.rule_loss(game) | {what for what, applies in described.items() if applies}
    return "".join(point.name for _, point in game.choices) + "\n", lost
