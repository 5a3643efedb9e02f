"""The stones of a board, as rows of bytes inside a border that ends every run.

A move copies one row and shares the rest, so a row is never changed once a game holds it.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

from tttlang.game.symmetry import symmetries
from tttlang.game.values import Board, Point

Grid: TypeAlias = list[bytearray]
History: TypeAlias = "tuple[int, int, History] | None"
"""The last move's x and y, then the history before it. Games share their common past."""

FREE, EDGE = 0, 255
# Across, down, down-right, up-right: where a move completes several lines, the first counts.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_IS_FREE = bytes([1] + [0] * 255)


def empty_grid(board: Board) -> Grid:
    """Make the grid of a board with no stones."""
    border, row = bytearray([EDGE]) * (board.width + 2), bytearray([EDGE, *[FREE] * board.width])
    row.append(EDGE)
    return [border, *[row] * board.height, border]


class FreeCells:
    """Lists the free cells of games that share a start.

    A playout asks after every move, and then the last answer less one cell will do.
    """

    def __init__(self) -> None:
        # The last history that was asked about, its free points, and their places in the grid.
        # Taking them out with pop() makes them one thread's alone.
        self._latest: deque[tuple[History, list[Point], list[int]]] = deque(maxlen=1)

    def points(self, grid: Grid, history: History) -> list[Point]:
        """The free cells of this grid, row by row. `history` is that of the game that holds it."""
        try:
            known, points, places = self._latest.pop()
        except IndexError:
            known, points, places = history, [], []
        if history and history[2] is known:
            taken = bisect_left(places, history[1] * len(grid[0]) + history[0])
            del points[taken], places[taken]
        else:
            is_free = b"".join(grid).translate(_IS_FREE)
            all_points, all_places = _cells(len(grid[0]), len(grid))
            points, places = (
                list(compress(all_points, is_free)),
                list(compress(all_places, is_free)),
            )
        answer = points.copy()
        self._latest.append((history, points, places))
        return answer


def images(board: Board, grid: Grid) -> Iterator[bytes]:
    """The cells, row by row, under each of the board's symmetries."""
    rows = [row[1:-1] for row in grid[1:-1]]
    for symmetry in symmetries(board):
        image = [row[::-1] for row in rows] if symmetry.flips_x else rows
        cells = b"".join(reversed(image) if symmetry.flips_y else image)
        width = board.width
        yield b"".join([cells[x::width] for x in range(width)]) if symmetry.transposes else cells


@lru_cache(maxsize=16)
def _cells(columns: int, rows: int) -> tuple[list[Point], list[int]]:
    return [Point(x, y) for y in range(rows) for x in range(columns)], list(range(columns * rows))
