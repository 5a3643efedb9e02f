"""A position with a score of each seat's lines, kept up to date as stones come and go.

Each open window is worth more the fewer stones it needs, in a table made for the win length in
play. An open pattern lies in more open windows than a blocked one, so it scores more: with five
to win, .XXX. with room on both sides is in three windows, and OXXX.. is in one.

A tally packs two things, so that one addition keeps both:

    bits 0-27 worth     bits 28-43 windows that need two     bits 44- windows that need one
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.geometry import Geometry
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.boards.restrictions import Restrictions

_NEEDS_TWO = 1 << 28
_NEEDS_ONE = 1 << 44
_WORTH_BY_NEED = (0, 400, 90, 22, 5, 2)


class ScoredPosition(Position):
    """A position that keeps the tally of open windows for each seat, and for each cell."""

    def __init__(self, geometry: Geometry, restrictions: Restrictions) -> None:
        Position.__init__(self, geometry, restrictions)
        # By the stones in a window. An empty one is worth nothing, though it may be a threat.
        self.tally_of = zeros("q", self.length + 1)
        for filled in range(self.length):
            need = self.length - filled
            if filled:
                self.tally_of[filled] = _WORTH_BY_NEED[need] if need < len(_WORTH_BY_NEED) else 1
            if need <= 2:
                self.tally_of[filled] += _NEEDS_TWO if need == 2 else _NEEDS_ONE
        self.total = zeros("q", self.players)
        # tally_at[seat * cells + cell] is the tally of the seat's open windows through the cell.
        self.tally_at = zeros("q", self.players * self.cells)
        if self.tally_of[0]:
            for window in range(self.windows):
                self.tally(window, 1)

    def count_stone(self, cell: int, seat: int, change: int) -> bool:
        """As for any position, and bring the tallies up to date too."""
        self.tally_around(cell, -1)
        won = Position.count_stone(self, cell, seat, change)
        self.tally_around(cell, 1)
        return won

    def tally_around(self, cell: int, sign: int) -> None:
        """Add (1) or take away (-1) the tallies of the windows that a stone here can change."""
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            self.tally(self.geom.through[entry], sign)
        if self.is_restricted:
            for entry in range(self.geom.flanked_start[cell], self.geom.flanked_start[cell + 1]):
                self.tally(self.geom.flanked[entry], sign)

    def tally(self, window: int, sign: int) -> None:
        """Add (1) or take away (-1) a window's tally, for each seat to which it is open."""
        filled = self.filled[window]
        amount = sign * self.tally_of[filled]
        if amount == 0:
            return
        for seat in range(self.players):
            if self.own[seat * self.windows + window] == filled:
                self.total[seat] += amount
                base = seat * self.cells
                for entry in range(window * self.length, (window + 1) * self.length):
                    self.tally_at[base + self.geom.window_cells[entry]] += amount

    def worth(self, seat: int) -> int:
        """The total worth of the seat's open windows."""
        return self.total[seat] & (_NEEDS_TWO - 1)

    def threatens_at(self, seat: int, cell: int) -> bool:
        """Whether the seat's stone on this cell would win, or threaten to."""
        return self.tally_at[seat * self.cells + cell] >= _NEEDS_TWO

    def winning_cell(self, seat: int) -> int:
        """The first cell on which the seat would win at once, or -1."""
        if self.total[seat] >= _NEEDS_ONE:
            for cell in range(self.cells):
                if self.tally_at[seat * self.cells + cell] >= _NEEDS_ONE and self.owner[cell] < 0:
                    return cell
        return -1

    def fork_cell(self, seat: int) -> int:
        """A cell that would give the seat two wins that no one stone stops, or -1."""
        if self.total[seat] >= 2 * _NEEDS_TWO:
            for cell in range(self.cells):
                crowded = self.tally_at[seat * self.cells + cell] >= 2 * _NEEDS_TWO
                if crowded and self.owner[cell] < 0 and self.is_fork(seat, cell):
                    return cell
        return -1

    def is_fork(self, seat: int, cell: int) -> bool:
        """Whether this cell would give the seat two wins that no one stone stops."""
        first = -1
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            window = self.geom.through[entry]
            if self.filled[window] == self.length - 2 and self.is_open(seat, window):
                if first < 0:
                    first = window
                elif self.forks(seat, cell, first, window):
                    return True
        return False
