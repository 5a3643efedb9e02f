"""Renju: Black wins only with exactly five, and loses by a foul.

The board is laid out flat, with each cell black, free or blocked, so that the line through a cell
is one slice. Five cells on each side are enough: a five reaches four cells from the new stone, and
the cell beyond says whether it is exactly five. A slice may wrap round the board, but only past
the border, which blocks every shape.

    # . . X . [X] X . . # #        the new stone is in the middle
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from tttlang.game.geometry import Run
from tttlang.game.grid import FREE, Grid, points_holding
from tttlang.game.rules.base import Ending, State
from tttlang.game.rules.lines import FiveInARow
from tttlang.game.values import Foul, Point

_BLACK, _FREE, _BLOCKED = b"X.#"
_REACH = 5


class _Shape(NamedTuple):
    """What a new stone makes along one line."""

    run: int
    fours: int
    straighteners: tuple[int, ...]
    """Where, counted from the new stone, one more would make a straight four that holds it."""


@dataclass(frozen=True)
class Renju(FiveInARow):
    """`RULE RENJU`: Black loses by an overline, a double four or a double three."""

    name = "RENJU"
    meaning = "Black loses by an overline, a double four or a double three"
    goes_only_with = ("MOVE_LIMIT",)

    def begin(self, state: State) -> Hashable:
        """Remember who Black is, since the same stones are another position if they are White's."""
        return state.black

    def counts_as_line(self, run: Run, win_length: int, is_black: bool) -> bool:
        """White wins with five or more, and Black with exactly five."""
        return len(run.cells) == win_length or not is_black

    def loses(self, state: State, point: Point) -> Ending | None:
        """A stone of Black's loses if it is a foul."""
        if state.seat == state.black and (fouls := _fouls(state.grid, [point], state.black + 1)):
            return Ending("foul", "loss", foul=fouls[point])
        return None

    def fouls(self, state: State) -> dict[Point, Foul]:
        """Only Black has fouls."""
        if state.seat != state.black:
            return {}
        return _fouls(state.grid, points_holding(state.grid, FREE), state.black + 1)


def _fouls(grid: Grid, points: Iterable[Point], black: int) -> dict[Point, Foul]:
    """Find those of the points where a stone of Black's is, or would be, a foul, and its kind."""
    stride = len(grid[0])
    margin = b"#" * (_REACH * (stride + 1))
    cells = bytearray().join([margin, b"".join(grid).translate(_colours(black)), margin])
    steps = (1, stride, stride + 1, stride - 1)
    found = {}
    for point in points:
        verdict = _judge(cells, len(margin) + point[1] * stride + point[0], steps)
        if verdict is not None and verdict != "five":
            found[point] = verdict
    return found


def _judge(cells: bytearray, at: int, steps: tuple[int, ...]) -> Foul | Literal["five"] | None:
    before, cells[at] = cells[at], _BLACK
    try:
        shapes = []
        for step in steps:
            line = cells[at - _REACH * step : at + _REACH * step + 1 : step]
            if line.count(_BLACK) >= 3:
                shapes.append((step, _shape(bytes(line))))
        if not shapes:
            return None
        runs = [shape.run for _, shape in shapes]
        if 5 in runs:
            return "five"
        if max(runs) > 5:
            return "overline"
        if sum(shape.fours for _, shape in shapes) > 1:
            return "double-four"
        seeming = [(step, shape.straighteners) for step, shape in shapes if shape.straighteners]
        if len(seeming) < 2:
            return None
        # A three counts only if Black could go on to straighten it, so this asks itself again.
        threes = sum(
            any(_judge(cells, at + offset * step, steps) is None for offset in offsets)
            for step, offsets in seeming
        )
        return "double-three" if threes > 1 else None
    finally:
        cells[at] = before


@cache
def _shape(line: bytes) -> _Shape:
    run = 1 + _leading_stones(line[_REACH + 1 :]) + _leading_stones(line[_REACH - 1 :: -1])
    fours, straighteners = set(), []
    for start in range(1, _REACH + 1):
        window = line[start : start + 5]
        if line[start - 1] == _BLACK or line[start + 5] == _BLACK:
            continue  # Filling this window would make an overline.
        if window.count(_BLACK) == 4 and _FREE in window:
            # A straight four lies in two windows, but its stones are one set.
            fours.add(frozenset(start + n for n in range(5) if window[n] == _BLACK))
    for start in range(2, _REACH + 1):
        window = line[start : start + 4]
        has_open_ends = line[start - 1] == line[start + 4] == _FREE
        makes_fives = _BLACK not in (line[start - 2], line[start + 5])
        if has_open_ends and makes_fives and window.count(_BLACK) == 3 and _FREE in window:
            straighteners.append(start + window.index(_FREE) - _REACH)
    return _Shape(run, len(fours), tuple(straighteners))


def _leading_stones(cells: bytes) -> int:
    return len(cells) - len(cells.lstrip(b"X"))


@cache
def _colours(black: int) -> bytes:
    return bytes({black: _BLACK, FREE: _FREE}.get(cell, _BLOCKED) for cell in range(256))
