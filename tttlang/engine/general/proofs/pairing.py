"""Draw proofs by pairing.

If free cells can be put in pairs so that each of the attacker's open windows holds a whole pair,
the defender answers each cell with its partner, and the attacker never fills a window. Either
search here can miss a pairing, but one that it finds is a proof.

It is sound wherever the defender may take any free cell, which Black under renju may not.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.proofs.threats import ThreatScan
from tttlang.engine.search import Budget, Search, SplitMix

_FURTHEST_PARTNER = 4


class Pairing:
    """A greedy search for a pairing, quick enough for every node of a proof."""

    def __init__(self, position: Position, budget: Budget, threats: ThreatScan) -> None:
        self.position, self.geom, self.budget = position, position.geom, budget
        self.threats = threats
        self.paired_cells = 0
        """The pairs' cells, as a zone."""
        # For a target without a pair: how many of its cells are unpaired. Otherwise 0.
        self.spare = zeros("i", self.geom.windows)
        self.waiting = zeros("i", self.geom.windows)
        self.paired = zeros("q", self.geom.cells)
        self.attempt = 0
        self.demand = zeros("i", self.geom.length)
        # How much a window minds losing a cell, by how many it has to spare.
        self.urgency = zeros("i", self.geom.length + 1)
        for spare in range(2, self.geom.length + 1):
            self.urgency[spare] = 4000 if spare == 2 else 1000 // ((spare - 2) * (spare - 2)) + 1

    def find(self) -> bool:
        """Whether the targets of the latest scan can all be paired."""
        self.attempt += 1
        self.paired_cells = 0
        count = self.threats.target_count
        for index in range(count):
            window = self.waiting[index] = self.threats.targets[index]
            self.spare[window] = self.geom.length - self.position.filled[window]
        while count:
            tightest, kept = -1, 0
            for index in range(count):
                window = self.waiting[index]
                if self.spare[window]:
                    self.waiting[kept] = window
                    kept += 1
                    if tightest < 0 or self.spare[window] < self.spare[tightest]:
                        tightest = window
            count = kept
            self.budget.effort += count + 4 * self.geom.length * self.geom.length
            if count and not self.pair_within(tightest):
                for index in range(count):
                    self.spare[self.waiting[index]] = 0
                return False
        return True

    def pair_within(self, window: int) -> bool:
        """Choose the pair that covers most and costs other windows least. False if stuck."""
        base = window * self.geom.length
        for place in range(self.geom.length):
            cell = self.geom.window_cells[base + place]
            demand = -1
            if self.position.owner[cell] < 0 and self.paired[cell] != self.attempt:
                demand = 0
                for entry in range(
                    self.geom.through_start[cell], self.geom.through_start[cell + 1]
                ):
                    demand += self.urgency[self.spare[self.geom.through[entry]]]
            self.demand[place] = demand

        one, other, least = -1, -1, 0
        for first in range(self.geom.length):
            if self.demand[first] < 0:
                continue
            for second in range(first + 1, min(self.geom.length, first + _FURTHEST_PARTNER + 1)):
                if self.demand[second] >= 0:
                    cost = self.demand[first] + self.demand[second]
                    cost -= self.relief(window, first, second)
                    if one < 0 or cost < least:
                        one, other, least = first, second, cost
        if one < 0:
            return False
        first = max(0, window + other - self.geom.length + 1)
        for near in range(first, min(self.geom.windows, window + one + 1)):
            if self.geom.track[near] == self.geom.track[window]:
                self.spare[near] = 0
        return self.use(base + one) and self.use(base + other)

    def relief(self, window: int, first: int, second: int) -> int:
        """The worth of covering every window that holds these two places of this one."""
        total = 0
        earliest = max(0, window + second - self.geom.length + 1)
        for near in range(earliest, min(self.geom.windows, window + first + 1)):
            if self.spare[near] and self.geom.track[near] == self.geom.track[window]:
                total += 3 * self.urgency[self.spare[near]] + 300
        return total

    def use(self, place: int) -> bool:
        """Pair the cell at this place of `window_cells`. False if a window is left without two."""
        cell = self.geom.window_cells[place]
        self.paired[cell] = self.attempt
        self.paired_cells |= self.geom.bit[cell]
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            window = self.geom.through[entry]
            if self.spare[window] == 2:
                return False
            if self.spare[window]:
                self.spare[window] -= 1
        return True


