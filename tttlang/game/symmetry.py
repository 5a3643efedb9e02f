"""The ways in which a board can be turned or mirrored onto itself.

Their order is promised: seeded matches, `rl.symmetries` and the solver's node counts follow it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tttlang.game.values import Board, Point


class Symmetry(NamedTuple):
    """One way to map a board onto itself: mirror it first, and then swap columns for rows."""

    flips_x: bool
    flips_y: bool
    transposes: bool

    def image(self, board: Board, point: Point) -> Point:
        """The cell to which this symmetry takes a cell of the board."""
        x = board.width + 1 - point.x if self.flips_x else point.x
        y = board.height + 1 - point.y if self.flips_y else point.y
        return Point(y, x) if self.transposes else Point(x, y)


_OF_A_SQUARE = tuple(
    Symmetry(flips_x, flips_y, transposes)
    for transposes in (False, True)
    for flips_y in (False, True)
    for flips_x in (False, True)
)
_OF_A_RECTANGLE = tuple(symmetry for symmetry in _OF_A_SQUARE if not symmetry.transposes)


def symmetries(board: Board) -> Sequence[Symmetry]:
    """The board's symmetries, the identity first: eight for a square, and otherwise four."""
    return _OF_A_SQUARE if board.width == board.height else _OF_A_RECTANGLE


@lru_cache(maxsize=16)
def permutations(board: Board) -> Sequence[Sequence[int]]:
    """The image of every cell under each symmetry, with cells numbered row by row from 0."""
    points = [Point(x + 1, y + 1) for y in range(board.height) for x in range(board.width)]
    numbers = {point: number for number, point in enumerate(points)}
    return tuple(
        tuple(numbers[symmetry.image(board, point)] for point in points)
        for symmetry in symmetries(board)
    )
