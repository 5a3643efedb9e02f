"""Lists the arrangements of cells that matter under some rules, and prices each state of them.

A *window* is a pattern laid on the board. Its *state* is a number, to which each stone in it adds a
step. A line's state only counts each side's stones, and a capture's also tells where they stand.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

from tttlang.engine.general.boards.board import rule_of
from tttlang.game import Rules
from tttlang.game.geometry import Direction
from tttlang.game.rules.lifting import Captures
from tttlang.game.rules.lines import LoseLength, Misere
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import TurnLength

# A cell's tally sums those of its windows. It counts three kinds of them, in ten bits each.
THREAT = 1
"""A window that one turn can fill."""
FORCING = 1 << 10
"""A window that one more stone makes a threat."""
CAPTURE = 1 << 20
"""A pair that one stone lifts."""
URGENCY_SHIFT = 30
"""Above the counts, a tally says how much a stone on the cell would achieve."""

DEAD = 0
"""The state of a window that is worth nothing to anyone."""

THREAT_WORTH = 64
_CAPTURE_WORTH = 20
_SMALL_BOARD_WORTHS = (44, 13, 4, 2, 1)
"""Those of a line in one of ultimate's small boards that lacks one stone, two, and so on."""
_CAPTURE_CELLS = 4
# These keep a tally's counts within their bits, and the windows within some tens of megabytes.
_MOST_WINDOWS_A_CELL, _MOST_CELLS_IN_ALL = 1000, 4_000_000

_Steps: TypeAlias = list[tuple[int, int]]


class Price(NamedTuple):
    """What a window in some state means to one side."""

    worth: int = 0
    tally: int = 0
    need: int = 0
    """The stones that a threat lacks, and 0 for any other window."""


class Pattern(NamedTuple):
    """Cells that matter together, wherever they are laid."""

    offsets: list[Direction]
    empty: int
    """The state without stones."""
    steps: _Steps
    """For each cell, what a stone of side 0 and of side 1 adds to the state."""


class Patterns:
    """The patterns of some rules, and the prices of all their states."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._geometry = rules, rules.geometry
        turns = rule_of(rules, TurnLength)
        self._turn_length = turns.length if turns else 1
        self._is_misere = rule_of(rules, Misere) is not None
        self.prices = [Price(), Price()]
        """That of a state for a side is at 2 * state + side."""
        self._kinds: dict[tuple[str, int], tuple[int, _Steps]] = {}
        self.patterns: list[Pattern] = []
        self.is_complete = True
        """Whether no pattern had to be left out for want of room."""
        cells = rules.board.width * rules.board.height
        room = min(_MOST_WINDOWS_A_CELL, _MOST_CELLS_IN_ALL // cells)
        for kind, offsets in self._arrangements():
            if (room := room - len(offsets)) < 0:
                self.is_complete = False
                break
            if (key := (kind, len(offsets))) not in self._kinds:
                self._kinds[key] = len(self.prices) // 2, self._add_states(*key)
            self.patterns.append(Pattern(offsets, *self._kinds[key]))

    def _arrangements(self) -> Iterator[tuple[str, list[Direction]]]:
        rules, geometry = self._rules, self._geometry
        losing, shapes = rule_of(rules, LoseLength), rule_of(rules, Shapes)
        lengths = {
            "win": rules.win_length,
            "capture": rule_of(rules, Captures) and _CAPTURE_CELLS,
            "lose": losing and losing.length,
        }
        for kind, length in lengths.items():
            if length and length <= geometry.longest_line:
                for dx, dy, dz in geometry.directions:
                    yield kind, [(n * dx, n * dy, n * dz) for n in range(length)]
        for offsets in shapes.offsets if shapes else ():
            if min(offsets) == (0, 0):  # The others are the same shape, seen from another cell.
                yield "win", [(dx, dy, 0) for dx, dy in offsets]

    def _add_states(self, kind: str, size: int) -> _Steps:
        """Price every state of one kind of window, and give the steps that lead to them."""
        if kind == "capture":
            for stones in product((None, 0, 1), repeat=size):
                self.prices += [self._capture_price(stones, side) for side in (0, 1)]
            return [(3**place, 2 * 3**place) for place in range(size)]
        prices = [self._line_price(kind, count, size - count) for count in range(size + 1)]
        if self._geometry.is_shared:
            self.prices += [price._replace(worth=0) for price in prices for _ in (0, 1)]
            return [(1, 1)] * size
        for theirs, ours in product(range(size + 1), repeat=2):
            self.prices += [
                Price() if theirs else prices[ours],
                Price() if ours else prices[theirs],
            ]
        return [(1, size + 1)] * size

    def _line_price(self, kind: str, count: int, need: int) -> Price:
        """The price of a line or a shape in which a side has `count` stones, and no other any."""
        if not need:
            return Price()
        turn, sign = self._turn_length, -1 if self._is_misere else 1
        if self._geometry.small_board:
            worth = _SMALL_BOARD_WORTHS[min(need, len(_SMALL_BOARD_WORTHS)) - 1]
            return Price(worth, sign * worth << URGENCY_SHIFT)
        # Each stone that is lacking beyond one turn's takes off most of the worth.
        lack = max(need - turn, 0)
        worth = min(max(2 * count, THREAT_WORTH * 3**lack // 10**lack), THREAT_WORTH * count)
        if kind == "lose":
            return Price(-worth // 2, -worth << URGENCY_SHIFT) if need == 1 else Price()
        if self._is_misere:
            return Price(-worth, -worth << URGENCY_SHIFT)
        if need <= turn:
            return Price(worth, THREAT + (16 * worth << URGENCY_SHIFT), need)
        if self._geometry.is_shared:  # A stone that brings a line nearer does so for the rival.
            return Price(0, -worth << URGENCY_SHIFT)
        return Price(worth, FORCING * (need == turn + 1) + (2 * worth + 1 << URGENCY_SHIFT))

    def _capture_price(self, stones: tuple[int | None, ...], side: int) -> Price:
        first, prey, other, last = stones
        if not (prey == other == 1 - side and {first, last} == {side, None}):
            return Price()
        if self._is_misere:
            return Price(0, -THREAT_WORTH << URGENCY_SHIFT)
        return Price(_CAPTURE_WORTH, CAPTURE + (2 * THREAT_WORTH << URGENCY_SHIFT))
