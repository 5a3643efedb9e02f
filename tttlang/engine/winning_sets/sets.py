"""Says which games this solver is sound for, and lists their winning sets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tttlang.game import Point, Rules
from tttlang.game.rules.board import Blocked, Layers, Wrap
from tttlang.game.rules.shapes import Shapes

try:
    from tttlang.engine.winning_sets import native as native
except ImportError:  # Installed without a C compiler.
    native = None  # type: ignore[assignment]

KNOWN_RULES = (Layers, Wrap, Blocked, Shapes)
"""These only change which sets of cells win. Every cut relies on the rest of the plain rule: turns
alternate, any free cell may be taken, stones stay, and one more stone never harms its owner."""


class WinningSets(NamedTuple):
    """A game as the compiled core knows it."""

    points: tuple[Point, ...]
    """The point that each of the core's cells stands for. Blocked ones are left out."""
    sets: native.Sets
    set_count: int


@lru_cache(maxsize=8)
def winning_sets(rules: Rules) -> WinningSets | None:
    """The sets of a game of two players, or None if the core is missing or cannot play it."""
    if native is None or rules.seats != 2 or not rules.has_only(*KNOWN_RULES):
        return None
    points = tuple(islice(rules.geometry.points(), native.MAX_CELLS + 1))
    if len(points) > native.MAX_CELLS:
        return None
    bits = {point: 1 << cell for cell, point in enumerate(points)}
    sets = set()
    for placed in _placements(rules, points):
        # On a board that wraps, a line or a shape can run into itself.
        cells = {bits.get(point, 0) if point else 0 for point in placed}
        if len(cells) == len(placed) and 0 not in cells:
            sets.add(sum(cells))
        if len(sets) > native.MAX_SETS:
            return None
    return WinningSets(points, native.Sets(len(points), sets), len(sets)) if sets else None


def _placements(rules: Rules, points: tuple[Point, ...]) -> Iterator[list[Point | None]]:
    """Each line and shape from each point. A cell that is past an edge is None."""
    geometry, length = rules.geometry, rules.win_length or 0
    patterns = [
        [(dx, dy, 0) for dx, dy in offsets]
        for rule in rules.added
        if isinstance(rule, Shapes)
        for offsets in rule.offsets
        if min(offsets) == (0, 0)  # The others are the same shape round another of its cells.
    ]
    if 0 < length <= len(points):
        patterns += [
            [(times * dx, times * dy, times * dz) for times in range(length)]
            for dx, dy, dz in geometry.directions
        ]
    for steps in patterns:
        for point in points:
            if geometry.step(point, steps[-1]):
                yield [geometry.step(point, step) for step in steps]
