"""Gives a node of the proof-number search its moves, with first guesses at their worth.

The attacker tries only promising moves, which can lose a proof but never make a false one. The
defender's are left out only where they are shown to lose. So a proof is sound for every rule.

A node's order says how slow the attacker may be. A move of order 1 threatens a win by continuous
fours, and one of order n + 1 threatens a win of order n. To find out, the defender passes.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.listed_position import ListedPosition
from tttlang.engine.general.proofs.dfpn_graph import ProofGraph
from tttlang.engine.general.proofs.fours import FourSearch
from tttlang.engine.search import Budget

# Two edges are no cell. Both lead to the next lower order: _PASS with a pass, _LOWER without.
_PASS, _LOWER = -1, -2
_CELL_BITS = 14
_SLOW_MOVES = 16
# Guesses for an ordinary move, and for one that is forced or forces. They only steer the search.
_USUAL, _FORCED = 16, 12


class Expander:
    """The move generator of the proof-number search."""

    def __init__(self, position: ListedPosition, budget: Budget, graph: ProofGraph) -> None:
        self.position, self.geom = position, position.geom
        self.budget, self.graph = budget, graph
        self.fours = FourSearch(position, budget)
        self.cells, self.listed = zeros("i", position.cells + 1), zeros("q", position.cells)
        self.listings = 0
        self.scale = 0

    def expand_attack(self, node: int) -> None:
        """Settle a node at the attacker's turn, or give it the moves worth trying.

        A node that gets no edges and is not settled is lost for its mover.
        """
        seat = self.position.mover
        plies = self.fours.find()
        if plies:
            self.graph.prove(node, plies, self.fours.best)
        elif self.position.count(1 - seat, 1):
            self.add_blocks(node)
        elif self.graph.order[node] == 1:
            self.add_threats(node)
        else:
            self.graph.add_edge(node, _LOWER, _USUAL, _USUAL)
            self.add_slow_moves(node)

    def expand_defence(self, node: int) -> None:
        """Settle a node at the defender's turn, or give it the defences that need search."""
        seat = self.position.mover
        if self.position.count(seat, 1) or self.position.free == 0:
            self.graph.disprove(node)
            return
        if self.position.count(1 - seat, 1):
            self.graph.plies[node] = 2
            self.add_blocks(node)
            return
        self.position.mover = 1 - seat
        plies = self.fours.find()
        self.position.mover = seat
        if plies:
            self.graph.plies[node] = plies + 1
            self.add_defences(node)
        elif self.graph.order[node] == 1:
            self.graph.disprove(node)
        else:
            self.graph.add_edge(node, _PASS, 2 * _USUAL, 2 * _USUAL)

    def add_blocks(self, node: int) -> None:
        """Add the moves that stop the rival's threat to win at once."""
        rival = 1 - self.position.mover
        window = self.position.window(rival, 1, 0)
        cell, other = self.position.free_sum[window], self.position.closing_cell(rival, window)
        if not self.position.forbids(cell):
            self.graph.add_edge(node, cell, _FORCED, 2 * _USUAL)
        if other >= 0:
            self.graph.add_edge(node, other, _FORCED, 2 * _USUAL)

    def add_threats(self, node: int) -> None:
        """Add every four, and every move that prepares one."""
        seat, length = self.position.mover, self.geom.length
        self.listings += 1
        for need in range(2, 4):
            for index in range(self.position.count(seat, need)):
                window = self.position.window(seat, need, index)
                for entry in range(window * length, (window + 1) * length):
                    cell = self.geom.window_cells[entry]
                    if self.position.owner[cell] < 0 and self.listed[cell] != self.listings:
                        self.listed[cell] = self.listings
                        if not self.position.forbids(cell):
                            self.graph.add_edge(node, cell, self.proof_guess(cell), _USUAL)
        self.budget.effort += 40 * self.graph.edge_count[node]

    def add_slow_moves(self, node: int) -> None:
        """Add the few most promising cells, whether or not they threaten anything."""
        count = 0
        for cell in range(self.geom.cells):
            if self.position.owner[cell] < 0 and not self.position.forbids(cell):
                merit = self.merit(cell, self.position.mover)
                merit += self.merit(cell, 1 - self.position.mover) >> 2
                move, place = merit << _CELL_BITS | self.geom.centrality[cell], count
                while place and self.cells[place - 1] < move:
                    self.cells[place] = self.cells[place - 1]
                    place -= 1
                self.cells[place] = move
                count = min(count + 1, _SLOW_MOVES)
        for index in range(count):
            cell = self.geom.by_centrality[self.cells[index] & ((1 << _CELL_BITS) - 1)]
            self.graph.add_edge(node, cell, _FORCED * (5 + index), _USUAL)
        self.budget.effort += 40 * self.geom.cells

    def add_defences(self, node: int) -> None:
        """Add the moves after which the attacker's threatened win by fours is not found."""
        count = self.geom.cells if self.fours.rests_on_foul else self.fours.zone_size
        for index in range(count):
            self.cells[index] = index if self.fours.rests_on_foul else self.fours.zone[index]
        for index in range(count):
            cell = self.cells[index]
            if self.position.owner[cell] >= 0 or self.position.forbids(cell):
                continue
            self.position.place(cell)
            plies = self.fours.find()
            is_four = self.position.count(1 - self.position.mover, 1) > 0
            self.position.lift(cell)
            if plies:
                self.graph.plies[node] = max(self.graph.plies[node], plies + 1)
            elif is_four:
                self.graph.add_edge(node, cell, _FORCED, 3 * _USUAL)
            else:
                self.graph.add_edge(node, cell, _USUAL, self.disproof_guess(cell))

    def add_every_defence(self, node: int) -> None:
        """Add all the legal moves, once the pass has been proved to lose.

        The pass stays as the first edge, as a model for the rest.
        """
        passed = self.graph.child[self.graph.first[node]]
        self.graph.first[node], self.graph.edge_count[node] = self.graph.edges, 0
        self.graph.add_edge(node, _PASS, 1, 1)
        self.graph.child[self.graph.first[node]] = passed
        for cell in range(self.geom.cells):
            if self.position.owner[cell] < 0 and not self.position.forbids(cell):
                weakness = self.disproof_guess(cell)
                self.graph.add_edge(node, cell, max(1, 200 // weakness), weakness)
        self.budget.effort += 40 * self.geom.cells

    def proof_guess(self, cell: int) -> int:
        """A first proof number for the attacker's move. It falls as the cell's merit squared."""
        seat = self.position.mover
        merit = self.merit(cell, seat)
        scale = self.scale
        merit += 64 + (3 * self.merit(cell, 1 - seat) >> 4)
        return 1 + (scale << 16) // (merit * merit)

    def disproof_guess(self, cell: int) -> int:
        """A first disproof number for a defence. It is low where the attacker wants to play."""
        seat = self.position.mover
        merit = self.merit(cell, 1 - seat) + (self.merit(cell, seat) >> 1)
        return 4 + 4096 // (merit + 32)

    def merit(self, cell: int, seat: int) -> int:
        """The worth to the seat of the tracks through the cell, each by its fullest windows.

        An open shape lies in several windows, and a blocked one in one. This sets `scale` too,
        which is least for an open three: a four more often wastes a threat than wins.
        """
        total, self.scale = 0, 30
        entry, end = self.geom.through_start[cell], self.geom.through_start[cell + 1]
        while entry < end:
            track = self.geom.track[self.geom.through[entry]]
            most = count = 0
            while entry < end and self.geom.track[self.geom.through[entry]] == track:
                window = self.geom.through[entry]
                filled = self.position.filled[window]
                if self.position.own[seat * self.geom.windows + window] == filled >= most:
                    count = count + 1 if filled == most else 1
                    most = filled
                entry += 1
            need = self.geom.length - most
            if count == 0 or need > 4:
                total += count
            elif need == 4:
                total += 8 if count == 1 else 16 + 4 * count
            elif need == 3:
                total += 30 if count == 1 else 50 + 6 * count
                if count > 1 and self.scale != 24:
                    self.scale = 20
            else:
                total += 60 * count
                self.scale = 24
        return total
