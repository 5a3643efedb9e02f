"""Depth-first proof-number search (df-pn) for a win by threats. Only its "yes" is an answer.

At the attacker's turn one proved move is enough, so a node's proof number is the least of its
children's, and its disproof number their sum. At the defender's turn it is the other way round.
The search follows the least number down, and stays below a node until that node's numbers pass
the limits beyond which a sibling would be the better bet.

Most defences fail just as an earlier one did. So a new one is first met by replaying that proof
move for move, which checks every step and costs no search.
"""

from tttlang.engine.general.boards.listed_position import ListedPosition
from tttlang.engine.general.proofs.dfpn_graph import ProofGraph
from tttlang.engine.general.proofs.dfpn_moves import Expander
from tttlang.engine.search import Search, random_keys

HIGHEST_ORDER = 3
_PASS, _LOWER = -1, -2  # The two edges that are no cell, as in dfpn_moves.py.
_ENDLESS = 1 << 29
# What a move that has yet to beat a pass is charged for the real defences.
_DEFENCES_TO_COME = 100


class Dfpn(Search):
    """The proof-number search for a win of `attacker`, by threats of up to `order`."""

    def __init__(self, position: ListedPosition, memory: int) -> None:
        Search.__init__(self)
        self.position = position
        self.graph = ProofGraph(memory, position.cells + 2)
        self.expander = Expander(position, self.budget, self.graph)
        self.attacker, self.order = 0, 1
        self.root = 0
        # Left by `update`: the edge to follow, and the number of the runner-up.
        self.choice = self.runner_up = 0
        self.salts = random_keys(2, 4 * (HIGHEST_ORDER + 1))

    def is_proved(self) -> bool:
        """Whether the attacker's win from the root has been proved."""
        return self.root != 0 and self.graph.proof[self.root] == 0

    def is_out_of_memory(self) -> bool:
        """Whether the graph is full, so that the search can go no further."""
        return self.graph.is_full()

    def recall(self) -> bool:
        """Whether the position has been proved already, at any order. It becomes the root if so."""
        for order in range(1, HIGHEST_ORDER + 1):
            if not self.graph.is_full():
                self.root = self.node_here(order)
                if self.is_proved():
                    return True
        return False

    def plies(self) -> int:
        """The length of the proof's longest line. A shorter win may exist."""
        return self.graph.plies[self.root]

    def main_moves(self) -> list[int]:
        """The attacker's move in the proof, or the defences that needed search, longest first."""
        node = self.root
        if self.position.mover == self.attacker:
            while self.graph.best[node] == _LOWER:
                node = self.graph.child[self.graph.first[node]]
            return [self.graph.best[node]]
        defences = []
        for edge in range(self.graph.first[node], self.graph.end(node)):
            if self.graph.cell[edge] >= 0:
                defences.append((-self.graph.plies_of(edge), self.graph.cell[edge]))
        return [defence[1] for defence in sorted(defences)]

    def work(self) -> None:
        """Make the present position the root, and search until it is settled."""
        self.root = 0
        if not self.is_stopped(0):
            self.root = self.node_here(self.order)
            self.search(self.root, _ENDLESS, _ENDLESS, 0)

    def is_stopped(self, ply: int) -> bool:
        """Count a node, and say whether the budget, the memory or the depth has run out."""
        if self.graph.is_full() or ply > self.position.max_ply:
            self.budget.halted = True
        return self.budget.spend(200)

    def node_here(self, order: int) -> int:
        """The graph's node for the present position at this order."""
        salt = self.salts[4 * order + 2 * self.attacker + self.position.mover]
        return self.graph.node_for(self.position.keys[0] ^ salt, order)

    def search(self, node: int, proof_limit: int, disproof_limit: int, ply: int) -> None:
        """Work below a node until its proof or disproof number reaches its limit."""
        attacking = self.position.mover == self.attacker
        while not self.is_stopped(ply):
            self.update(node)
            proof, disproof = self.graph.proof[node], self.graph.disproof[node]
            if proof >= proof_limit or disproof >= disproof_limit:
                return
            edge = self.choice
            # Some slack saves going back and forth between two that are nearly equal.
            enough = self.runner_up + (3 * (self.runner_up >> 3)) + 1
            if attacking:
                child_proof = min(proof_limit - 1, enough)
                child_disproof = disproof_limit - disproof + self.graph.disproof_of(edge)
            else:
                child_proof = proof_limit - proof + self.graph.proof_of(edge)
                child_disproof = min(disproof_limit, enough)
            is_new = self.graph.child[edge] == 0
            model = self.proved_child(node) if is_new and not attacking else 0
            self.enter(node, edge)
            if model:
                self.replay_at_its_order(edge, model, ply + 1)
            else:
                self.search(self.graph.child[edge], child_proof, child_disproof, ply + 1)
            self.leave(edge)

    def enter(self, node: int, edge: int) -> None:
        """Play an edge's move on the board, and make its child if it has none."""
        cell = self.graph.cell[edge]
        if cell >= 0:
            self.position.place(cell)
        elif cell == _PASS:
            self.position.mover = 1 - self.position.mover
        if not self.graph.child[edge]:
            self.graph.child[edge] = self.node_here(self.graph.order[node] - (cell < 0))

    def leave(self, edge: int) -> None:
        """Take an edge's move back."""
        cell = self.graph.cell[edge]
        if cell >= 0:
            self.position.lift(cell)
        elif cell == _PASS:
            self.position.mover = 1 - self.position.mover

    def update(self, node: int) -> None:
        """Expand the node if it is new, and take its numbers from its children."""
        attacking = self.position.mover == self.attacker
        if not self.graph.first[node]:
            self.graph.first[node] = self.graph.edges
            if attacking:
                self.expander.expand_attack(node)
            else:
                self.expander.expand_defence(node)
        if self.graph.is_settled(node):
            return
        first = self.graph.first[node]
        is_passing = self.graph.edge_count[node] == 1 and self.graph.cell[first] == _PASS
        if is_passing and self.graph.proof_of(first) == 0:
            self.expander.add_every_defence(node)
            first, is_passing = self.graph.first[node], False

        # The mover's number is the least of one kind, and the other is the sum of the other kind.
        least = self.runner_up = _ENDLESS
        total = 0
        for edge in range(first, first + self.graph.edge_count[node]):
            proof, disproof = self.graph.proof_of(edge), self.graph.disproof_of(edge)
            own = proof if attacking else disproof
            other = disproof if attacking else proof
            total = min(total + other, _ENDLESS - 1)
            if own < least:
                self.choice, least, self.runner_up = edge, own, least
            elif own < self.runner_up:
                self.runner_up = own
        self.budget.effort += 4 * self.graph.edge_count[node]
        if (least if attacking else total) == 0:
            self.conclude(node, attacking)
        elif (total if attacking else least) == 0:
            self.graph.disprove(node)
        elif attacking:
            self.graph.proof[node] = min(least + 1, _ENDLESS - 1)  # Of two alike, the shorter.
            self.graph.disproof[node] = total
        else:
            self.graph.proof[node] = min(total + is_passing * _DEFENCES_TO_COME, _ENDLESS - 1)
            self.graph.disproof[node] = least

    def conclude(self, node: int, attacking: bool) -> None:
        """Mark the node as proved, with the length of the proof and the attacker's move."""
        if attacking:
            cell = self.graph.cell[self.choice]
            self.graph.prove(node, self.graph.plies_of(self.choice) + (cell >= 0), cell)
            return
        plies = self.graph.plies[node]
        for edge in range(self.graph.first[node], self.graph.end(node)):
            plies = max(plies, self.graph.plies_of(edge) + 1)
        self.graph.prove(node, plies, -1)

    def proved_child(self, node: int) -> int:
        """A child whose proof can be replayed against a new defence, or 0."""
        for edge in range(self.graph.first[node], self.graph.end(node)):
            if self.graph.proof_of(edge) == 0:
                return self.graph.child[edge]
        return 0

    def replay_at_its_order(self, edge: int, model: int, ply: int) -> None:
        """Try the model's proof against the defence on this edge, at the model's own order.

        A proof of a lower order will do, and its nodes are cheaper to make.
        """
        while self.graph.best[model] == _LOWER:
            model = self.graph.child[self.graph.first[model]]
        node = self.node_here(self.graph.order[model])
        if self.replay(node, model, ply):
            self.graph.child[edge] = node
        elif not self.is_stopped(ply):
            self.update(self.graph.child[edge])

    def replay(self, node: int, model: int, ply: int) -> bool:
        """Try here the proof of `model`, a position much like this one. True if it holds."""
        if self.is_stopped(ply):
            return False
        self.update(node)
        if self.graph.is_settled(node):
            return self.graph.proof[node] == 0
        if self.position.mover == self.attacker:
            # An edge's twin is the edge of the model that has the same move.
            edge = self.graph.edge_to(node, self.graph.best[model])
            twin = self.graph.edge_to(model, self.graph.best[model])
            lower = self.graph.edge_to(node, _LOWER)
            if lower and self.graph.order[node] > self.graph.order[model]:
                self.replay_after(node, lower, model, ply)
            elif edge and twin:
                self.replay_after(node, edge, self.graph.child[twin], ply)
        else:
            edge = self.graph.first[node]
            while edge < self.graph.end(node):
                twin = self.graph.edge_to(model, self.graph.cell[edge])
                if not (twin and self.replay_after(node, edge, self.graph.child[twin], ply)):
                    break
                edge += 1
        if not self.is_stopped(ply):
            self.update(node)
        return self.graph.proof[node] == 0

    def replay_after(self, node: int, edge: int, model: int, ply: int) -> bool:
        """Play an edge's move, and say whether the model's proof holds after it."""
        if self.is_stopped(ply):
            return False
        self.enter(node, edge)
        holds = self.replay(self.graph.child[edge], model, ply + 1)
        self.leave(edge)
        return holds
