"""Counts the games from a position, visiting each position once and each mirror image never.

A position's totals are a stretch of the pool, with a row for 0, 1, 2, ... more moves. Row 0 holds
the draws. Each other row holds the games that end there with a line and, under renju, those that
end with a foul. The row tells who made that last move.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.search import Search

_MOST_GAMES = 1 << 62


class GameCounter(Search):
    """The search that counts games by length and ending, within `memory` bytes."""

    def __init__(self, position: Position, memory: int) -> None:
        Search.__init__(self)
        self.position = position
        self.endings = 2 if position.fouling_seat >= 0 else 1
        self.slots = memory // 64
        self.slots_left = self.slots * 3 // 4
        self.index = zeros("Q", 2 * self.slots)
        self.pool_size = 6 * self.slots
        self.pool = zeros("q", self.pool_size)
        self.used = 1
        self.root = 0
        self.overflowed = False

    def draws(self) -> int:
        """How many of the games are drawn."""
        return self.pool[self.root]

    def games(self, moves: int, by_foul: bool) -> int:
        """How many games are won after this many more moves, by a line or by a foul."""
        if by_foul >= self.endings:
            return 0
        return self.pool[self.root + moves * self.endings + by_foul]

    def work(self) -> None:
        """Count the games. It halts if the memory is full or a total overflows."""
        self.root = self.count(0)

    def count(self, ply: int) -> int:
        """Count the games from the present position, and give their place in the pool."""
        if self.budget.spend(self.position.cells * 4):
            return 0
        key = self.position.keys[self.position.least_symmetry()]
        slot = self.position.slot_of(key, self.slots)
        while self.index[2 * slot + 1]:
            if self.index[2 * slot] == key:
                return self.index[2 * slot + 1]
            slot = slot + 1 if slot + 1 < self.slots else 0
        totals = self.used
        self.used += (self.position.free + 1) * self.endings
        self.slots_left -= 1
        if self.used > self.pool_size or self.slots_left < 0 or ply > self.position.max_ply:
            self.budget.halted = True
            return 0
        self.index[2 * slot], self.index[2 * slot + 1] = key, totals

        for cell in range(self.position.cells):
            if self.position.owner[cell] >= 0 or self.budget.halted:
                continue
            mover = self.position.mover
            winner = self.position.move(cell)
            if winner >= 0:
                self.pool[totals + self.endings + (winner != mover)] += 1
            elif self.position.free == 0:
                self.pool[totals] += 1
            else:
                self.add(totals, self.count(ply + 1))
            self.position.lift(cell)
        return totals

    def add(self, totals: int, later: int) -> None:
        """Add the totals of the position after a move. Each won game is then one move longer."""
        for entry in range((self.position.free + 1) * self.endings):
            if self.budget.halted:
                return
            target = totals + entry + self.endings if entry else totals
            self.pool[target] += self.pool[later + entry]
            if self.pool[target] >= _MOST_GAMES:
                self.budget.halted = self.overflowed = True
