"""What the prover sees in a position: each side's live windows, and the moves worth trying."""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.search import Budget

# A window that needs n stones weighs 2 ** (30 - n). Needs past 30 are weighed too heavily,
# which can only keep a proof from being found.
_FINEST_NEED = 30
_CELL_BITS = 14
_CELL_MASK = (1 << 14) - 1


class ThreatScan:
    """The threats, forks and live windows that one pass over every window finds.

    A window is live if it is open, and its seat has the moves left to fill it.
    """

    def __init__(self, position: Position) -> None:
        self.position, self.geom = position, position.geom
        self.attacker = 0
        self.weight = zeros("q", position.length + 1)
        for need in range(self.geom.length + 1):
            self.weight[need] = 1 << (_FINEST_NEED - min(need, _FINEST_NEED))
        # How many more stones each side has time for.
        self.attacker_reach = self.defender_reach = 0
        # The attacker's live windows are targets, and the defender's are counters.
        self.targets, self.counters = zeros("i", position.windows), zeros("i", position.windows)
        self.target_count = self.counter_count = 0
        self.potential = 0
        """The sum of the targets' weights."""
        # For each side, a cell on which it would win, or -1.
        self.attacker_threat = self.defender_threat = -1
        # A cell that would give the attacker two wins, or -1, and the windows of those wins.
        self.fork = self.fork_one = self.fork_other = -1
        # For a cell, the last target through it that needs two; stale unless `seen` is `scans`.
        self.partner, self.seen = zeros("i", position.cells), zeros("q", position.cells)
        self.scans = 0

    def scan(self) -> None:
        """Look at every window of the present position, and set the fields from them."""
        self.scans += 1
        self.potential = self.target_count = self.counter_count = 0
        self.attacker_threat = self.defender_threat = self.fork = -1
        windows, length = self.geom.windows, self.geom.length
        attacking, defending = self.attacker * windows, (1 - self.attacker) * windows
        attacker_reach, defender_reach = self.attacker_reach, self.defender_reach
        for window in range(windows):
            filled = self.position.filled[window]
            need = length - filled
            if need <= attacker_reach and self.position.own[attacking + window] == filled:
                self.targets[self.target_count] = window
                self.target_count += 1
                self.potential += self.weight[need]
                if need == 1:
                    self.attacker_threat = self.position.free_sum[window]
                elif need == 2 and self.fork < 0:
                    self.look_for_fork(window)
            if need <= defender_reach and self.position.own[defending + window] == filled:
                self.counters[self.counter_count] = window
                self.counter_count += 1
                if need == 1:
                    self.defender_threat = self.position.free_sum[window]

    def look_for_fork(self, window: int) -> None:
        """Note a fork, if this target that needs two makes one with an earlier target."""
        for entry in range(window * self.geom.length, (window + 1) * self.geom.length):
            cell = self.geom.window_cells[entry]
            if self.position.owner[cell] < 0:
                if self.seen[cell] == self.scans and self.position.forks(
                    self.attacker, cell, self.partner[cell], window
                ):
                    self.fork, self.fork_one, self.fork_other = cell, self.partner[cell], window
                self.seen[cell], self.partner[cell] = self.scans, window

    def winning_cell_after_fork(self, window: int) -> int:
        """The cell that would fill one of the fork's windows, once the fork is played."""
        return self.position.free_sum[window] - self.fork

    def is_live(self, window: int) -> bool:
        """Whether the window is live for either side."""
        need = self.geom.length - self.position.filled[window]
        return (need <= self.attacker_reach and self.position.is_open(self.attacker, window)) or (
            need <= self.defender_reach and self.position.is_open(1 - self.attacker, window)
        )


