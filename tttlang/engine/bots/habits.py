"""What the simple bots do alike, on the compiled boards and under any other rules."""

from tttlang.game import Game, Point
from tttlang.game.rng import Rng

MEDIUM_CANDIDATES = 16
"""How many moves `medium` looks at."""


def sensible_points(game: Game) -> list[Point]:
    """The legal cells that are no foul or, if they all are, those."""
    legal, forbidden = game.legal_points(), game.forbidden_points()
    if 0 < len(forbidden) < len(legal):
        return [point for point in legal if point not in forbidden]
    return legal


def random_point(game: Game, rng: Rng) -> Point:
    """Any legal cell, and no foul if that can be helped."""
    return rng.pick(sensible_points(game))


def cell_rank(width: int, height: int, point: Point) -> int:
    """How well `rules` likes a cell of a layer: 3 for a corner, 2 the centre, 1 a side, or 0."""
    x, y = (point.x - 1) % width + 1, point.y
    edges = (x in (1, width)) + (y in (1, height))
    is_centre = abs(2 * x - width - 1) <= 1 and abs(2 * y - height - 1) <= 1
    return 3 if edges == 2 else 2 if is_centre else edges
