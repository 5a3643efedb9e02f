"""Looks a position over for the prover: threats, potential, and the moves worth trying."""

from tttlang.engine.general.geometry import Geometry
from tttlang.engine.general.memory import zeros
from tttlang.engine.general.pairing import Pairing

# A window that needs n stones weighs 2 ** (30 - n). Needs past 30 are weighed too heavily,
# which can only keep a proof from being found.
_FINEST_NEED = 30
_CELL_BITS = 14
_CELL_MASK = (1 << 14) - 1


class Survey(Pairing):
    def __init__(self, geometry: Geometry, exact: bool) -> None:
        Pairing.__init__(self, geometry, exact)
        self.attacker = 0
        self.forcing_only = False
        self.weight = zeros("q", self.length + 1)
        for need in range(self.length + 1):
            self.weight[need] = 1 << (_FINEST_NEED - min(need, _FINEST_NEED))
        # A window counts only if it needs no more stones than its seat still has time for.
        self.attacker_reach = self.defender_reach = 0
        self.potential = 0
        self.counters = zeros("i", self.windows)
        self.counter_count = 0
        self.attacker_threat = self.defender_threat = -1
        # A fork is a cell that would give the attacker two different winning cells.
        self.fork = self.fork_one = self.fork_other = -1
        self.partner = zeros("i", self.cells)
        self.seen = zeros("q", self.cells)
        self.look = 0
        self.score = zeros("q", self.cells)
        # A stack of every ply's moves, each as its score above its cell's centrality.
        self.stack_size = min(self.cells, self.max_ply + 1) * self.cells
        self.moves = zeros("q", self.stack_size)
        self.better_move = zeros("i", self.stack_size)

    def find_threats(self) -> None:
        self.look += 1
        self.potential = self.target_count = self.counter_count = 0
        self.attacker_threat = self.defender_threat = self.fork = -1
        attacking, defending = self.attacker * self.windows, (1 - self.attacker) * self.windows
        for window in range(self.windows):
            filled = self.filled[window]
            need = self.length - filled
            if need <= self.attacker_reach and self.own[attacking + window] == filled:
                self.targets[self.target_count] = window
                self.target_count += 1
                self.potential += self.weight[need]
                if need == 1:
                    self.attacker_threat = self.free_sum[window]
                elif need == 2 and self.fork < 0:
                    self.note_partners(window)
            if need <= self.defender_reach and self.own[defending + window] == filled:
                self.counters[self.counter_count] = window
                self.counter_count += 1
                if need == 1:
                    self.defender_threat = self.free_sum[window]

    def note_partners(self, window: int) -> None:
        for entry in range(window * self.length, (window + 1) * self.length):
            cell = self.shape.window_cells[entry]
            if self.owner[cell] < 0:
                other = self.free_sum[window] - cell
                if self.seen[cell] == self.look and self.partner[cell] != other:
                    self.fork, self.fork_one, self.fork_other = cell, self.partner[cell], other
                self.seen[cell], self.partner[cell] = self.look, other

    def list_moves(self, start: int) -> int:
        """Push the mover's candidates from `start` on, and give where they end."""
        attacking = self.mover == self.attacker
        self.effort += (self.target_count + self.counter_count) * self.length
        self.look += 1
        for cell in range(self.cells):
            self.score[cell] = 0
        for index in range(self.target_count):
            self.add_score(self.targets[index], False)
        if not (self.forcing_only and attacking):
            for index in range(self.counter_count):
                self.add_score(self.counters[index], True)
        must_parry = not attacking and self.fork >= 0
        if must_parry:
            self.seen[self.fork] = self.seen[self.fork_one] = self.seen[self.fork_other] = self.look

        end = start
        has_pass = False
        for cell in range(self.cells):
            if self.owner[cell] >= 0 or (must_parry and self.seen[cell] != self.look):
                continue
            better = -1
            if self.forcing_only:
                # An open three lies in two windows that each need three.
                if attacking and self.score[cell] < self.weight[min(2, self.length)]:
                    continue
            elif not self.exact:
                if self.score[cell] == 0:
                    continue
                better = self.dominating_cell(cell)
            elif self.score[cell] == 0 and not self.can_spoil(cell):
                # Under EXACT a stone can hurt its owner, so passing can be best. One pass will do.
                if has_pass:
                    continue
                has_pass = True
            self.moves[end] = self.priority(cell)
            self.better_move[end] = better
            end += 1
        return end

    def priority(self, cell: int) -> int:
        return (self.score[cell] << _CELL_BITS) | self.shape.centrality[cell]

    def add_score(self, window: int, is_counter: bool) -> None:
        need = self.length - self.filled[window]
        for entry in range(window * self.length, (window + 1) * self.length):
            cell = self.shape.window_cells[entry]
            self.score[cell] += self.weight[need]
            if is_counter and need == 2:
                self.seen[cell] = self.look

    def take_best(self, start: int, end: int) -> int:
        """Bring the best of these moves to `start`, and give its cell."""
        best = start
        for index in range(start + 1, end):
            if self.moves[index] > self.moves[best]:
                best = index
        move, better = self.moves[best], self.better_move[best]
        self.moves[best], self.better_move[best] = self.moves[start], self.better_move[start]
        self.moves[start], self.better_move[start] = move, better
        self.effort += (end - start) >> 2
        return self.shape.by_centrality[move & _CELL_MASK]

    def counts(self, window: int) -> bool:
        filled = self.filled[window]
        need = self.length - filled
        if (
            need <= self.attacker_reach
            and self.own[self.attacker * self.windows + window] == filled
        ):
            return True
        defending = (1 - self.attacker) * self.windows
        return need <= self.defender_reach and self.own[defending + window] == filled

    def dominating_cell(self, cell: int) -> int:
        """A cell that is tried earlier and lies in every window that this one does, or -1."""
        first = last = -1
        for entry in range(self.shape.through_start[cell], self.shape.through_start[cell + 1]):
            window = self.shape.through[entry]
            if self.counts(window):
                if first < 0:
                    first = window
                elif self.shape.track[window] != self.shape.track[first]:
                    return -1
                last = window
        for entry in range(last * self.length, (last + 1) * self.length - (last - first)):
            other = self.shape.window_cells[entry]
            if self.owner[other] < 0 and self.priority(other) > self.priority(cell):
                return other
        return -1

    def can_spoil(self, cell: int) -> bool:
        for entry in range(self.shape.flanked_start[cell], self.shape.flanked_start[cell + 1]):
            if self.counts(self.shape.flanked[entry]):
                return True
        return False
