"""How a cell is typed under a game's rules, in the shell and in `play` alike."""

from tttlang.game import Game, Point
from tttlang.game.errors import IllegalChoice
from tttlang.game.values import centre, column_letters
from tttlang.language import ast


def own_spelling(game: Game) -> str | None:
    """The way to name a move that this game has and a plain one has not, or None."""
    geometry = game.rules.geometry
    if geometry.has_gravity:
        middle = centre(game.board).x
        return f"a column such as {column_letters(middle)} or {middle}"
    return "a cell such as b2 or (x,y,z)" if geometry.layers > 1 else None


def point_of(cell: ast.Cell, game: Game) -> Point | None:
    """The point that a typed cell stands for, or None if the game finds none for it."""
    try:
        return game.locate(cell.unresolved) if cell.unresolved else cell.point
    except IllegalChoice:
        return None
