"""The positions that a proof-number search has met, each once, and the moves between them.

A node's proof number guesses how much work would prove the attacker's win, and its disproof
number how much would show that the search can find none. Zero means that the work is done. An
edge holds first guesses, which stand in for its child until that is made. Node 0 is no node.
"""

from tttlang.engine.general.arrays import zeros

_ENDLESS = 1 << 29
_EDGES_A_NODE = 12
_NODE_BYTES = 36 + 10 * _EDGES_A_NODE


class ProofGraph:
    """The nodes and edges of a proof-number search, as arrays of a fixed size."""

    def __init__(self, memory: int, spare_edges: int) -> None:
        """Make room in `memory` bytes. `spare_edges` is the most edges that one node can have."""
        self.capacity = size = max(4, min(memory // _NODE_BYTES, 1 << 26))
        self.keys, self.slots = zeros("Q", size), zeros("i", 2 * size)
        self.proof, self.disproof = zeros("i", size), zeros("i", size)
        # A node's edges are numbered from `first`, which is 0 until it is expanded.
        self.first, self.edge_count = zeros("i", size), zeros("h", size)
        self.order = zeros("h", size)
        # Once proved: the plies of the longest defence and, at the attacker's turn, the move.
        self.plies, self.best = zeros("h", size), zeros("h", size)
        self.edge_capacity = _EDGES_A_NODE * size
        edges = self.edge_capacity + spare_edges
        self.cell, self.child = zeros("h", edges), zeros("i", edges)
        self.proof_guess, self.disproof_guess = zeros("h", edges), zeros("h", edges)
        self.nodes = self.edges = 1

    def is_full(self) -> bool:
        """Whether another node, with all its edges, might not fit."""
        return self.nodes + 2 >= self.capacity or self.edges >= self.edge_capacity

    def node_for(self, key: int, order: int) -> int:
        """The node with this key, which is made if there is none."""
        slot = (key >> 32) * 2 * self.capacity >> 32
        while self.slots[slot]:
            if self.keys[self.slots[slot]] == key:
                return self.slots[slot]
            slot = slot + 1 if slot + 1 < 2 * self.capacity else 0
        node = self.slots[slot] = self.nodes
        self.nodes += 1
        self.keys[node], self.order[node] = key, order
        self.proof[node] = self.disproof[node] = 1
        return node

    def add_edge(self, node: int, cell: int, proof: int, disproof: int) -> None:
        """Give a node a move, with first guesses at its proof and disproof numbers.

        The node must be the latest whose `first` was set.
        """
        self.cell[self.edges] = cell
        self.proof_guess[self.edges], self.disproof_guess[self.edges] = proof, disproof
        self.edges += 1
        self.edge_count[node] += 1

    def end(self, node: int) -> int:
        """The number just past the node's last edge."""
        return self.first[node] + self.edge_count[node]

    def edge_to(self, node: int, cell: int) -> int:
        """The node's edge for the move to this cell, or 0."""
        for edge in range(self.first[node], self.end(node)):
            if self.cell[edge] == cell:
                return edge
        return 0

    def proof_of(self, edge: int) -> int:
        """The proof number of an edge's child, or the guess if it has no child yet."""
        return self.proof[self.child[edge]] if self.child[edge] else self.proof_guess[edge]

    def disproof_of(self, edge: int) -> int:
        """The disproof number of an edge's child, or the guess if it has no child yet."""
        return self.disproof[self.child[edge]] if self.child[edge] else self.disproof_guess[edge]

    def plies_of(self, edge: int) -> int:
        """The length of the proof that follows an edge."""
        return self.plies[self.child[edge]]

    def is_settled(self, node: int) -> bool:
        """Whether the node has been proved or disproved."""
        return self.proof[node] == 0 or self.disproof[node] == 0

    def prove(self, node: int, plies: int, best: int) -> None:
        """Mark the node as won by the attacker in so many plies, starting with `best`."""
        self.proof[node], self.disproof[node] = 0, _ENDLESS
        self.plies[node], self.best[node] = plies, best

    def disprove(self, node: int) -> None:
        """Mark the node as one from which the search can find no win."""
        self.proof[node], self.disproof[node] = _ENDLESS, 0
