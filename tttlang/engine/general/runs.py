"""A board made for playouts: a move costs four lookups and no branches, but cannot be undone.

Spots are cells inside a border. For each direction, the stones at the two ends of a run hold
its length and its owner, as   seat + 1 << 8 | length.   Only ends ever touch a free spot.
"""

from tttlang.engine.general.memory import zeros
from tttlang.engine.general.task import Task

# A linear congruential generator (Knuth's constants) is enough for the moves within one playout.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_ALL_BITS = 0xFFFFFFFFFFFFFFFF


class Runs(Task):
    def __init__(
        self, width: int, height: int, length: int, exact: bool, players: int, seed: int
    ) -> None:
        Task.__init__(self, seed)
        self.width, self.players = width, players
        self.stride = width + 1
        self.spots = (height + 2) * self.stride + 1
        self.shortest = length
        self.longest = length if exact else max(width, height)
        self.ends = zeros("h", 4 * self.spots)
        self.steps = zeros("i", 4)
        self.steps[0], self.steps[1] = 4, 4 * self.stride
        self.steps[2], self.steps[3] = 4 * (self.stride + 1), 4 * (self.stride - 1)
        self.mover = 0
        # Every spot that was free when the search began, in any order.
        self.open_spots = zeros("h", width * height)
        self.root_free = 0

    def spot_of(self, cell: int) -> int:
        return (cell // self.width + 1) * self.stride + cell % self.width + 1

    def cell_of(self, spot: int) -> int:
        return (spot // self.stride - 1) * self.width + spot % self.stride - 1

    def play(self, cell: int) -> bool:
        """`place`, for callers outside the core."""
        return self.place(self.spot_of(cell))

    def is_free(self, spot: int) -> bool:
        return self.ends[4 * spot] == 0

    def place(self, spot: int) -> bool:
        """The mover takes the spot, and the turn passes. True if that wins."""
        mark = self.mover + 1
        wins = 0
        for direction in range(4):
            at, step = 4 * spot + direction, self.steps[direction]
            before, after = self.ends[at - step], self.ends[at + step]
            before = (before & 255) * (before >> 8 == mark)
            after = (after & 255) * (after >> 8 == mark)
            length = before + 1 + after
            run = mark << 8 | length
            self.ends[at] = self.ends[at - before * step] = self.ends[at + after * step] = run
            wins |= (length >= self.shortest) & (length <= self.longest)
        self.mover = mark if mark < self.players else 0
        return wins != 0

    def playout(self) -> int:
        """Play at random to the end, shuffling as it goes. Gives the winning seat, or -1."""
        bits = self.random()
        for left in range(self.root_free, 0, -1):
            bits = (bits * _MULTIPLIER + _INCREMENT) & _ALL_BITS
            index = ((bits >> 32) * left) >> 32
            spot = self.open_spots[index]
            self.open_spots[index] = self.open_spots[left - 1]
            self.open_spots[left - 1] = spot
            seat = self.mover
            if self.ends[4 * spot] == 0 and self.place(spot):
                return seat
        return -1

    def would_win(self, spot: int, seat: int) -> bool:
        for direction in range(4):
            at, step = 4 * spot + direction, self.steps[direction]
            before, after = self.ends[at - step], self.ends[at + step]
            length = 1 + (before & 255) * (before >> 8 == seat + 1)
            length += (after & 255) * (after >> 8 == seat + 1)
            if self.shortest <= length <= self.longest:
                return True
        return False
