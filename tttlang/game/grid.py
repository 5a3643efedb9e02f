"""The stones of a board, as rows of bytes inside a border that ends every run.

A move copies one row and shares the rest, so a row is never changed once a game holds it.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, cycle
from typing import TypeAlias

from tttlang.game.symmetry import Symmetry
from tttlang.game.values import Board, Point

Grid: TypeAlias = list[bytearray]
History: TypeAlias = "tuple[int, int, History] | None"
"""The last move's x and y, then the history before it. Games share their common past."""

FREE, BLOCKED, EDGE = 0, 254, 255
# Across, down, down-right, up-right: where a move completes several lines, the first counts.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_IS_FREE = bytes(value in (FREE, BLOCKED) for value in range(256))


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
        """The cells of this grid that hold no stone, row by row.

        `history` is that of the game that holds it, or None if stones may have been lifted.
        """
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


def points_holding(grid: Grid, value: int) -> Iterator[Point]:
    """The cells that hold this stone, or are FREE, row by row."""
    for y, row in enumerate(grid):
        x = 0
        while (x := row.find(value, x + 1)) > 0:
            yield Point(x, y)


def lowest_free(grid: Grid, x: int) -> Point | None:
    """The lowest free cell of a column, if it has one."""
    for y in range(len(grid) - 2, 0, -1):
        if grid[y][x] == FREE:
            return Point(x, y)
    return None


def filled(grid: Grid, points: Sequence[tuple[int, int]], stones: Sequence[int]) -> Grid | None:
    """The grid with the stones put on the points in rotation, or None if a point is not free."""
    width, height = len(grid[0]) - 2, len(grid) - 2
    grid = [row.copy() for row in grid]
    for (x, y), stone in zip(points, cycle(stones), strict=False):
        if not (0 < x <= width and 0 < y <= height) or grid[y][x]:
            return None
        grid[y][x] = stone
    return grid


def has_run(grid: Grid, length: int, stones: Sequence[int]) -> bool:
    """Whether so many of any one of these stones stand in a row."""
    cells, stride = b"".join(grid), len(grid[0])
    # Each slice follows lines of one direction, and the border keeps them apart.
    slices = [cells[at::step] for step in (stride - 1, stride, stride + 1) for at in range(step)]
    lines = b"".join([cells, *slices])
    return any(bytes([stone]) * length in lines for stone in stones)


def image(grid: Grid, symmetry: Symmetry) -> bytes:
    """The cells, row by row, of the turned or mirrored grid."""
    rows = [row[::-1] for row in grid] if symmetry.flips_x else grid
    cells, width = b"".join(reversed(rows) if symmetry.flips_y else rows), len(grid[0])
    return b"".join([cells[x::width] for x in range(width)]) if symmetry.transposes else cells


@lru_cache(maxsize=16)
def _cells(columns: int, rows: int) -> tuple[list[Point], list[int]]:
    return [Point(x, y) for y in range(rows) for x in range(columns)], list(range(columns * rows))
