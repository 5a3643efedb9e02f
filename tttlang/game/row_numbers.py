"""How the reader counts rows: from the top, as a Point does, or from the bottom, as renju does.

It is a setting of the context, as a locale is. Whatever shows a cell to a person, or takes one
from them, comes through here. Scripts and JSON use the Point itself, and so never change.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tttlang.game.values import Board, Point

FROM_BOTTOM = ContextVar("rows_from_bottom", default=False)
"""Whether row 1 is shown at the bottom. A new thread does not inherit it."""


@contextmanager
def counting_rows(from_bottom: bool) -> Iterator[None]:
    """A block in which rows are shown as counted from the bottom, or else from the top."""
    token = FROM_BOTTOM.set(from_bottom)
    try:
        yield
    finally:
        FROM_BOTTOM.reset(token)


def flipped(point: Point, board: Board) -> Point:
    """The cell with its row counted from the other edge.

    A cell off the board stays as it is, so that an error names what was written.
    """
    return Point(point.x, board.height + 1 - point.y) if point in board else point


def as_counted(point: Point, board: Board) -> Point:
    """A cell as the reader counts it. It is its own inverse, so it also reads what they type."""
    return flipped(point, board) if FROM_BOTTOM.get() else point


def row_number(y: int, board: Board) -> int:
    """The number that a board's ruler gives this row."""
    return as_counted(Point(1, y), board).y


def cell_name(point: Point, board: Board) -> str:
    """A cell's name as the board's rulers show it, such as "b2"."""
    return as_counted(point, board).name