class MoveStack:
    """A stack of the moves of every ply, with those left out that cannot matter.

    Left out                                                        Sound for
    A foul.                                                         every rule
    Facing a fork, a move that neither parries it nor threatens.    every rule
    All but one of the cells that touch no live window (passes).    all but renju
    That last pass, and a cell that another dominates.              the plain rule

    Under renju a stone far from any live window can still make or unmake a foul.
    """

    def __init__(self, position: Position, budget: Budget, threats: ThreatScan) -> None:
        self.position, self.geom = position, position.geom
        self.budget, self.threats = budget, threats
        self.forcing_only = self.learns = False
        # For each seat and cell: how often the move was searched, and how often it got its way.
        self.tries, self.successes = zeros("q", 2 * position.cells), zeros("q", 2 * position.cells)
        self.score = zeros("q", position.cells)
        # A cell answers a fork if its entry here equals `listings`.
        self.parries = zeros("q", position.cells)
        self.listings = 0
        size = min(position.cells, position.max_ply + 1) * position.cells
        # Each move is its score above its cell's centrality. Beside it, what dominates it, or -1.
        self.moves, self.dominator = zeros("q", size), zeros("i", size)

    def push(self, start: int) -> int:
        """List the mover's candidates after the latest scan, from `start` on. Gives their end."""
        attacking = self.position.mover == self.threats.attacker
        self.score_cells(not (self.forcing_only and attacking))
        if self.learns:
            self.weigh_by_history()
        must_parry = not attacking and self.threats.fork >= 0
        if must_parry:
            self.mark_parries(self.threats.fork_one)
            self.mark_parries(self.threats.fork_other)
        can_foul = self.position.can_foul(self.position.mover)

        end = start
        has_pass = False
        for cell in range(self.geom.cells):
            if self.position.owner[cell] >= 0 or (
                must_parry and self.parries[cell] != self.listings
            ):
                continue
            dominator = -1
            if self.forcing_only:
                # An open three lies in two windows that each need three.
                if attacking and self.score[cell] < self.threats.weight[min(2, self.geom.length)]:
                    continue
            elif not self.position.is_restricted:
                if self.score[cell] == 0:
                    continue
                dominator = self.dominating_cell(cell)
            elif self.position.fouling_seat < 0 and self.is_pass(cell):
                # Here a stone can hurt its owner, so passing can be best. One pass will do.
                if has_pass:
                    continue
                has_pass = True
            if can_foul and self.position.forbids(cell):
                continue
            self.moves[end] = self.priority(cell)
            self.dominator[end] = dominator
            end += 1
        return end

    def take_best(self, start: int, end: int) -> int:
        """Bring the best of these moves to `start`, and give its cell."""
        best = start
        for index in range(start + 1, end):
            if self.moves[index] > self.moves[best]:
                best = index
        move, dominator = self.moves[best], self.dominator[best]
        self.moves[best], self.dominator[best] = self.moves[start], self.dominator[start]
        self.moves[start], self.dominator[start] = move, dominator
        self.budget.effort += (end - start) >> 2
        return self.geom.by_centrality[move & _CELL_MASK]

    def priority(self, cell: int) -> int:
        """A cell's score, with ties going to the centre. A higher one is tried sooner."""
        return (self.score[cell] << _CELL_BITS) | self.geom.centrality[cell]

    def weigh_by_history(self) -> None:
        """Raise each cell's score by how often the move has succeeded so far.

        A move that has always got its way counts five times. A score of 0 stays 0.
        """
        for cell in range(self.geom.cells):
            if self.score[cell] and self.position.owner[cell] < 0:
                entry = self.position.mover * self.geom.cells + cell
                bonus = 256 * (self.successes[entry] + 1) // (self.tries[entry] + 2)
                self.score[cell] += self.score[cell] * bonus >> 6

    def note(self, cell: int, succeeded: bool) -> None:
        """Count a search of the mover's move, for `weigh_by_history`."""
        self.tries[self.position.mover * self.geom.cells + cell] += 1
        self.successes[self.position.mover * self.geom.cells + cell] += succeeded

    def score_cells(self, with_counters: bool) -> None:
        """Score each cell by the weights of the live windows through it."""
        self.listings += 1
        windows = self.threats.target_count + self.threats.counter_count
        self.budget.effort += windows * self.geom.length
        for cell in range(self.geom.cells):
            self.score[cell] = 0
        # In a long search, an attacker gains more by building than by blocking.
        times = 3 if self.learns and self.position.mover == self.threats.attacker else 1
        for index in range(self.threats.target_count):
            self.add_score(self.threats.targets[index], False, times)
        for index in range(self.threats.counter_count if with_counters else 0):
            self.add_score(self.threats.counters[index], True, 1)

    def add_score(self, window: int, is_counter: bool, times: int) -> None:
        """Add a window's weight to its cells. A counter that needs two makes them parries."""
        length = self.geom.length
        need = length - self.position.filled[window]
        weight = times * self.threats.weight[need]
        for entry in range(window * length, (window + 1) * length):
            cell = self.geom.window_cells[entry]
            self.score[cell] += weight
            if is_counter and need == 2:
                self.parries[cell] = self.listings

    def mark_parries(self, window: int) -> None:
        """Mark the cells on which a stone would stop the fork through this window."""
        self.parries[self.threats.fork] = self.listings
        self.parries[self.threats.winning_cell_after_fork(window)] = self.listings
        if self.position.closed_five_fails and self.position.is_restricted:
            for entry in range(2 * window, 2 * window + 2):
                if self.geom.flank_cells[entry] >= 0:
                    self.parries[self.geom.flank_cells[entry]] = self.listings

    def dominating_cell(self, cell: int) -> int:
        """A cell that is tried earlier and lies in every live window that this one does, or -1."""
        first = last = -1
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            window = self.geom.through[entry]
            if self.threats.is_live(window):
                if first < 0:
                    first = window
                elif self.geom.track[window] != self.geom.track[first]:
                    return -1
                last = window
        # The cells that the first window and the last have in common.
        length = self.geom.length
        for entry in range(last * length, (last + 1) * length - (last - first)):
            other = self.geom.window_cells[entry]
            if self.position.owner[other] < 0 and self.priority(other) > self.priority(cell):
                return other
        return -1

    def is_pass(self, cell: int) -> bool:
        """Whether the cell lies in no live window, and flanks none."""
        if self.score[cell]:
            return False
        for entry in range(self.geom.flanked_start[cell], self.geom.flanked_start[cell + 1]):
            if self.threats.is_live(self.geom.flanked[entry]):
                return False
        return True
