"""The engine's mutable board. Players are seats from 0, in order of play.

A window is open to a seat while own[seat * windows + window] equals filled[window]: all of its
stones are that seat's, and none of the seat's stones spoils it. The seat then needs
length - filled[window] more.
"""

from tttlang.engine.general.geometry import Geometry
from tttlang.engine.general.memory import zeros
from tttlang.engine.general.task import Task

FREE = -1
SPOILED = 1024
_LOW_HALF = 0xFFFFFFFF
# Deeper than any search that could finish, and well inside Python's recursion limit.
MAX_PLY = 250


class Position(Task):
    def __init__(self, geometry: Geometry, exact: bool, seed: int) -> None:
        Task.__init__(self, seed)
        self.shape = geometry
        self.exact = exact
        self.cells, self.windows = geometry.cells, geometry.windows
        self.length, self.players = geometry.length, geometry.players
        self.free = self.cells
        self.mover = 0
        self.max_ply = MAX_PLY
        self.owner = zeros("i", self.cells)
        self.filled = zeros("i", self.windows)
        self.own = zeros("i", self.windows * self.players)
        # With one cell free this names it; with two, each names the other.
        self.free_sum = zeros("i", self.windows)
        self.keys = zeros("Q", 8)
        self.clear()

    def clear(self) -> None:
        for cell in range(self.cells):
            self.owner[cell] = FREE
        for window in range(self.windows):
            self.free_sum[window] = self.shape.cell_sums[window]

    def play(self, cell: int) -> bool:
        """`place`, for callers outside the core."""
        return self.place(cell)

    def take_back(self, cell: int) -> None:
        self.lift(cell)

    def winning_cells(self, seat: int) -> list[int]:
        found = set()
        for window in range(self.windows):
            if self.filled[window] == self.length - 1 and self.is_open(seat, window):
                found.add(self.free_sum[window])
        return sorted(found)

    def is_open(self, seat: int, window: int) -> bool:
        return self.own[seat * self.windows + window] == self.filled[window]

    def place(self, cell: int) -> bool:
        """The mover takes the cell, and the turn passes. True if that wins."""
        seat = self.mover
        self.owner[cell] = seat
        self.mover = seat + 1 if seat + 1 < self.players else 0
        return self.count_stone(cell, seat, 1)

    def lift(self, cell: int) -> None:
        self.mover = self.owner[cell]
        self.owner[cell] = FREE
        self.count_stone(cell, self.mover, -1)

    def count_stone(self, cell: int, seat: int, change: int) -> bool:
        base = seat * self.windows
        won = False
        self.free -= change
        for entry in range(self.shape.through_start[cell], self.shape.through_start[cell + 1]):
            window = self.shape.through[entry]
            self.filled[window] += change
            self.free_sum[window] -= change * cell
            self.own[base + window] += change
            if self.own[base + window] == self.length:
                won = True
        if self.exact:
            for entry in range(self.shape.flanked_start[cell], self.shape.flanked_start[cell + 1]):
                self.own[base + self.shape.flanked[entry]] += change * SPOILED
        for symmetry in range(self.shape.symmetries):
            image = self.shape.images[cell * self.shape.symmetries + symmetry]
            self.keys[symmetry] ^= self.shape.stone_keys[image * self.players + seat]
        return won

    def least_symmetry(self) -> int:
        """The symmetry whose key stands for this position and all its mirror images."""
        least = 0
        for symmetry in range(1, self.shape.symmetries):
            if self.keys[symmetry] < self.keys[least]:
                least = symmetry
        return least

    def slot_of(self, key: int, slots: int) -> int:
        # By the low half of the key: the least of eight keys has a high half that is far from even.
        return ((key & _LOW_HALF) * slots) >> 32
