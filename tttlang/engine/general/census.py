"""Counts the games from a position, visiting each position once and each mirror image never.

A position's totals are a stretch of the pool: the draws, then the games won after 1, 2, ...
more moves. The length of a won game tells who won it.
"""

from tttlang.engine.general.geometry import Geometry
from tttlang.engine.general.memory import zeros
from tttlang.engine.general.position import Position

_MOST_GAMES = 1 << 62


class Census(Position):
    def __init__(self, geometry: Geometry, exact: bool, memory: int) -> None:
        Position.__init__(self, geometry, exact, 0)
        self.slots = memory // 64
        self.slots_left = self.slots * 3 // 4
        self.index = zeros("Q", 2 * self.slots)
        self.pool_size = 6 * self.slots
        self.pool = zeros("q", self.pool_size)
        self.used = 1
        self.root = 0
        self.overflowed = False

    def totals(self) -> list[int]:
        totals = []
        for moves in range(self.free + 1):
            totals.append(self.pool[self.root + moves])
        return totals

    def work(self) -> None:
        self.root = self.count(0)

    def count(self, ply: int) -> int:
        """Where this position's totals start."""
        if self.spend(self.cells * 4):
            return 0
        key = self.keys[self.least_symmetry()]
        slot = self.slot_of(key, self.slots)
        while self.index[2 * slot + 1]:
            if self.index[2 * slot] == key:
                return self.index[2 * slot + 1]
            slot = slot + 1 if slot + 1 < self.slots else 0
        totals = self.used
        self.used += self.free + 1
        self.slots_left -= 1
        if self.used > self.pool_size or self.slots_left < 0 or ply > self.max_ply:
            self.halted = True
            return 0
        self.index[2 * slot], self.index[2 * slot + 1] = key, totals

        for cell in range(self.cells):
            if self.owner[cell] >= 0 or self.halted:
                continue
            if self.place(cell):
                self.pool[totals + 1] += 1
            elif self.free == 0:
                self.pool[totals] += 1
            else:
                self.add(totals, self.count(ply + 1))
            self.lift(cell)
        return totals

    def add(self, totals: int, later: int) -> None:
        for moves in range(self.free + 1):
            if self.halted:
                return
            target = totals + moves + 1 if moves else totals
            self.pool[target] += self.pool[later + moves]
            if self.pool[target] >= _MOST_GAMES:
                self.halted = self.overflowed = True
