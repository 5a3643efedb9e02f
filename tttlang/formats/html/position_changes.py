"""What each move of a variant changes in its picture, besides placing a stone.

A page adds the changes up along the way to a position. So its data grows with the moves, and not
with the moves times the cells, and it still needs none of the rules.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias

from tttlang.game import Game, Point
from tttlang.game.rules.base import Markings
from tttlang.render.board_svg import as_drawn

_Table: TypeAlias = dict[tuple[int, ...], tuple[object, ...]]
_reading_order = itemgetter(1, 0)


def line_changes(before: Game | None, games: Iterable[Game]) -> Iterator[dict[str, Any]]:
    """For each position of a line, how it differs from the one before: a `PositionChange`.

    The start of a game has none before it, and differs from a board with nothing marked or barred.
    """
    old_markings, old_legal = Markings({}, [], []), None
    if before:
        old_markings, old_legal = before.markings, set(_legal_points(before))
    for game in games:
        markings, legal = game.markings, _legal_points(game)
        change: dict[str, Any] = {
            "lifted": game.lifted,
            "marks": _differences(_marks(old_markings), _marks(markings)),
            "regions": _differences(_regions(old_markings), _regions(markings)),
            "allowed": legal and list(_changed_runs(game, legal, old_legal)),
        }
        change = {key: value for key, value in change.items() if value}
        if markings.remarks != old_markings.remarks:
            change["remarks"] = [as_drawn(game, remark) for remark in markings.remarks]
        yield change
        old_markings, old_legal = markings, set(legal)


def before_resignation(game: Game) -> Game:
    """The position in which a page lets moves be tried, which a resignation does not prevent."""
    return game.undo() if game.outcome and game.outcome.resigned else game


def _legal_points(game: Game) -> list[Point]:
    """The legal cells, or none where a page needs no word of them: at the end, or if all are."""
    return before_resignation(game).legal_points() if game.rules.rulebook.refuses_cells else []


def _marks(markings: Markings) -> _Table:
    """The marked cells, but for the lifted ones, which a page has from `lifted`."""
    return {cell: (mark,) for cell, mark in markings.cells.items() if mark != "lifted"}


def _regions(markings: Markings) -> _Table:
    """The status of each region and its winner's number or 0, by its corners."""
    return {
        (*first, *last): (status, 0 if seat is None else seat + 1)
        for first, last, status, seat in markings.regions
    }


def _differences(old: _Table, new: _Table) -> list[tuple[object, ...]]:
    """Each entry that has changed, as its key and then its value. One that is gone has no value."""
    return [(*key, *new.get(key, ())) for key in old | new if old.get(key) != new.get(key)]


def _changed_runs(
    game: Game, legal: list[Point], old_legal: set[Point] | None
) -> Iterator[tuple[int, int, int, int, int]]:
    """The runs of cells, in reading order, that have become allowed (1) or barred (0).

    What a run says of a cell that is taken or blocked means nothing, so it goes on across those.
    That is why a cell that has just been emptied is always said again.
    """
    free, now, blocked = game.free_points(), set(legal), game.rules.geometry.blocked
    if blocked:
        free = [cell for cell in free if cell not in blocked]
    changed = (now ^ (set(free) if old_legal is None else old_legal)).union(game.lifted)

    def run_of(cell: Point) -> tuple[bool, int]:
        """Two cells of one kind are in one run if equally many of the other kind precede them."""
        allowed_before, free_before = (
            bisect_left(cells, _reading_order(cell), key=_reading_order) for cells in (legal, free)
        )
        return (True, free_before - allowed_before) if cell in now else (False, allowed_before)

    cells = sorted((cell for cell in changed if not game.player_at(cell)), key=_reading_order)
    for (is_allowed, _), group in groupby(cells, run_of):
        run = list(group)
        yield *run[0], *run[-1], int(is_allowed)
