"""The engine's mutable board. Players are seats from 0, in order of play.

A window is open to a seat while own[seat * windows + window] equals filled[window]: all of its
stones are that seat's, and nothing spoils it. The seat then needs length - filled[window] more.
Spoiling adds SPOILED to `own`, so that this one comparison covers every rule:

    X [X X . X X] .     spoiled for X by its own stone, where an overline fails
    O [X X . X X] O     spoiled for X by both of O's, where a closed five fails
"""

from array import array

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.fouls import Fouls
from tttlang.engine.general.boards.geometry import Geometry
from tttlang.engine.general.boards.restrictions import Restrictions

FREE = -1
SPOILED = 1024
_LOW_HALF = 0xFFFFFFFF
# Deeper than any search that could finish, and well inside Python's recursion limit.
MAX_PLY = 250


class Position:
    """A board that counts the stones in every window, and can take moves back."""

    def __init__(self, geometry: Geometry, restrictions: Restrictions) -> None:
        self.geom = geometry
        self.overline_fails, self.closed_five_fails, self.fouling_seat = restrictions
        self.has_named_rule = self.closed_five_fails or self.fouling_seat >= 0
        self.is_restricted = self.has_named_rule or self.overline_fails != 0
        """Cleared for a while, this makes further moves follow the plain rule."""
        if self.fouling_seat >= 0:
            self.fouls = Fouls(geometry.width, geometry.height)
        self.cells, self.windows = geometry.cells, geometry.windows
        self.length, self.players = geometry.length, geometry.players
        self.free = self.cells
        self.mover = 0
        self.max_ply = MAX_PLY
        self.owner = array("i", [FREE]) * self.cells
        self.filled = zeros("i", self.windows)
        self.own = zeros("i", self.windows * self.players)
        # The sum of a window's free cells. With one, this names it; with two, each names the other.
        self.free_sum = zeros("i", self.windows)
        self.free_sum[:] = self.geom.cell_sums
        # The Zobrist hash of the stones, under each symmetry.
        self.keys = zeros("Q", geometry.symmetries)

    def play(self, cell: int) -> int:
        """Take a cell as `move` does. This is for callers that are not compiled."""
        return self.move(cell)

    def take_back(self, cell: int) -> None:
        """Undo a move as `lift` does. This is for callers that are not compiled."""
        self.lift(cell)

    def is_foul(self, cell: int) -> bool:
        """Whether the mover would foul here: `forbids`, for callers that are not compiled."""
        return self.forbids(cell)

    def owners(self) -> list[int]:
        """The seat that has each cell, or FREE."""
        return list(self.owner)

    def winning_cells(self, seat: int) -> list[int]:
        """The cells on which the seat would win at once, in order."""
        found = set()
        for window in range(self.windows):
            if self.filled[window] == self.length - 1 and self.is_open(seat, window):
                found.add(self.free_sum[window])
        return sorted(found)

    def choices(self) -> list[int]:
        """The free cells that are no foul or, if they all are, those."""
        free, legal = [], []
        for cell in range(self.cells):
            if self.owner[cell] < 0:
                free.append(cell)
                if not self.forbids(cell):
                    legal.append(cell)
        return legal or free

    def blocks(self, seat: int) -> list[int]:
        """The mover's cells that stop a win on the seat's next move, and are no foul.

        Under caro these are the ones that stop every such win, if there are any.
        """
        threats = self.winning_cells(seat)
        found, complete = set(), []
        for cell in threats:
            if not self.forbids(cell):
                found |= {cell, self.other_block(seat, cell)} - {-1}
        for cell in sorted(found) if self.closed_five_fails else ():
            self.place(cell)
            if not self.winning_cells(seat):
                complete.append(cell)
            self.lift(cell)
        return complete or sorted(found)

    def is_open(self, seat: int, window: int) -> bool:
        """Whether the seat could still win by filling the window."""
        return self.own[seat * self.windows + window] == self.filled[window]

    def can_foul(self, seat: int) -> bool:
        """Whether renju's fouls bind this seat at present."""
        return seat == self.fouling_seat and self.is_restricted

    def forbids(self, cell: int) -> bool:
        """Whether the mover would foul on this free cell."""
        return self.can_foul(self.mover) and self.fouls.is_foul(cell)

    def has_legal_move(self) -> bool:
        """Whether the mover has a free cell that is no foul."""
        for cell in range(self.cells):  # noqa: SIM110 (a generator needs the GIL)
            if self.owner[cell] < 0 and not self.forbids(cell):
                return True
        return False

    def closing_cell(self, seat: int, window: int) -> int:
        """The free flank on which the seat's rival would spoil the window, or -1."""
        if not (self.closed_five_fails and self.is_restricted):
            return -1
        one, other = self.geom.flank_cells[2 * window], self.geom.flank_cells[2 * window + 1]
        if one < 0 or other < 0:
            return -1
        if self.owner[one] == 1 - seat and self.owner[other] < 0:
            return other
        return one if self.owner[other] == 1 - seat and self.owner[one] < 0 else -1

    def other_block(self, seat: int, cell: int) -> int:
        """The only other cell that may stop the seat's win on this one, or -1."""
        if self.closed_five_fails:
            for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
                window = self.geom.through[entry]
                if self.filled[window] == self.length - 1 and self.is_open(seat, window):
                    return self.closing_cell(seat, window)
        return -1

    def forks(self, seat: int, cell: int, one: int, other: int) -> bool:
        """Whether the cell, in two open windows that need two, gives wins that no one stone stops.

        A yes stands whatever the rival first does outside those windows and their flanks.
        """
        first, second = self.free_sum[one] - cell, self.free_sum[other] - cell
        if first == second:
            return False
        if not self.has_named_rule:
            return True
        if self.can_foul(seat):
            return self.fouls.stays_legal(cell)
        closing = self.closing_cell(seat, one)
        if closing == second:
            return False
        other_closing = self.closing_cell(seat, other)
        return other_closing != first and (closing < 0 or closing != other_closing)

    def move(self, cell: int) -> int:
        """Take a cell for the mover, judging fouls too. Gives the seat that has won, or -1."""
        seat = self.mover
        is_foul = self.forbids(cell)
        return seat if self.place(cell) else 1 - seat if is_foul else -1

    def place(self, cell: int) -> bool:
        """The mover takes the cell, and the turn passes. True if that makes a winning line."""
        seat = self.mover
        self.owner[cell] = seat
        self.mover = seat + 1 if seat + 1 < self.players else 0
        return self.count_stone(cell, seat, 1)

    def lift(self, cell: int) -> None:
        """Take the stone off a cell, and give the turn back to its owner."""
        self.mover = self.owner[cell]
        self.owner[cell] = FREE
        self.count_stone(cell, self.mover, -1)

    def count_stone(self, cell: int, seat: int, change: int) -> bool:
        """Count a stone that comes (1) or goes (-1) in its windows, and in the keys.

        True if it fills a window that is open to its seat.
        """
        base = seat * self.windows
        won = False
        self.free -= change
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            window = self.geom.through[entry]
            self.filled[window] += change
            self.free_sum[window] -= change * cell
            self.own[base + window] += change
            if self.own[base + window] == self.length:
                won = True
        if self.is_restricted:
            self.apply_restrictions(cell, seat, change)
        for symmetry in range(self.geom.symmetries):
            image = self.geom.images[cell * self.geom.symmetries + symmetry]
            self.keys[symmetry] ^= self.geom.stone_keys[image * self.players + seat]
        return won

    def apply_restrictions(self, cell: int, seat: int, change: int) -> None:
        """Spoil the windows that a new stone flanks, or restore them, and update the fouls."""
        for entry in range(self.geom.flanked_start[cell], self.geom.flanked_start[cell + 1]):
            window = self.geom.flanked[entry]
            if self.overline_fails >> seat & 1:
                self.own[seat * self.windows + window] += change * SPOILED
            if self.closed_five_fails:
                flanks = self.geom.flank_cells[2 * window] + self.geom.flank_cells[2 * window + 1]
                if flanks >= cell and self.owner[flanks - cell] == seat:
                    self.own[(1 - seat) * self.windows + window] += change * SPOILED
        if self.fouling_seat >= 0:
            if change > 0:
                self.fouls.put(cell, seat == self.fouling_seat)
            else:
                self.fouls.clear(cell)

    def least_symmetry(self) -> int:
        """The symmetry whose key stands for this position and all its mirror images."""
        least = 0
        for symmetry in range(1, self.geom.symmetries):
            if self.keys[symmetry] < self.keys[least]:
                least = symmetry
        return least

    def slot_of(self, key: int, slots: int) -> int:
        """The place of a key in a hash table of so many slots."""
        # By the low half of the key: the least of eight keys has a high half that is far from even.
        return ((key & _LOW_HALF) * slots) >> 32
