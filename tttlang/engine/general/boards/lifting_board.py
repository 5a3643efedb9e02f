"""The board for the mixes in which stones are captured or vanish. Tests hold it equal to `Game`."""

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import DRAW, FREE, GOING_ON, Board, rule_of
from tttlang.engine.general.boards.mixed_board import MixedBoard
from tttlang.engine.general.boards.packed_windows import PackedWindows
from tttlang.engine.general.boards.restrictions import Restrictions
from tttlang.engine.search import SplitMix
from tttlang.game import Rules
from tttlang.game.rules.lifting import Captures, MaxStones

_GOING_ON, _DRAW, _FREE = GOING_ON, DRAW, FREE


class LiftingBoard(MixedBoard):
    """A board on which a move first lifts stones, and is then judged as any other is."""

    def __init__(self, rules: Rules, windows: PackedWindows, restrictions: Restrictions) -> None:
        MixedBoard.__init__(self, rules, windows, restrictions)
        self.lifts = True
        captures, vanishing = rule_of(rules, Captures), rule_of(rules, MaxStones)
        self.winning_pairs = captures.pairs if captures else 0
        self.max_stones = vanishing.most if vanishing else 0
        self.captured = zeros("i", 2 * self.layout.rays)
        # Every stone lifted so far is three numbers in `log`: its cell, its seat, and the stone
        # that was next older. Those of move n begin at log_starts[n].
        self.log = zeros("h", 3 * (self.max_moves + self.cells))
        self.log_size, self.log_starts = 0, zeros("i", self.max_moves + 1)
        self.earlier_pairs = zeros("h", self.max_moves + 1)
        # Where stones vanish, each seat's form a ring by age, closed by the entry `cells + seat`.
        self.older = zeros("h", self.cells + self.players)
        self.newer = zeros("h", self.cells + self.players)
        self.stone_counts = zeros("i", self.players)
        for head in range(self.cells, self.cells + self.players):
            self.older[head] = self.newer[head] = head

    def set_up(self, cell: int, seat: int) -> None:
        """Add a stone of the starting position."""
        self.put_newest(cell, seat)

    def play(self, cell: int) -> int:
        """Lift what the move lifts, judge it, and put its stone down."""
        outcome = self.lift_and_judge(cell, self.mover)
        self.put_newest(cell, self.mover)
        return self.end_move(cell, outcome, self.free > 0)

    def take_back(self) -> None:
        """Remove the latest stone, and restore those that it lifted."""
        self.remove_aged(self.forget_move())
        self.restore_lifted(self.mover)

    def outcome_of(self, cell: int) -> int:
        """What `play` would give for this legal cell."""
        outcome = self.lift_and_judge(cell, self.mover)
        is_last = self.free == 1 or self.move_count + 1 == self.move_limit
        self.restore_lifted(self.mover)
        return _DRAW if outcome == _GOING_ON and is_last else outcome

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat would win by a stone on this free cell."""
        outcome = self.lift_and_judge(cell, seat)
        self.restore_lifted(seat)
        return outcome == seat

    def turned_key(self, stones_key: int, symmetry: int) -> int:
        """The captured pairs and the stones' ages are mixed in."""
        key = self.key_with_turn(stones_key)
        for seat in range(self.players):
            key = self.mixed(key, self.pairs[seat])
            cell = self.newer[self.cells + seat]
            while cell < self.cells:
                key, cell = self.mixed(key, self.turned(cell, symmetry)), self.newer[cell]
        return key

    def lifted_count(self) -> int:
        """How many stones the latest move lifted."""
        if not self.move_count:
            return 0
        return (self.log_size - self.log_starts[self.move_count - 1]) // 3

    def lifted_cell(self, index: int) -> int:
        """The cell of one of the stones that the latest move lifted."""
        return self.log[self.log_size - 3 * index - 3]

    def lifted_seat(self, index: int) -> int:
        """Whose stone that was."""
        return self.log[self.log_size - 3 * index - 2]

    def stones_by_age(self, seat: int, out: Numbers) -> int:
        """Write the seat's cells, the oldest first, and give their number."""
        cell = self.cells + seat
        for age in range(self.stone_counts[seat]):
            out[age] = cell = self.newer[cell]
        return self.stone_counts[seat]

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game. Its list of free cells is made once, and then kept."""
        if self.has_gravity:
            return Board.playout(self, rng)
        start, count = self.move_count, self.legal_cells(self.scratch, 0)
        while self.outcome == _GOING_ON:
            index = rng.below(count)
            self.play(self.scratch[index])
            count -= 1
            self.scratch[index] = self.scratch[count]
            for index in range(self.lifted_count()):
                self.scratch[count] = self.lifted_cell(index)
                count += 1
        outcome = self.outcome
        self.return_to(start)
        return outcome

    def lift_and_judge(self, cell: int, seat: int) -> int:
        """Lift what the seat's stone on this free cell lifts, and give any winner."""
        self.log_starts[self.move_count] = self.log_size
        self.earlier_pairs[self.move_count] = self.pairs[seat]
        if self.winning_pairs:
            self.capture(cell, seat)
        if 0 < self.max_stones <= self.stone_counts[seat]:
            self.lift(self.newer[self.cells + seat])
        if 0 < self.winning_pairs <= self.pairs[seat]:
            return 1 - seat if self.is_misere else seat
        return self.verdict(cell, seat, self.fills_window(cell, seat))

    def capture(self, cell: int, seat: int) -> None:
        """Find every pair that the seat's stone on this free cell closes in, and then lift them."""
        rays, found = self.layout.rays, 0
        for ray in range(rays):
            first = self.layout.neighbours[cell * rays + ray]
            second = self.layout.neighbours[first * rays + ray]
            prey, last = self.stones[first], self.layout.neighbours[second * rays + ray]
            # One branch that is seldom taken costs less than several that cannot be foreseen.
            is_closed = (self.stones[second] == prey) & (self.stones[last] == seat)
            if is_closed & (prey < self.players) & (prey != seat):
                self.captured[found], self.captured[found + 1] = first, second
                found += 2
        self.pairs[seat] += found >> 1
        for index in range(found):
            # On a small board that wraps, two pairs can share a stone.
            if self.stones[self.captured[index]] != _FREE:
                self.lift(self.captured[index])

    def lift(self, cell: int) -> None:
        """Remove a stone, and log what is needed to restore it."""
        at = self.log_size
        self.log[at], self.log[at + 1], self.log[at + 2] = cell, self.stones[cell], self.older[cell]
        self.log_size = at + 3
        self.remove_aged(cell)

    def restore_lifted(self, seat: int) -> None:
        """Undo `lift_and_judge`."""
        self.pairs[seat] = self.earlier_pairs[self.move_count]
        while self.log_size > self.log_starts[self.move_count]:
            self.log_size = at = self.log_size - 3
            self.put_after(self.log[at], self.log[at + 1], self.log[at + 2])

    def put_newest(self, cell: int, seat: int) -> None:
        """Put a new stone on a free cell."""
        self.put_after(cell, seat, self.older[self.cells + seat])

    def put_after(self, cell: int, seat: int, older: int) -> None:
        """Put a stone on a free cell. In age it comes just after the stone on `older`."""
        self.put(cell, seat)
        if self.max_stones:
            newer = self.newer[older]
            self.older[cell], self.newer[cell] = older, newer
            self.newer[older] = self.older[newer] = cell
            self.stone_counts[seat] += 1

    def remove_aged(self, cell: int) -> None:
        """Undo `put_after`."""
        if self.max_stones:
            older, newer = self.older[cell], self.newer[cell]
            self.newer[older], self.older[newer] = newer, older
            self.stone_counts[self.stones[cell]] -= 1
        self.remove(cell)
