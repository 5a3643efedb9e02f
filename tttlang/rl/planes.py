"""The planes of an observation: a game as one of its players sees it.

A plain game has only the planes of the stones and the free cells. A variant also shows all that
its rules remember. Those planes are derived from the form of each rule's memory and not from its
meaning, so a new rule is shown without being taught here:

    a number         3                    a plane filled with it
    cells            (b2, a1), b2, None   a plane with 1 on the first, 2 on the second, ...
    any other tuple  (2, 0)               the planes of each item

The memory on the empty board is the *pattern* that fixes how many planes there are.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tttlang.game import Game, Point, Rules
from tttlang.game.errors import Unsupported
from tttlang.game.grid import BLOCKED, FREE
from tttlang.game.rules.base import Rule
from tttlang.game.rules.ultimate import Ultimate

PLAIN_TYPE, VARIANT_TYPE = np.int8, np.int16
_LARGEST = np.iinfo(VARIANT_TYPE).max

_Part: TypeAlias = tuple[type[Rule], Any, Any]
"""What one plane shows: the rule, the pattern of a piece of its memory, and that piece."""


@lru_cache(maxsize=16)
def highest_values(rules: Rules) -> NDArray[Any]:
    """The most that each place of an observation can hold. It has the planes' shape and type."""
    highest = [1] * (rules.seats + 1 + bool(rules.geometry.blocked))
    if rules.added:
        highest += [rules.seats - 1, *(_LARGEST for _ in _remembered(Game.under(rules), 0))]
    column = np.array(highest, VARIANT_TYPE if rules.added else PLAIN_TYPE)[:, None, None]
    return np.broadcast_to(column, (len(highest), rules.board.height, rules.board.width))


def planes_of(game: Game, seat: int) -> NDArray[Any]:
    """The game as `game.players[seat]` sees it. Raises Unsupported if that cannot be shown."""
    rules, grid = game.rules, game.state.grid
    cells = np.frombuffer(b"".join(grid), np.uint8).reshape(len(grid), -1)[1:-1, 1:-1]
    marked = [(seat + turn) % rules.seats + 1 for turn in range(rules.seats)]
    marked += [FREE, BLOCKED] if rules.geometry.blocked else [FREE]
    highest = highest_values(rules)
    planes = np.zeros(highest.shape, highest.dtype)
    planes[: len(marked)] = cells == np.array(marked, np.uint8)[:, None, None]
    if rules.added:
        # A rule may treat the seats differently, and the stones need not tell which one this is.
        planes[len(marked)] = seat
        for plane, part in zip(planes[len(marked) + 1 :], _remembered(game, seat), strict=True):
            _fill(plane, *part)
    return planes


def mask_of(game: Game) -> NDArray[np.int8]:
    """A 1 for each legal cell that is no foul or, if they all are fouls, for each legal cell."""
    legal, fouls, width = game.legal_points(), game.forbidden_points(), game.board.width
    allowed = (fouls and [point for point in legal if point not in fouls]) or legal
    mask = np.zeros(width * game.board.height, np.int8)
    mask[[(y - 1) * width + x - 1 for x, y in allowed]] = 1
    return mask


def _remembered(game: Game, seat: int) -> Iterator[_Part]:
    """What the rules remember, a plane at a time, in the order of their statements."""
    memory, seats = game.state.memory, game.rules.seats

    def parts(rule: type[Rule], pattern: Any, value: Any) -> Iterator[_Part]:
        if not isinstance(pattern, tuple) or _cells_in(pattern) is not None:
            yield rule, pattern, value
            return
        if not isinstance(value, tuple) or len(value) != len(pattern):
            raise _cannot_show(rule)
        # An item for each seat begins with the observer's, as the stones do. If the items are not
        # the seats' after all, nothing is lost, since the observer's seat has a plane.
        first = seat if len(pattern) == seats else 0
        for at in (*range(first, len(pattern)), *range(first)):
            yield from parts(rule, pattern[at], value[at])

    for rule, pattern in game.rules.rulebook.empty_board(0).memory.items():
        if rule is Ultimate:  # The stones tell which of its small boards are closed.
            yield rule, None, memory[rule].due and frozenset(memory[rule].due)
        else:
            yield from parts(rule, pattern, memory[rule])


def _fill(plane: NDArray[Any], rule: type[Rule], pattern: Any, value: Any) -> None:
    if isinstance(value, int) and 0 <= value < _LARGEST:
        # Where the rule begins with None, which is a plane of zeros, 0 must look different.
        plane[:] = value + (pattern is None)
    elif (cells := _cells_in(value)) is not None:
        for place, (x, y) in enumerate(cells, 1):
            plane[y - 1, x - 1] = 1 if isinstance(value, frozenset) else place
    else:
        raise _cannot_show(rule)


def _cells_in(value: Any) -> tuple[Point, ...] | frozenset[Point] | None:
    """The cells that a value lists, each once, or None if it is something else."""
    if value is None or isinstance(value, Point):
        return (value,) if value else ()
    is_list = isinstance(value, tuple | frozenset) and all(isinstance(at, Point) for at in value)
    return value if is_list and len(set(value)) == len(value) else None


def _cannot_show(rule: type[Rule]) -> Unsupported:
    return Unsupported(f"an observation cannot show what the rule {rule.name} remembers")
