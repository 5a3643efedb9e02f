"""Plays the moves that a user gives as one text, such as "h8 i9" or "1. h8 {centre} 1... h9"."""

import re

from tttlang.game import Game, Move, Point, Record
from tttlang.game.cell_names import parse_cell
from tttlang.game.describe import respelt, usual_spelling
from tttlang.game.errors import IllegalChoice
from tttlang.game.row_numbers import as_counted
from tttlang.game.values import MAX_SIDE, column_letters

_NAME = "[A-Za-z]{1,2}[0-9]{1,3}"


def play_moves(game: Game, text: str) -> Game:
    """The game after these moves, whose rows count as the reader's do.

    Raises IllegalChoice for a move that the rules refuse, and ValueError for any other fault.
    """
    return _played(game, text)[0]


def extended(record: Record, text: str) -> Record:
    """The record after these moves, with the notes among them. Raises as `play_moves` does."""
    game, notes = _played(record.game, text)
    made, record = record.game.move_count, record._replace(game=game)
    if not notes:
        return record
    old = [record.note, *(move.note for move in record.moves)]
    note, *on_moves = (
        "\n".join(filter(None, [own, notes[at]])) if at in notes else own
        for at, own in enumerate(old, -made)
    )
    moves = zip(record.moves, on_moves, strict=True)
    return Record(*record, note=note, moves=[Move(m.game, own, m.variations) for m, own in moves])


def _played(game: Game, text: str) -> tuple[Game, dict[int, str]]:
    words, notes = _split(game, text)
    for number, word in enumerate(words, 1):
        try:
            game = game.play(_cell(game, word))
        except IllegalChoice as error:
            why = respelt(str(error), usual_spelling(game.board))
            raise type(error)(f"move {number}: {why}") from None
    return game, notes


def _split(game: Game, text: str) -> tuple[list[str], dict[int, str]]:
    """The words that name the moves, and the notes by the number of their move."""
    # The reader of move lists takes longer to load than a search to run, so bare names do without.
    if re.fullmatch(rf"(?:\s*+{_NAME})*+\s*", text):
        return re.findall(_NAME, text), {}
    from tttlang.formats.move_list import split_moves

    is_fresh = not (game.rules.added or game.move_count or game.position)
    words, notes = split_moves(text, game.rules.seats if is_fresh else None)
    if not (game.rules.geometry.has_gravity and game.board.width < 10):
        return words, notes
    # Connect Four is commonly written as a string of column numbers, such as 4453.
    parts = [list(word) if word.isdigit() else [word] for word in words]
    notes = {sum(map(len, parts[:at])): note for at, note in notes.items()}
    return [move for part in parts for move in part], notes


def _cell(game: Game, word: str) -> Point | str:
    """A word as `Game.play` takes it. Under gravity, a number alone is a column."""
    has_gravity = game.rules.geometry.has_gravity
    if has_gravity and re.fullmatch("[0-9]{1,3}", word) and 1 <= int(word) <= MAX_SIDE:
        return column_letters(int(word))
    try:
        x, y, layer = parse_cell(word)
    except ValueError:
        x, y, layer = 0, None, None
    if y is not None:
        point = as_counted(Point(x, y), game.board)
        return point if layer is None else f"({x},{point.y},{layer})"
    if x and has_gravity:
        return word
    forms = "a column such as d or 4, or a cell" if has_gravity else "a cell"
    raise ValueError(f"{word[:40]!r} is not {forms} such as b2 or 2,2")
