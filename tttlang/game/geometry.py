"""The shape of a board under its rules: which cells exist, and which of them are in line."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from tttlang.game.cell_names import parse_cell
from tttlang.game.errors import NotAllowed, OffBoard
from tttlang.game.grid import BLOCKED, DIRECTIONS, EDGE, FREE, Grid, empty_grid, lowest_free
from tttlang.game.values import Board, Point, column_letters

Direction: TypeAlias = tuple[int, int, int]
_Neighbours: TypeAlias = tuple[tuple[Point | None, Point | None], ...]

_WITHIN_A_LAYER = tuple((dx, dy, 0) for dx, dy in DIRECTIONS)
_THROUGH_THE_LAYERS = tuple((dx, dy, 1) for dy, dx in product((0, 1, -1), repeat=2))


class Run(NamedTuple):
    """Stones that are joined in one direction, in their order along it."""

    cells: tuple[Point, ...]
    ends: tuple[int, int]
    """What the grid holds just before the first and just after the last."""


@dataclass(frozen=True)
class Geometry:
    """A board with its lines. Each rule may change it, and the other rules then follow.

    Layers stand side by side in `board`, so that a cell always has two coordinates.
    """

    board: Board
    win_length: int | None
    layers: int = 1
    wraps: bool = False
    blocked: frozenset[Point] = frozenset()
    has_gravity: bool = False
    small_board: int = 0
    """The side of the small boards that this one is made of, or 0."""
    is_shared: bool = False
    """Whether a run may be made of anyone's stones."""

    @cached_property
    def layer_width(self) -> int:
        """How many columns each layer has."""
        return self.board.width // self.layers

    @cached_property
    def directions(self) -> tuple[Direction, ...]:
        """The directions of lines, each one way only. Where several win, the first counts."""
        return _WITHIN_A_LAYER + _THROUGH_THE_LAYERS * (self.layers > 1)

    @property
    def size(self) -> str:
        """The size as GAME gives it, such as "7x6" or "4x4x4"."""
        depth = f"x{self.layers}" if self.layers > 1 else ""
        return f"{self.layer_width}x{self.board.height}{depth}"

    def with_layers_of(self, layer: Board) -> Board:
        """The board that has as many layers as this one, each of that size. Raises ValueError."""
        return Board(layer.width * self.layers, layer.height)

    def empty_grid(self) -> Grid:
        """A grid with no stones, in which the blocked cells are marked."""
        grid = empty_grid(self.board)
        if self.blocked:
            grid = [row.copy() for row in grid]
            for x, y in self.blocked:
                grid[y][x] = BLOCKED
        return grid

    def points(self) -> Iterator[Point]:
        """The cells that are not blocked, row by row."""
        rows, columns = range(1, self.board.height + 1), range(1, self.board.width + 1)
        return (Point(x, y) for y in rows for x in columns if (x, y) not in self.blocked)

    def locate(self, grid: Grid, name: str) -> Point:
        """The cell that any spelling of the language stands for. Raises ValueError.

        Those are such as "b2", "(2,3)", "2 3", "(2,3,1)" and, under gravity, "d".
        """
        x, y, layer = parse_cell(name)
        if y is not None:
            point = Point(x + ((layer or 1) - 1) * self.layer_width, y)
            if layer is not None and not (
                1 <= x <= self.layer_width and 1 <= layer <= self.layers and point in self.board
            ):
                raise self.off_board(f"({x},{y},{layer})")
            return point
        column = column_letters(x)
        if x > self.board.width:
            raise self.off_board(f"column {column}")
        if not self.has_gravity:
            raise NotAllowed(f"{column} is only a column, and stones do not fall in this game")
        if not (lowest := lowest_free(grid, x)):
            raise NotAllowed(f"column {column} is full")
        return lowest

    def off_board(self, cell: Point | str) -> OffBoard:
        """The exception for a cell that is not on the board."""
        return OffBoard(f"{cell} is off the {self.size} board")

    def step(self, point: Point, direction: Direction, times: int = 1) -> Point | None:
        """The cell so many steps away in a direction, or None if that is past an edge."""
        (dx, dy, dz), width, height = direction, self.layer_width, self.board.height
        z, x = divmod(point.x - 1, width)
        x, y, z = x + times * dx, point.y - 1 + times * dy, z + times * dz
        if self.wraps:
            x, y, z = x % width, y % height, z % self.layers
        elif not (0 <= x < width and 0 <= y < height and 0 <= z < self.layers):
            return None
        return Point(z * width + x + 1, y + 1)

    def neighbours(self, point: Point) -> _Neighbours:
        """The cell after this one and the cell before it, in each direction."""
        if (found := self._neighbours.get(point)) is None:
            found = self._neighbours[point] = tuple(
                (self.step(point, each), self.step(point, each, -1)) for each in self.directions
            )
        return found

    def runs(self, grid: Grid, point: Point, shortest: int) -> Iterator[Run]:
        """The runs through the stone on a cell that are at least `shortest` long."""
        own = grid[point.y][point.x]
        counts = self.stones_that_count(own)
        for direction, (after, before) in enumerate(self.neighbours(point)):
            # Most stones touch none of their own in most directions.
            if shortest > 1 and not (
                (after and grid[after[1]][after[0]] in counts)
                or (before and grid[before[1]][before[0]] in counts)
            ):
                continue
            cells = deque([point])
            # On a ring the first walk comes back to its start, and leaves nothing for the second.
            while after and after != point and grid[after[1]][after[0]] in counts:
                cells.append(after)
                after = self.neighbours(after)[direction][0]
            while after != point and before and grid[before[1]][before[0]] in counts:
                cells.appendleft(before)
                before = self.neighbours(before)[direction][1]
            if len(cells) >= shortest:
                first, last = (grid[end.y][end.x] if end else EDGE for end in (before, after))
                yield Run(tuple(cells), (first, last))

    def stones_that_count(self, stone: int) -> range:
        """The values of the grid of which this stone's lines and shapes may be made."""
        return range(FREE + 1, BLOCKED) if self.is_shared else range(stone, stone + 1)

    @cached_property
    def longest_line(self) -> int:
        """How many unblocked cells lie in one line, at the most."""
        if not (self.wraps or self.blocked):
            return max(self.layer_width, self.board.height, self.layers)
        longest = 0
        for direction in self.directions:
            unseen = set(self.points())
            while unseen:
                start, length = unseen.pop(), 1
                for way in (1, -1):
                    cell = self.step(start, direction, way)
                    while cell is not None and cell in unseen:
                        unseen.remove(cell)
                        cell, length = self.step(cell, direction, way), length + 1
                longest = max(longest, length)
        return longest

    @cached_property
    def _neighbours(self) -> dict[Point, _Neighbours]:
        # Filled as cells are played, so that a short game on a large board stays cheap.
        return {}
