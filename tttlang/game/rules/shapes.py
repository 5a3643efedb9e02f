"""The rule by which holding the cells of a shape wins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeAlias

from tttlang.game.geometry import Geometry
from tttlang.game.rules.base import Ending, State, SymmetricRule
from tttlang.game.symmetry import symmetries
from tttlang.game.values import Board, Point

MAX_SHAPES = 100
"""How many different shapes one game may have."""
_FEWEST_CELLS, _MOST_CELLS = 2, 16
_Cells: TypeAlias = frozenset[tuple[int, int]]
"""The X cells of a shape, counted from 0 at the left and the top of the box that holds them."""


@dataclass(frozen=True)
class Shapes(SymmetricRule):
    """`WIN_SHAPE XX/X.`: holding the X cells of a shape wins, however it is turned or mirrored."""

    name = "WIN_SHAPE"
    meaning = "holding the X cells of this shape wins, turned or mirrored"
    example = "WIN_SHAPE XX/X."
    arguments = "shape"

    shapes: frozenset[str]
    """Each in its one canonical spelling."""

    @classmethod
    def of(cls, text: str) -> Self:
        """The rule for one shape as a script spells it. Raises ValueError."""
        rows = text.upper().split("/")
        if not re.fullmatch("[Xx./]+", text):
            raise ValueError("a shape is made of X and dots, with a / between its rows")
        if len(set(map(len, rows))) > 1:
            raise ValueError("the rows of a shape must be equally long")
        if not _FEWEST_CELLS <= len(cells := _cells_of(text.upper())) <= _MOST_CELLS:
            raise ValueError(f"a shape has {_FEWEST_CELLS} to {_MOST_CELLS} X, not {len(cells)}")
        # The shortest spelling is the one with the fewest rows, and is no longer than the user's.
        spellings = map(_spelling, _orientations(cells))
        return cls(frozenset([max(spellings, key=lambda each: (-len(each), each))]))

    def statements(self) -> list[str]:
        """One for each shape."""
        return [f"WIN_SHAPE {shape}" for shape in sorted(self.shapes)]

    def describe(self) -> str:
        """Such as "the shape XX/XX wins"."""
        if len(self.shapes) > 3 or max(map(len, self.shapes)) > 30:
            return "a shape wins" if len(self.shapes) == 1 else f"{len(self.shapes)} shapes win"
        return f"the shape {' or '.join(sorted(self.shapes))} wins"

    def joined(self, later: Sequence[Self]) -> Self:
        """The shapes add up."""
        return type(self)(self.shapes.union(*(each.shapes for each in later)))

    def can_be_won_on(self, geometry: Geometry) -> bool:
        """Whether any shape fits on cells that are not blocked."""
        # Without blocked cells, a shape that fits anywhere fits against the top left of a layer.
        width, height = geometry.layer_width, geometry.board.height
        points = geometry.points() if geometry.blocked else (Point(x + 1, 1) for x in range(width))
        fitting = [
            offsets
            for offsets in self.offsets
            if offsets[0] == (0, 0) == min(offsets, key=lambda offset: offset[::-1])
            and len({(dx % width, dy % height) for dx, dy in offsets}) == len(offsets)
        ]
        return any(
            all(cell and cell not in geometry.blocked for cell in _placed(geometry, point, offsets))
            for point in points
            for offsets in fitting
        )

    def wins(self, state: State, point: Point) -> Ending | None:
        """The first shape that holds the stone, and has all of its other cells, wins."""
        geometry, grid = state.geometry, state.grid
        counts = geometry.stones_that_count(state.seat + 1)
        for offsets in self.offsets:
            cells = []
            for cell in _placed(geometry, point, offsets):
                # On a board that wraps, two offsets can lead to one cell.
                if not cell or grid[cell.y][cell.x] not in counts or cell in cells:
                    break
                cells.append(cell)
            else:
                deed = f"made the shape {' '.join(map(str, sorted(cells)))}"
                return Ending("line", "win", deed, tuple(cells))
        return None

    @cached_property
    def offsets(self) -> list[list[tuple[int, int]]]:
        """Each way that a shape can lie round one of its cells, with that cell, (0, 0), first."""
        return [
            sorted(((x - x0, y - y0) for x, y in cells), key=lambda at: (any(at), at))
            for shape in sorted(self.shapes)
            for cells in sorted(_orientations(_cells_of(shape)), key=sorted)
            for x0, y0 in sorted(cells)
        ]


def _placed(
    geometry: Geometry, point: Point, offsets: Sequence[tuple[int, int]]
) -> Iterator[Point | None]:
    return (geometry.step(point, (dx, dy, 0)) for dx, dy in offsets)


def _cells_of(text: str) -> _Cells:
    rows = enumerate(text.split("/"))
    return frozenset((x, y) for y, row in rows for x, cell in enumerate(row) if cell == "X")


def _orientations(cells: _Cells) -> set[_Cells]:
    found, square = set(), Board(1, 1)
    for symmetry in symmetries(square):
        turned = [symmetry.image(square, Point(*cell)) for cell in cells]
        left, top = map(min, zip(*turned, strict=True))
        found.add(frozenset((x - left, y - top) for x, y in turned))
    return found


def _spelling(cells: _Cells) -> str:
    width, height = (max(each) + 1 for each in zip(*cells, strict=True))
    return "/".join("".join(".X"[(x, y) in cells] for x in range(width)) for y in range(height))
