"""A position that keeps each seat's nearly full windows in lists, so that nothing scans for them.

It is for two seats, and for lines longer than three, so that a listed window has one owner.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.geometry import Geometry
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.boards.restrictions import Restrictions

_MOST_NEEDED = 3


class ListedPosition(Position):
    """A position that lists each seat's open windows that need one, two or three stones."""

    def __init__(self, geometry: Geometry, restrictions: Restrictions) -> None:
        Position.__init__(self, geometry, restrictions)
        # List 4 * seat + need holds the seat's open windows with that need, in no order.
        self.sizes, self.members = zeros("i", 8), zeros("i", 8 * self.windows)
        # For each window: its list or 0, and its index there.
        self.list_of, self.index_of = zeros("i", self.windows), zeros("i", self.windows)

    def copy_from(self, other: Position) -> None:
        """Make this position equal to another. Only the stones that differ are moved."""
        for cell in range(self.cells):
            if self.owner[cell] >= 0 and self.owner[cell] != other.owner[cell]:
                self.lift(cell)
            if self.owner[cell] != other.owner[cell]:
                self.mover = other.owner[cell]
                self.place(cell)
        self.mover = other.mover

    def count(self, seat: int, need: int) -> int:
        """How many of the seat's open windows need just so many stones."""
        return self.sizes[4 * seat + need]

    def window(self, seat: int, need: int, index: int) -> int:
        """One of the seat's open windows that need just so many stones."""
        return self.members[(4 * seat + need) * self.windows + index]

    def count_stone(self, cell: int, seat: int, change: int) -> bool:
        """As for any position, and then bring the lists up to date."""
        won = Position.count_stone(self, cell, seat, change)
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            self.relist(self.geom.through[entry])
        if self.is_restricted:
            for entry in range(self.geom.flanked_start[cell], self.geom.flanked_start[cell + 1]):
                self.relist(self.geom.flanked[entry])
        return won

    def relist(self, window: int) -> None:
        """Move a window to the list in which it now belongs, or out of all of them."""
        filled, old, new = self.filled[window], self.list_of[window], 0
        need = self.length - filled
        if 0 < need <= _MOST_NEEDED:
            if self.own[window] == filled:
                new = need
            elif self.own[self.windows + window] == filled:
                new = 4 + need
        if new == old:
            return
        if old:
            self.sizes[old] -= 1
            last = self.members[old * self.windows + self.sizes[old]]
            self.members[old * self.windows + self.index_of[window]] = last
            self.index_of[last] = self.index_of[window]
        if new:
            self.members[new * self.windows + self.sizes[new]] = window
            self.index_of[window] = self.sizes[new]
            self.sizes[new] += 1
        self.list_of[window] = new
