"""Positions and moves as tables of data spell them, which is as the command line takes them."""

from collections.abc import Iterable

from tttlang.game import Choice, Game, Point
from tttlang.game.position_rows import write_rows
from tttlang.game.values import default_players


def position_text(game: Game) -> str:
    """The stones as rows such as "XO./.X./..O", in the default signs of the players' numbers."""
    plain = dict(zip(game.players, default_players(len(game.players)), strict=True))
    stones = (Choice(plain[player], point) for point, player in game.stones().items())
    return "/".join(write_rows(stones, game.board)).replace(" ", "")


def cells_text(points: Iterable[Point]) -> str:
    """Cells as words, such as "b2 a1"."""
    return " ".join(point.name for point in points)


def moves_text(game: Game) -> str:
    """The cells of the game's choices, in order."""
    return cells_text(point for _, point in game.choices)
