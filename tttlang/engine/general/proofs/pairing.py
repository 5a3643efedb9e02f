"""Draw proofs by pairing.

If free cells can be put in pairs so that each of the attacker's open windows holds a whole pair,
the defender answers each cell with its partner, and the attacker never fills a window. Either
search here can miss a pairing, but one that it finds is a proof.

It is sound wherever the defender may take any free cell, which Black under renju may not.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.proofs.threats import Threats
from tttlang.engine.search import Budget, Search, SplitMix

_FURTHEST_PARTNER = 4


class Pairing:
    """A greedy search, quick enough for every node of a proof."""

    def __init__(self, position: Position, budget: Budget, threats: Threats) -> None:
        self.position, self.shape, self.budget = position, position.shape, budget
        self.threats = threats
        self.paired_cells = 0
        """The pairs' cells, as a zone."""
        # For a target without a pair: how many of its cells are unpaired. Otherwise 0.
        self.spare = zeros("i", self.shape.windows)
        self.waiting = zeros("i", self.shape.windows)
        self.paired = zeros("q", self.shape.cells)
        self.attempt = 0
        self.demand = zeros("i", self.shape.length)
        # How much a window minds losing a cell, by how many it has to spare.
        self.urgency = zeros("i", self.shape.length + 1)
        for spare in range(2, self.shape.length + 1):
            self.urgency[spare] = 4000 if spare == 2 else 1000 // ((spare - 2) * (spare - 2)) + 1

    def find(self) -> bool:
        """Whether the targets of the latest scan can all be paired."""
        self.attempt += 1
        self.paired_cells = 0
        count = self.threats.target_count
        for index in range(count):
            window = self.waiting[index] = self.threats.targets[index]
            self.spare[window] = self.shape.length - self.position.filled[window]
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
            self.budget.effort += count + 4 * self.shape.length * self.shape.length
            if count and not self.pair_within(tightest):
                for index in range(count):
                    self.spare[self.waiting[index]] = 0
                return False
        return True

    def pair_within(self, window: int) -> bool:
        """Choose the pair that covers most and costs other windows least. False if stuck."""
        base = window * self.shape.length
        for place in range(self.shape.length):
            cell = self.shape.window_cells[base + place]
            demand = -1
            if self.position.owner[cell] < 0 and self.paired[cell] != self.attempt:
                demand = 0
                for entry in range(
                    self.shape.through_start[cell], self.shape.through_start[cell + 1]
                ):
                    demand += self.urgency[self.spare[self.shape.through[entry]]]
            self.demand[place] = demand

        one, other, least = -1, -1, 0
        for first in range(self.shape.length):
            if self.demand[first] < 0:
                continue
            for second in range(first + 1, min(self.shape.length, first + _FURTHEST_PARTNER + 1)):
                if self.demand[second] >= 0:
                    cost = self.demand[first] + self.demand[second]
                    cost -= self.relief(window, first, second)
                    if one < 0 or cost < least:
                        one, other, least = first, second, cost
        if one < 0:
            return False
        for near in range(
            max(0, window + other - self.shape.length + 1),
            min(self.shape.windows, window + one + 1),
        ):
            if self.shape.track[near] == self.shape.track[window]:
                self.spare[near] = 0
        return self.use(self.shape.window_cells[base + one]) and self.use(
            self.shape.window_cells[base + other]
        )

    def relief(self, window: int, first: int, second: int) -> int:
        """The worth of covering every window that holds these two places of this one."""
        total = 0
        for near in range(
            max(0, window + second - self.shape.length + 1),
            min(self.shape.windows, window + first + 1),
        ):
            if self.spare[near] and self.shape.track[near] == self.shape.track[window]:
                total += 3 * self.urgency[self.spare[near]] + 300
        return total

    def use(self, cell: int) -> bool:
        self.paired[cell] = self.attempt
        self.paired_cells |= self.shape.bit[cell]
        for entry in range(self.shape.through_start[cell], self.shape.through_start[cell + 1]):
            window = self.shape.through[entry]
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
        Search.__init__(self, Budget())
        self.position, self.shape = position, position.shape
        self.dice = SplitMix(0)
        # For a window: its weight, or 0 if it needs no pair; and how many pairs it holds.
        self.weight, self.pairs = zeros("i", position.windows), zeros("i", position.windows)
        self.bare = 0
        for window in range(self.shape.windows):
            self.weight[window] = self.position.is_open(attacker, window)
            self.bare += self.weight[window]
        # For a paired cell: its partner plus one, and a window and place at which the pair starts.
        self.partner = zeros("i", position.cells)
        self.home, self.place = zeros("i", position.cells), zeros("i", position.cells)

    def work(self) -> None:
        """Unless it is halted, it has found a pairing."""
        while self.bare and not self.budget.spend(8 * self.shape.length * self.shape.length):
            window = self.dice.below(self.shape.windows)
            while self.pairs[window] or not self.weight[window]:
                window = window + 1 if window + 1 < self.shape.windows else 0
            self.weight[window] += 1
            self.repair(window)

    def repair(self, window: int) -> None:
        base, chosen, most = window * self.shape.length, -1, 0
        for place in range(self.shape.length - 1):
            one, other = (
                self.shape.window_cells[base + place],
                self.shape.window_cells[base + place + 1],
            )
            if self.position.owner[one] < 0 and self.position.owner[other] < 0:
                gain = self.count(window, place, 0, 0) - self.loss(one) - self.loss(other)
                gain = 4 * gain + self.dice.below(4)
                if chosen < 0 or gain > most:
                    chosen, most = place, gain
        if chosen < 0:
            return
        one, other = (
            self.shape.window_cells[base + chosen],
            self.shape.window_cells[base + chosen + 1],
        )
        self.break_up(one)
        self.break_up(other)
        self.partner[one], self.partner[other] = other + 1, one + 1
        self.home[one] = self.home[other] = window
        self.place[one] = self.place[other] = chosen
        self.bare -= self.count(window, chosen, 0, 1)

    def loss(self, cell: int) -> int:
        return self.count(self.home[cell], self.place[cell], 1, 0) if self.partner[cell] else 0

    def break_up(self, cell: int) -> None:
        if self.partner[cell]:
            self.bare += self.count(self.home[cell], self.place[cell], 1, -1)
            self.partner[self.partner[cell] - 1] = 0
            self.partner[cell] = 0

    def count(self, window: int, place: int, pairs: int, change: int) -> int:
        """Goes over the windows that hold this pair, and adds `change` to their pairs.

        Of those that had so many pairs, it gives the weight or, if it changes them, the number.
        """
        total = 0
        first = max(0, window + place + 2 - self.shape.length)
        for near in range(first, min(self.shape.windows, window + place + 1)):
            if self.weight[near] and self.shape.track[near] == self.shape.track[window]:
                if self.pairs[near] == pairs:
                    total += 1 if change else self.weight[near]
                self.pairs[near] += change
        return total
