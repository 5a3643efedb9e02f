"""The rules that change the board itself: its layers, its edges, its cells and how stones fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from tttlang.game.errors import BadRules
from tttlang.game.geometry import Geometry
from tttlang.game.grid import FREE, lowest_free
from tttlang.game.rules.base import Mark, Rule, State, SymmetricRule
from tttlang.game.symmetry import Symmetry
from tttlang.game.values import Point
from tttlang.textio.display import counted


@dataclass(frozen=True)
class Layers(Rule):
    """The D of `GAME WxHxD`: the board is so many layers, side by side, with lines through them."""

    name = "GAME"
    meaning = "lines also run through the layers"

    count: int

    def statements(self) -> list[str]:
        """It has no statement of its own, because it is part of the size."""
        return []

    def is_void(self) -> bool:
        """One layer is a plain board."""
        return self.count == 1

    def reshape(self, geometry: Geometry) -> Geometry:
        """Cut the board's columns into the layers."""
        if geometry.board.width % self.count:
            message = f"{geometry.board.width} columns do not make {self.count} equal layers"
            raise BadRules("out-of-range", message, self.name)
        return replace(geometry, layers=self.count)

    def survives(self, symmetry: Symmetry, geometry: Geometry) -> bool:
        """Mirroring keeps the layers whole, but turning would cut across them."""
        return not symmetry.transposes


@dataclass(frozen=True)
class Wrap(SymmetricRule):
    """`RULE WRAP`: lines and shapes go on past an edge, and come in at the opposite one."""

    name = "WRAP"
    meaning = "each edge joins the opposite one"

    def reshape(self, geometry: Geometry) -> Geometry:
        """Join the edges."""
        return replace(geometry, wraps=True)


@dataclass(frozen=True)
class Blocked(Rule):
    """`BLOCKED cell...`: nobody may take these cells, and they are part of no line."""

    name = "BLOCKED"
    meaning = "nobody may take these cells"
    example = "BLOCKED a1 (2,2)"
    arguments = "cell..."

    cells: frozenset[Point]

    def statements(self) -> list[str]:
        """One for each row that has any, so that no line grows too long."""
        rows = groupby(sorted(self.cells, key=lambda cell: cell[::-1]), key=lambda cell: cell.y)
        return [f"BLOCKED {' '.join(map(str, cells))}" for _, cells in rows]

    def describe(self) -> str:
        """Such as "2 cells blocked"."""
        return f"{counted(len(self.cells), 'cell')} blocked"

    def joined(self, later: Sequence[Self]) -> Self:
        """The cells add up."""
        return type(self)(self.cells.union(*(each.cells for each in later)))

    def reshape(self, geometry: Geometry) -> Geometry:
        """Take the cells out of the board."""
        for cell in self.cells:
            if cell not in geometry.board:
                raise BadRules("off-board", str(geometry.off_board(cell)), self.name)
        return replace(geometry, blocked=self.cells)

    def survives(self, symmetry: Symmetry, geometry: Geometry) -> bool:
        """A symmetry keeps it if it takes each blocked cell to a blocked one."""
        return all(symmetry.image(geometry.board, cell) in self.cells for cell in self.cells)

    def marks(self, state: State) -> dict[Point, Mark]:
        """Mark the blocked cells."""
        return dict.fromkeys(self.cells, "blocked")


@dataclass(frozen=True)
class Gravity(Rule):
    """`RULE GRAVITY`: only the lowest free cell of a column may be taken."""

    name = "GRAVITY"
    meaning = "stones fall to the lowest free cell of their column"
    always_leaves_a_cell = True

    def describe(self) -> str:
        """The rule in two words."""
        return "stones fall"

    def reshape(self, geometry: Geometry) -> Geometry:
        """Let a column stand for a cell."""
        return replace(geometry, has_gravity=True)

    def allows(self, state: State, point: Point) -> bool:
        """No cell below it may be free."""
        x, y = point
        for row in state.grid[y + 1 :]:  # noqa: SIM110 (all() would take twice as long)
            if row[x] == FREE:
                return False
        return True

    def why_not(self, state: State, point: Point) -> str:
        """Say where the stone would fall to."""
        return f"is in mid-air: a stone there would fall to {lowest_free(state.grid, point.x)}"

    def candidates(self, state: State) -> Iterator[Point]:
        """The lowest free cell of each column."""
        for x in range(1, state.geometry.board.width + 1):
            if point := lowest_free(state.grid, x):
                yield point

    def survives(self, symmetry: Symmetry, geometry: Geometry) -> bool:
        """Down must stay down."""
        return not (symmetry.flips_y or symmetry.transposes)