class PairingRepair(Search):
    """A local search, for a large board on which the pairs must be packed tightly.

    It takes a window without a pair, pairs two neighbours in it, and breaks up the pairs that they
    were in. A window grows heavier each time that it is taken, which gets the search out of ruts.
    """

    def __init__(self, position: Position, attacker: int) -> None:
        Search.__init__(self)
        self.position, self.geom = position, position.geom
        self.rng = SplitMix(0)
        # For a window: its weight, or 0 if it needs no pair; and how many pairs it holds.
        self.weight, self.pairs = zeros("i", position.windows), zeros("i", position.windows)
        self.unpaired = 0
        for window in range(self.geom.windows):
            self.weight[window] = self.position.is_open(attacker, window)
            self.unpaired += self.weight[window]
        # For a paired cell: its partner plus one, and a window and place at which the pair starts.
        self.partner = zeros("i", position.cells)
        self.home, self.place = zeros("i", position.cells), zeros("i", position.cells)

    def work(self) -> None:
        """Search until every window holds a pair. So unless it is halted, it has a pairing."""
        while self.unpaired and not self.budget.spend(8 * self.geom.length * self.geom.length):
            window = self.rng.below(self.geom.windows)
            while self.pairs[window] or not self.weight[window]:
                window = window + 1 if window + 1 < self.geom.windows else 0
            self.weight[window] += 1
            self.repair(window)

    def repair(self, window: int) -> None:
        """Pair the two neighbours in a window that gain the most weight."""
        base, chosen, most = window * self.geom.length, -1, 0
        for place in range(self.geom.length - 1):
            one = self.geom.window_cells[base + place]
            other = self.geom.window_cells[base + place + 1]
            if self.position.owner[one] < 0 and self.position.owner[other] < 0:
                gain = self.count(window, place, 0, 0) - self.loss(one) - self.loss(other)
                gain = 4 * gain + self.rng.below(4)
                if chosen < 0 or gain > most:
                    chosen, most = place, gain
        if chosen < 0:
            return
        one = self.geom.window_cells[base + chosen]
        other = self.geom.window_cells[base + chosen + 1]
        self.break_up(one)
        self.break_up(other)
        self.partner[one], self.partner[other] = other + 1, one + 1
        self.home[one] = self.home[other] = window
        self.place[one] = self.place[other] = chosen
        self.unpaired -= self.count(window, chosen, 0, 1)

    def loss(self, cell: int) -> int:
        """The weight of the windows that would have no pair if this cell's were broken up."""
        return self.count(self.home[cell], self.place[cell], 1, 0) if self.partner[cell] else 0

    def break_up(self, cell: int) -> None:
        """Undo the pair that this cell is in, if it is in one."""
        if self.partner[cell]:
            self.unpaired += self.count(self.home[cell], self.place[cell], 1, -1)
            self.partner[self.partner[cell] - 1] = 0
            self.partner[cell] = 0

    def count(self, window: int, place: int, pairs: int, change: int) -> int:
        """Goes over the windows that hold this pair, and adds `change` to their pairs.

        Of those that had so many pairs, it gives the weight or, if it changes them, the number.
        """
        total = 0
        first = max(0, window + place + 2 - self.geom.length)
        for near in range(first, min(self.geom.windows, window + place + 1)):
            if self.weight[near] and self.geom.track[near] == self.geom.track[window]:
                if self.pairs[near] == pairs:
                    total += 1 if change else self.weight[near]
                self.pairs[near] += change
        return total
