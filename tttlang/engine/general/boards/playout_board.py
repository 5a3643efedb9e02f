"""A board made for playouts: a move costs four lookups and no branches, but cannot be undone.

Spots are cells inside a border. For each direction, the stones at the two ends of a run hold
its length and its owner, as   seat + 1 << 8 | length.   Only ends ever touch a free spot.
Renju and caro need more than a run's length, so their moves take a slower way.
"""

from array import array

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.fouls import Fouls
from tttlang.engine.general.boards.restrictions import Restrictions
from tttlang.engine.search import SplitMix

# A linear congruential generator (Knuth's constants) is enough for the moves within one playout.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_ALL_BITS = 0xFFFFFFFFFFFFFFFF


class PlayoutBoard:
    """The board for random games, which can only play on or return to its root."""

    def __init__(
        self, width: int, height: int, length: int, players: int, restrictions: Restrictions
    ) -> None:
        self.width, self.cells, self.players = width, width * height, players
        self.stride = width + 1
        self.spots = (height + 2) * self.stride + 1
        self.overline_fails, self.closed_five_fails, self.fouling_seat = restrictions
        self.has_named_rule = self.closed_five_fails or self.fouling_seat >= 0
        if self.fouling_seat >= 0:
            self.fouls = Fouls(width, height)
        self.shortest = length
        self.longest = length if self.overline_fails else max(width, height)
        self.ends = zeros("h", 4 * self.spots)
        self.steps = array("i", [4, 4 * self.stride, 4 * self.stride + 4, 4 * self.stride - 4])
        self.mover = 0
        # Every spot that was free when the search began, in any order.
        self.open_spots = zeros("h", width * height)
        self.root_free = self.root_mover = 0
        self.root_ends = zeros("h", 4 * self.spots)

    def set_root(self) -> None:
        """Remember this position, for `playout` and `return_to_root`."""
        self.root_ends[:] = self.ends
        self.root_mover, self.root_free = self.mover, 0
        for cell in range(self.cells):
            if self.is_free(self.spot_of(cell)):
                self.open_spots[self.root_free] = self.spot_of(cell)
                self.root_free += 1

    def return_to_root(self) -> None:
        """Go back to the position that `set_root` remembered."""
        self.ends[:] = self.root_ends
        self.mover = self.root_mover
        if self.fouling_seat >= 0:
            for index in range(self.root_free):
                self.fouls.clear(self.cell_of(self.open_spots[index]))

    def spot_of(self, cell: int) -> int:
        """The spot that a cell has inside the border."""
        return (cell // self.width + 1) * self.stride + cell % self.width + 1

    def cell_of(self, spot: int) -> int:
        """The cell that a spot stands for."""
        return (spot // self.stride - 1) * self.width + spot % self.stride - 1

    def play(self, cell: int) -> int:
        """Take a cell as `move` takes a spot. This is for callers that are not compiled."""
        return self.move(self.spot_of(cell))

    def is_free(self, spot: int) -> bool:
        """Whether no stone is on the spot."""
        return self.ends[4 * spot] == 0

    def move(self, spot: int) -> int:
        """The mover takes the spot, and the turn passes. Gives the seat that has won, or -1."""
        seat = self.mover
        if not self.has_named_rule:
            return seat if self.place(spot) else -1
        winner = seat if self.would_win(spot, seat) else -1
        if self.fouling_seat >= 0:
            cell = self.cell_of(spot)
            if seat == self.fouling_seat and self.fouls.is_foul(cell):
                winner = 1 - seat
            self.fouls.put(cell, seat == self.fouling_seat)
        self.place(spot)
        return winner

    def place(self, spot: int) -> bool:
        """Put down the mover's stone, and say whether it makes a run of a winning length.

        Renju and caro ask for more than the length, which `move` sees to.
        """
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

    def playout(self, rng: SplitMix) -> int:
        """Play at random to the end, shuffling as it goes. Gives the winning seat, or -1."""
        bits = rng.bits()
        for left in range(self.root_free, 0, -1):
            bits = (bits * _MULTIPLIER + _INCREMENT) & _ALL_BITS
            index = ((bits >> 32) * left) >> 32
            spot = self.open_spots[index]
            self.open_spots[index] = self.open_spots[left - 1]
            self.open_spots[left - 1] = spot
            if self.ends[4 * spot] == 0:
                winner = self.move(spot)
                if winner >= 0:
                    return winner
        return -1

    def would_win(self, spot: int, seat: int) -> bool:
        """Whether the seat would win by taking this free spot."""
        for direction in range(4):
            at, step = 4 * spot + direction, self.steps[direction]
            before, after = self.ends[at - step], self.ends[at + step]
            before = (before & 255) * (before >> 8 == seat + 1)
            after = (after & 255) * (after >> 8 == seat + 1)
            length = before + 1 + after
            if length > self.shortest and not self.overline_fails >> seat & 1:
                return True
            if length == self.shortest and not (
                self.closed_five_fails
                and self.ends[at - (before + 1) * step]
                and self.ends[at + (after + 1) * step]
            ):
                return True
        return False

    def closes(self, spot: int, threat: int, seat: int) -> bool:
        """Whether the mover's stone on a free spot would end the seat's win on another."""
        for direction in range(4):
            self.ends[4 * spot + direction] = (self.mover + 1) << 8 | 1
        still_wins = self.would_win(threat, seat)
        for direction in range(4):
            self.ends[4 * spot + direction] = 0
        return not still_wins
