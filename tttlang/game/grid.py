"""The stones of a board, as rows of bytes inside a border that ends every run.

A move copies one row and shares the rest, so a row is never changed once a game holds it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

from tttlang.game.values import Board, Point

Grid: TypeAlias = list[bytearray]

FREE, EDGE = 0, 255
# Across, down, down-right, up-right: where a move completes several lines, the first counts.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_IS_FREE = bytes([1] + [0] * 255)


def empty_grid(board: Board) -> Grid:
    border, row = bytearray([EDGE]) * (board.width + 2), bytearray([EDGE, *[FREE] * board.width])
    row.append(EDGE)
    return [border, *[row] * board.height, border]


def free_points(grid: Grid) -> list[Point]:
    points = _points(len(grid[0]), len(grid))
    return list(compress(points, b"".join(grid).translate(_IS_FREE)))


def images(grid: Grid) -> Iterator[bytes]:
    """The cells in each way that the board can be turned or mirrored onto itself."""
    views = [[bytes(row) for row in grid]]
    if len(grid) == len(grid[0]):
        views.append([bytes(column) for column in zip(*grid, strict=True)])
    for rows in views:
        for cells in (b"".join(rows), b"".join(reversed(rows))):
            yield cells
            yield cells[::-1]


@lru_cache(maxsize=16)
def _points(columns: int, rows: int) -> list[Point]:
    return [Point(x, y) for y in range(rows) for x in range(columns)]
