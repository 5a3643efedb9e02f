"""Monte Carlo tree search that also proves results. Each seat plays for its own win.

A node is the position after one move. Its children stand side by side in a pool of fixed size;
when the pool is full the tree stops growing, and the playouts go on. Values are fractions of ONE.

Its proofs are sound for every rule. The only moves left out are those that miss a win, and those
that are seen to leave one to the next seat. A move that loses at once, such as a foul, is a child
like any other, and is proved lost on its first visit.
"""

from array import array
from collections.abc import Sequence
from math import isqrt

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import DRAW, FREE, GOING_ON, Board
from tttlang.engine.search import Search, SplitMix

NODE_BYTES = 32
# A result is an outcome of the board's, so it is the winning seat or one of these.
DRAWN, UNKNOWN = DRAW, GOING_ON
_DRAWN, _UNKNOWN, _FREE = DRAWN, UNKNOWN, FREE
_ONE = 1 << 14
# Square roots, by the bits of a node's visits and by a child's visits, worked out beforehand.
_EXPLORATIONS = array("i", [isqrt(bits << 14) for bits in range(33)])
_FEW_VISITS = 2048
_UNCERTAINTIES = array("i", [_ONE * 16 // isqrt(max(n, 1) << 8) for n in range(_FEW_VISITS)])


class Mcts(Search):
    """One tree of the search, with room for `pool` nodes, which must be more than the cells."""

    def __init__(self, board: Board, seed: int, pool: int, moves: Sequence[int] = ()) -> None:
        """The game must be unfinished. If `moves` has any cells, the root has only those."""
        Search.__init__(self)
        self.board = board
        self.board.budget = self.budget
        self.rng = SplitMix(seed)
        self.pool = pool
        self.used = 1 + len(moves)
        self.cell, self.result = zeros("h", pool), zeros("h", pool)
        self.first_child, self.child_count = zeros("i", pool), zeros("i", pool)
        self.visits, self.reward = zeros("i", pool), zeros("q", pool)
        # What choosing a child needs, kept ready: its mean reward, and ONE / sqrt(visits).
        self.mean, self.uncertainty = zeros("i", pool), zeros("i", pool)
        self.result[0] = _UNKNOWN
        self.root_moves = self.board.move_count
        self.path = zeros("i", self.board.max_moves + 1)
        # Where cells only ever fill up, one list of those that are free at the root serves every
        # node and playout. Otherwise each node has its legal cells listed here afresh.
        self.keeps_list = self.board.allows_any_free_cell and not self.board.lifts
        self.candidates = zeros("i", self.board.cells)
        self.listed = self.board.legal_cells(self.candidates, 0)
        for child in range(1, self.used):
            self.cell[child] = moves[child - 1]
        self.adopt(0, 1, len(moves))

    def children(self) -> list[tuple[int, int, int, int]]:
        """The cell, visits, reward and result of each move at the root."""
        rows = []
        for node in range(self.first_child[0], self.first_child[0] + self.child_count[0]):
            rows.append((self.cell[node], self.visits[node], self.reward[node], self.result[node]))
        return rows

    def work(self) -> None:
        """Run simulations until the root is proved or the budget is spent."""
        if not self.child_count[0]:
            self.expand(0)
        while self.result[0] == _UNKNOWN and self.child_count[0] > 1:
            if self.budget.spend(8 * max(self.board.cells, self.board.max_moves)):
                return
            self.simulate()
            self.board.return_to(self.root_moves)

    def simulate(self) -> None:
        """Go down the tree to a leaf, play on at random, and credit the result to the path."""
        node = depth = 0
        while self.result[node] == _UNKNOWN:
            # Wide nodes wait for a few visits, so that the pool is spent where the search is.
            if not self.child_count[node] and self.visits[node] > self.board.free >> 5:
                self.expand(node)
            if not self.child_count[node] or self.result[node] != _UNKNOWN:
                break
            node = self.select(node)
            depth += 1
            self.path[depth] = node
            if self.board.play(self.cell[node]) != _UNKNOWN:
                self.result[node] = self.board.outcome
        result = self.result[node]
        if result == _UNKNOWN and self.keeps_list:
            result = self.board.shuffling_playout(self.rng, self.candidates, self.listed)
        elif result == _UNKNOWN:
            result = self.board.playout(self.rng)
        self.back_up(depth, result)

    def expand(self, node: int) -> None:
        """Give a node its children: a win if there is one, else any blocks, else every move."""
        if self.used + self.board.free > self.pool:
            return
        if not self.keeps_list:
            self.listed = self.board.legal_cells(self.candidates, 0)
        following = (self.board.mover + 1) % self.board.players
        first, count, must_block = self.used, 0, False
        threat = self.winning_cell(following) if self.board.turn_left == 1 else -1
        for index in range(self.listed):
            cell = self.candidates[index]
            if self.board.stones[cell] != _FREE:
                continue
            if self.board.would_win(cell, self.board.mover):
                self.cell[first], count = cell, 1
                self.result[node] = self.board.mover
                break
            blocks = threat >= 0 and (
                self.board.would_win(cell, following) or self.parries(cell, threat, following)
            )
            if blocks and not must_block:
                count, must_block = 0, True
            if blocks == must_block:
                other = first + self.rng.below(count + 1)
                self.cell[first + count] = self.cell[other]
                self.cell[other] = cell
                count += 1
        self.adopt(node, first, count)
        self.used += count

    def adopt(self, node: int, first: int, count: int) -> None:
        """Make a stretch of the pool the node's children. If it is won, so is its one child."""
        for child in range(first, first + count):
            self.result[child] = self.result[node]
            self.mean[child] = 8 * _ONE  # Each is tried once before any is tried twice.
        self.first_child[node], self.child_count[node] = first, count

    def winning_cell(self, seat: int) -> int:
        """One of the legal cells on which the seat would win, or -1."""
        for index in range(self.listed):
            cell = self.candidates[index]
            if self.board.stones[cell] == _FREE and self.board.would_win(cell, seat):
                return cell
        return -1

    def parries(self, cell: int, threat: int, seat: int) -> bool:
        """Whether a move keeps the seat from winning at once, or next on the cell of its threat.

        It may capture, close a five under caro, send the seat elsewhere or draw, so it is played.
        """
        outcome = self.board.play(cell)
        if outcome == _UNKNOWN and self.board.mover == seat and self.board.is_legal(threat):
            outcome = seat if self.board.would_win(threat, seat) else outcome
        self.board.take_back()
        return outcome != seat

    def select(self, node: int) -> int:
        """The child to visit next, by UCT.

        That is the highest mean, plus sqrt(ln(visits here) / visits there) times about 0.6.
        """
        doublings = 0
        while self.visits[node] >> doublings:
            doublings += 1
        exploration, first, highest = (
            _EXPLORATIONS[doublings],
            self.first_child[node],
            -5 * _ONE * 16384,
        )
        # With the child's number in the low bits, which lets the first of equals win, this is a
        # plain maximum that the C compiler can vectorise. No board has 16384 cells.
        for child in range(self.child_count[node]):
            at = first + child
            merit = self.mean[at] + (exploration * self.uncertainty[at] >> 8)
            highest = max(highest, (merit - 4 * _ONE) * 16384 + (16383 - child))
        return first + 16383 - (highest & 16383)

    def back_up(self, depth: int, result: int) -> None:
        """Count a simulation's result in each node of its path, and pass proofs upwards."""
        self.visits[0] += 1
        for level in range(depth, 0, -1):
            node = self.path[level]
            seat = self.board.movers[self.root_moves + level - 1]
            self.visits[node] += 1
            self.reward[node] += self.board.players if result == seat else result == _DRAWN
            proven = self.result[node]
            if proven == _UNKNOWN:
                visits = self.visits[node]
                self.mean[node] = self.reward[node] * _ONE // (visits * self.board.players)
                self.uncertainty[node] = self.uncertainty_after(visits)
            else:
                self.mean[node] = _ONE // self.board.players if proven == _DRAWN else -_ONE
                self.uncertainty[node] = 0
                self.settle(self.path[level - 1], seat, proven)

    def settle(self, node: int, seat: int, proven: int) -> None:
        """Prove the node, where `seat` moves, if its child's newly proven result is enough."""
        if proven != seat:
            rivals_differ = False
            first = self.first_child[node]
            for child in range(first, first + self.child_count[node]):
                result = self.result[child]
                if result == _UNKNOWN:
                    return
                if result == _DRAWN:
                    proven = _DRAWN
                elif result != proven:
                    rivals_differ = True
            # A seat that must lose may still choose who wins, and that cannot be foreseen.
            if rivals_differ and proven != _DRAWN:
                return
        self.result[node] = proven

    def uncertainty_after(self, visits: int) -> int:
        """ONE / sqrt(visits), in whole numbers. `math.isqrt` would need the GIL."""
        if visits < _FEW_VISITS:
            return _UNCERTAINTIES[visits]
        root = 0
        for shift in range(15, -1, -1):
            trial = root | 1 << shift
            if trial * trial <= min(visits, 1 << 22) << 8:
                root = trial
        return _ONE * 16 // root
