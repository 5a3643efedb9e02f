"""Monte Carlo tree search that also proves results. Each seat plays for its own win.

A node is the position after one move. Its children stand side by side in a pool of fixed size;
when the pool is full the tree stops growing, and the playouts go on. Values are fractions of ONE.

Its proofs are sound for every rule. The only moves left out are those that miss a win or leave
one to the next seat, and a foul is a child like any other, which is proved lost on its first visit.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.playout_board import PlayoutBoard
from tttlang.engine.search import Search, SplitMix

NODE_BYTES = 32
# A result is the winning seat, or one of these.
DRAWN, UNKNOWN = 16, -1
_DRAWN, _UNKNOWN = DRAWN, UNKNOWN
_ONE = 1 << 14
_NEVER = -(1 << 30)


class Mcts(Search):
    """One tree of the search, with room for `pool` nodes."""

    def __init__(self, board: PlayoutBoard, seed: int, pool: int) -> None:
        Search.__init__(self)
        self.board = board
        self.rng = SplitMix(seed)
        self.pool = pool
        self.used = 1
        self.spot, self.result = zeros("h", pool), zeros("h", pool)
        self.first_child, self.child_count = zeros("i", pool), zeros("i", pool)
        self.visits, self.reward = zeros("i", pool), zeros("q", pool)
        # What choosing a child needs, kept ready: its mean reward, and ONE / sqrt(visits).
        self.mean, self.uncertainty = zeros("i", pool), zeros("i", pool)
        self.result[0] = _UNKNOWN
        self.path = zeros("i", self.board.cells + 1)

    def children(self) -> list[tuple[int, int, int, int]]:
        """The cell, visits, reward and result of each move at the root."""
        rows = []
        for node in range(self.first_child[0], self.first_child[0] + self.child_count[0]):
            cell = self.board.cell_of(self.spot[node])
            rows.append((cell, self.visits[node], self.reward[node], self.result[node]))
        return rows

    def work(self) -> None:
        """Run simulations until the root is proved or the budget is spent."""
        self.board.set_root()
        self.expand(0, self.board.root_free)
        while self.result[0] == _UNKNOWN and self.child_count[0] > 1:
            if self.budget.spend(8 * self.board.cells):
                return
            self.simulate()
            self.board.return_to_root()

    def simulate(self) -> None:
        """Go down the tree to a leaf, play on at random, and credit the result to the path."""
        node = depth = 0
        while self.result[node] == _UNKNOWN:
            free = self.board.root_free - depth
            # Wide nodes wait for a few visits, so that the pool is spent where the search is.
            if not self.child_count[node] and self.visits[node] > free >> 5:
                self.expand(node, free)
            if not self.child_count[node] or self.result[node] != _UNKNOWN:
                break
            node = self.select(node)
            depth += 1
            self.path[depth] = node
            winner = self.board.move(self.spot[node])
            if winner >= 0:
                self.result[node] = winner
            elif free == 1:
                self.result[node] = _DRAWN
        result = self.result[node]
        if result == _UNKNOWN:
            result = self.board.playout(self.rng)
        self.back_up(depth, _DRAWN if result < 0 else result)

    def expand(self, node: int, free: int) -> None:
        """Give a node its children: a win if there is one, else any blocks, else every move."""
        if self.used + free > self.pool:
            return
        following = (self.board.mover + 1) % self.board.players
        first, count, must_block = self.used, 0, False
        threat = self.closable_threat(following)
        for index in range(self.board.root_free):
            spot = self.board.open_spots[index]
            if not self.board.is_free(spot):
                continue
            if self.board.would_win(spot, self.board.mover):
                self.spot[first], count = spot, 1
                self.result[node] = self.board.mover
                break
            blocks = self.board.would_win(spot, following) or (
                threat >= 0 and self.board.closes(spot, threat, following)
            )
            if blocks and not must_block:
                count, must_block = 0, True
            if blocks == must_block:
                other = first + self.rng.below(count + 1)
                self.spot[first + count] = self.spot[other]
                self.spot[other] = spot
                count += 1
        for child in range(first, first + count):
            self.result[child] = self.result[node]
            self.mean[child] = 8 * _ONE  # Each is tried once before any is tried twice.
        self.first_child[node], self.child_count[node] = first, count
        self.used += count

    def closable_threat(self, seat: int) -> int:
        """Under caro, a spot where the seat would win, or -1.

        A stone past the end of that line may also stop it.
        """
        for index in range(self.board.root_free if self.board.closed_five_fails else 0):
            spot = self.board.open_spots[index]
            if self.board.is_free(spot) and self.board.would_win(spot, seat):
                return spot
        return -1

    def select(self, node: int) -> int:
        """The child to visit next, by UCT.

        That is the highest mean, plus sqrt(ln(visits here) / visits there) times about 0.6.
        """
        doublings = 0
        while self.visits[node] >> doublings:
            doublings += 1
        exploration = self.square_root(doublings << 14)
        best = self.first_child[node]
        highest = _NEVER
        for child in range(best, best + self.child_count[node]):
            merit = self.mean[child] + (exploration * self.uncertainty[child] >> 8)
            if merit > highest:
                best, highest = child, merit
        return best

    def back_up(self, depth: int, result: int) -> None:
        """Count a simulation's result in each node of its path, and pass proofs upwards."""
        self.visits[0] += 1
        for level in range(depth, 0, -1):
            node = self.path[level]
            seat = (self.board.root_mover + level - 1) % self.board.players
            self.visits[node] += 1
            self.reward[node] += self.board.players if result == seat else result == _DRAWN
            proven = self.result[node]
            if proven == _UNKNOWN:
                self.mean[node] = (
                    self.reward[node] * _ONE // self.visits[node] // self.board.players
                )
                visits = min(self.visits[node], 1 << 22)
                self.uncertainty[node] = _ONE * 16 // self.square_root(visits << 8)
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

    def square_root(self, number: int) -> int:
        """The square root, rounded down. `math.isqrt` would need the GIL."""
        root = 0
        for shift in range(15, -1, -1):
            trial = root | 1 << shift
            if trial * trial <= number:
                root = trial
        return root
