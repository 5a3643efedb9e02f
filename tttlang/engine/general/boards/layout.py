"""The tables of a kind of game that `MixedBoard` reads: neighbours, shapes and Zobrist keys.

A *ray* is one way along a direction: ray 2d goes forwards along direction d, and 2d + 1 back.
"""

from array import array

from tttlang.engine.general.boards.board import rule_of
from tttlang.engine.search import random_keys
from tttlang.game import Rules
from tttlang.game.geometry import Direction, Geometry
from tttlang.game.rules.shapes import Shapes


class Layout:
    """What all boards under the same rules share, and never change."""

    def __init__(self, rules: Rules) -> None:
        geometry = rules.geometry
        self.width, self.height = rules.board.width, rules.board.height
        self.layer_width, self.layers = geometry.layer_width, geometry.layers
        self.wraps = geometry.wraps
        cells, directions = self.width * self.height, _distinct_directions(geometry)
        self.keys = random_keys(0, cells * rules.seats)
        self.columns = array("B", list(range(self.width)) * self.height)
        # neighbours[cell * rays + ray] is the next cell, or `cells` past an edge and after that.
        self.rays = 2 * len(directions)
        self.neighbours = array("h", [cells]) * ((cells + 1) * self.rays)
        for number, (dx, dy, dz) in enumerate(directions):
            self.fill_ray(2 * number, dx, dy, dz)
            self.fill_ray(2 * number + 1, -dx, -dy, -dz)
        # Each way for a shape to lie round a cell is a stretch of `offsets`, as dx, dy, dx, dy...
        offsets, ends = [], [0]
        for others in _shape_offsets(rules):
            offsets += [number for offset in others for number in offset]
            ends.append(len(offsets))
        self.offsets, self.shape_ends = array("i", [*offsets, 0]), array("i", ends)
        self.shapes = len(ends) - 1

    def fill_ray(self, ray: int, dx: int, dy: int, dz: int) -> None:
        """Fill in every cell's neighbour along one ray."""
        for cell in range(self.width * self.height):
            self.neighbours[cell * self.rays + ray] = self.moved(cell, dx, dy, dz)

    def moved(self, cell: int, dx: int, dy: int, dz: int) -> int:
        """The cell at an offset that is no longer than the sides, or `cells` past an edge."""
        column = self.columns[cell]
        x, y, z = column % self.layer_width + dx, cell // self.width + dy, dz
        z += column // self.layer_width
        if self.wraps:
            x, y = (x + self.layer_width) % self.layer_width, (y + self.height) % self.height
            z = (z + self.layers) % self.layers
        elif not (0 <= x < self.layer_width and 0 <= y < self.height and 0 <= z < self.layers):
            return self.width * self.height
        return y * self.width + z * self.layer_width + x


def _distinct_directions(geometry: Geometry) -> list[Direction]:
    """The directions of lines. On a small board that wraps, those that coincide count once."""
    if not geometry.wraps:
        return list(geometry.directions)
    width, height, layers = geometry.layer_width, geometry.board.height, geometry.layers
    distinct = {}
    for dx, dy, dz in geometry.directions:
        forwards = dx % width, dy % height, dz % layers
        back = -dx % width, -dy % height, -dz % layers
        distinct[min(forwards, back)] = dx, dy, dz
    return list(distinct.values())


def _shape_offsets(rules: Rules) -> list[list[tuple[int, int]]]:
    """Each way that a shape can lie round one of its cells, as the offsets of the others."""
    shapes, geometry = rule_of(rules, Shapes), rules.geometry
    ways = shapes.offsets if shapes else []
    if geometry.wraps:
        width, height = geometry.layer_width, geometry.board.height
        ways = [[(dx % width, dy % height) for dx, dy in way] for way in ways]
    # A shape never uses a cell twice.
    return [way[1:] for way in ways if len(set(way)) == len(way)]
