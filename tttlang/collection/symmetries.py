"""The ways to turn or mirror a game's board that leave its rules the same."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product
from typing import TypeAlias

from tttlang.game import Point, Rules
from tttlang.game.geometry import Geometry
from tttlang.game.rules.base import SymmetricRule
from tttlang.game.rules.board import Blocked, Gravity, Layers
from tttlang.game.rules.shapes import Shapes

Turn: TypeAlias = Callable[[Point], Point]
"""Gives the cell to which a symmetry takes a cell."""

_Y, _Z = 1, 2


def turns_of(rules: Rules) -> list[Turn]:
    """The symmetries of these rules. A board of layers turns as a box does, in up to 48 ways."""
    known = SymmetricRule, Layers, Blocked, Gravity
    if rules.geometry.layers > 1 and all(isinstance(rule, known) for rule in rules.added):
        return list(_turns_of_a_box(rules))
    return [partial(symmetry.image, rules.board) for symmetry in rules.rulebook.symmetries]


def _turns_of_a_box(rules: Rules) -> Iterator[Turn]:
    geometry = rules.geometry
    sides = geometry.layer_width, geometry.board.height, geometry.layers
    has_shapes = any(isinstance(rule, Shapes) for rule in rules.added)
    for axes, flips in product(permutations(range(3)), product((False, True), repeat=3)):
        turn = partial(_turned, geometry, axes, flips)
        if (
            tuple(sides[axis] for axis in axes) == sides
            and not (geometry.has_gravity and (axes[_Y] != _Y or flips[_Y]))
            and not (has_shapes and axes[_Z] != _Z)  # A shape lies within a layer.
            and all(turn(cell) in geometry.blocked for cell in geometry.blocked)
        ):
            yield turn


def _turned(
    geometry: Geometry, axes: tuple[int, ...], flips: tuple[bool, ...], point: Point
) -> Point:
    sides = geometry.layer_width, geometry.board.height, geometry.layers
    layer, column = divmod(point.x - 1, geometry.layer_width)
    cell = column, point.y - 1, layer
    x, y, z = (sides[axis] - 1 - cell[axis] if flips[axis] else cell[axis] for axis in axes)
    return Point(z * geometry.layer_width + x + 1, y + 1)
