"""The board for every mix of the rules but ultimate. Tests hold it equal to `Game`.

A move is judged before its stone is put down. So a walk round a board that wraps stops by itself,
at the cell where it began, and asking what a move would do seldom needs to make it.
"""

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import DRAW, FREE, GOING_ON, Board, most_moves, rule_of
from tttlang.engine.general.boards.fouls import Fouls
from tttlang.engine.general.boards.layout import Layout
from tttlang.engine.general.boards.restrictions import Restrictions
from tttlang.engine.search import SplitMix
from tttlang.game import Rules
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import LoseLength

_GOING_ON, _DRAW, _FREE = GOING_ON, DRAW, FREE
_NEVER = 1 << 20


class MixedBoard(Board):
    """A board that finds runs by walking along a table of neighbours."""

    def __init__(self, rules: Rules, layout: Layout, restrictions: Restrictions) -> None:
        Board.__init__(self, rules, most_moves(rules))
        self.layout = layout
        self.neighbours, self.rays = self.layout.neighbours, self.layout.rays
        self.stones_key = 0

        self.overline_fails, self.closed_five_fails, self.fouling_seat = restrictions
        if self.fouling_seat >= 0:
            self.fouls = Fouls(self.width, self.height)
        losing = rule_of(rules, LoseLength)
        self.win_length = rules.win_length or _NEVER
        self.lose_length = losing.length if losing else _NEVER
        # A stone counts for a seat if the two agree in these bits. Seats differ in the low four.
        self.owner_bits = 0xF0 if rules.geometry.is_shared else 0xFF

        # The lowest free cell of each column, or a negative number.
        self.has_gravity = rules.geometry.has_gravity
        self.lowest = zeros("i", self.width)
        for column in range(self.width):
            self.lowest[column] = self.free_above(self.cells + column)

        captures, vanishing = rule_of(rules, Captures), rule_of(rules, MaxStones)
        self.winning_pairs = captures.pairs if captures else 0
        self.max_stones = vanishing.most if vanishing else 0
        self.lifts = bool(captures or vanishing)
        self.captured = zeros("i", 2 * self.rays)
        # Every stone lifted so far is three numbers in `log`: its cell, its seat, and the stone
        # that was next older. Those of move n begin at log_starts[n].
        moves = self.max_moves + 1 if self.lifts else 0
        self.log = zeros("h", 3 * (moves + self.cells * self.lifts))
        self.log_size, self.log_starts = 0, zeros("i", moves + 1)
        self.earlier_pairs = zeros("h", moves)
        # Each seat's stones form a ring by age, which is closed by the entry `cells + seat`.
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
        seat = self.mover
        if self.lifts:
            self.lift_for(cell, seat)
        outcome = self.verdict(cell, seat)
        self.put_newest(cell, seat)
        return self.end_move(cell, outcome, self.free > 0)

    def take_back(self) -> None:
        """Remove the latest stone, and restore those that it lifted."""
        self.remove(self.forget_move())
        if self.lifts:
            self.restore_lifted(self.mover)

    def is_legal(self, cell: int) -> bool:
        """The cell must be free and, under gravity, the lowest such of its column."""
        if self.has_gravity:
            return self.lowest[self.layout.columns[cell]] == cell
        return self.stones[cell] == _FREE

    def legal_cells(self, out: Numbers, start: int) -> int:
        """They come row by row or, under gravity, column by column."""
        end = start
        if self.has_gravity:
            for column in range(self.width):
                out[end] = self.lowest[column]
                end += self.lowest[column] >= 0
        else:
            for cell in range(self.cells):
                out[end] = cell
                end += self.stones[cell] == _FREE
        return end - start

    def outcome_of(self, cell: int) -> int:
        """What `play` would give for this legal cell."""
        if self.lifts:
            self.lift_for(cell, self.mover)
        outcome = self.verdict(cell, self.mover)
        if outcome == _GOING_ON and (self.free == 1 or self.move_count + 1 == self.move_limit):
            outcome = _DRAW
        if self.lifts:
            self.restore_lifted(self.mover)
        return outcome

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat would win by a stone on this free cell."""
        if self.lifts:
            self.lift_for(cell, seat)
        wins = not self.is_misere and self.run_or_shape(cell, seat) > 0
        if self.lifts:
            self.restore_lifted(seat)
        return wins

    def key(self) -> int:
        """The stones' key is kept move by move, and the little else is mixed in here."""
        key = self.key_with_turn(self.stones_key)
        for seat in range(self.players if self.lifts else 0):
            key = self.mixed(key, self.pairs[seat])
            cell = self.newer[self.cells + seat]
            while cell < self.cells:
                key, cell = self.mixed(key, cell), self.newer[cell]
        return key

    def lifted_count(self) -> int:
        """How many stones the latest move lifted."""
        if not (self.lifts and self.move_count):
            return 0
        return (self.log_size - self.log_starts[self.move_count - 1]) // 3

    def lifted_cell(self, index: int) -> int:
        """The cell of one of the stones that the latest move lifted."""
        return self.log[self.log_size - 3 * index - 3]

    def lifted_seat(self, index: int) -> int:
        """Whose stone that was."""
        return self.log[self.log_size - 3 * index - 2]

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game. Its list of free cells is made once, and then kept."""
        start = self.move_count
        count = 0 if self.has_gravity else self.legal_cells(self.scratch, 0)
        while self.outcome == _GOING_ON:
            if self.has_gravity:
                cell = self.lowest[rng.below(self.width)]
                if cell >= 0:
                    self.play(cell)
                continue
            index = rng.below(count)
            self.play(self.scratch[index])
            count -= 1
            self.scratch[index] = self.scratch[count]
            for index in range(self.lifted_count()):
                self.scratch[count] = self.lifted_cell(index)
                count += 1
        outcome = self.outcome
        while self.move_count > start:
            self.take_back()
        return outcome

    def verdict(self, cell: int, seat: int) -> int:
        """Who wins by the seat's stone on this free cell, once it has lifted others, if anyone."""
        made = self.run_or_shape(cell, seat)
        if made > 0:
            return 1 - seat if self.is_misere else seat
        if made < 0 or (seat == self.fouling_seat and self.fouls.is_foul(cell)):
            return 1 - seat
        return _GOING_ON

    def run_or_shape(self, cell: int, seat: int) -> int:
        """1 for a winning line, shape or number of pairs, else -1 for a losing run, else 0."""
        bits, rays, made = self.owner_bits, self.rays, 0
        own = seat & bits
        for direction in range(rays >> 1):
            ray, length = 2 * direction, 1
            after, before = self.neighbours[cell * rays + ray], cell
            while self.stones[after] & bits == own:
                after, length = self.neighbours[after * rays + ray], length + 1
            if after != cell:  # Otherwise the run is a whole ring.
                before = self.neighbours[cell * rays + ray + 1]
                while self.stones[before] & bits == own:
                    before, length = self.neighbours[before * rays + ray + 1], length + 1
            if length >= self.win_length and self.is_line(seat, length, before, after):
                return 1
            if length >= self.lose_length:
                made = -1
        if 0 < self.winning_pairs <= self.pairs[seat]:
            return 1
        return 1 if self.layout.shapes and self.makes_shape(cell, own) else made

    def is_line(self, seat: int, length: int, before: int, after: int) -> bool:
        """Whether a run that is long enough, and lies between these two cells, does win."""
        if length > self.win_length:
            return not self.overline_fails >> seat & 1
        is_closed = self.stones[before] < self.players and self.stones[after] < self.players
        return not (self.closed_five_fails and is_closed)

    def makes_shape(self, cell: int, own: int) -> bool:
        """Whether a shape round this cell has stones that count on all of its other cells."""
        for shape in range(self.layout.shapes):
            at, end = self.layout.shape_ends[shape], self.layout.shape_ends[shape + 1]
            while at < end:
                dx, dy = self.layout.offsets[at], self.layout.offsets[at + 1]
                if self.stones[self.layout.moved(cell, dx, dy, 0)] & self.owner_bits != own:
                    break
                at += 2
            if at == end:
                return True
        return False

    def lift_for(self, cell: int, seat: int) -> None:
        """Lift the pairs that the seat's stone on this cell captures, and then its oldest stone."""
        self.log_starts[self.move_count] = self.log_size
        self.earlier_pairs[self.move_count] = self.pairs[seat]
        rays, found = self.rays, 0
        for ray in range(rays if self.winning_pairs else 0):
            first = self.neighbours[cell * rays + ray]
            prey = self.stones[first]
            if prey >= self.players or prey == seat:
                continue
            second = self.neighbours[first * rays + ray]
            if self.stones[second] == prey and (
                self.stones[self.neighbours[second * rays + ray]] == seat
            ):
                self.captured[found], self.captured[found + 1] = first, second
                found += 2
        self.pairs[seat] += found >> 1
        for index in range(found):
            # On a small board that wraps, two pairs can share a stone.
            if self.stones[self.captured[index]] != _FREE:
                self.lift(self.captured[index])
        if 0 < self.max_stones <= self.stone_counts[seat]:
            self.lift(self.newer[self.cells + seat])

    def lift(self, cell: int) -> None:
        """Remove a stone, and log what is needed to restore it."""
        at = self.log_size
        self.log[at], self.log[at + 1], self.log[at + 2] = cell, self.stones[cell], self.older[cell]
        self.log_size = at + 3
        self.remove(cell)

    def restore_lifted(self, seat: int) -> None:
        """Undo `lift_for`."""
        self.pairs[seat] = self.earlier_pairs[self.move_count]
        while self.log_size > self.log_starts[self.move_count]:
            self.log_size = at = self.log_size - 3
            self.put(self.log[at], self.log[at + 1], self.log[at + 2])

    def put_newest(self, cell: int, seat: int) -> None:
        """Put a new stone on a free cell."""
        self.put(cell, seat, self.older[self.cells + seat])

    def put(self, cell: int, seat: int, older: int) -> None:
        """Put a stone on a free cell. In age it comes just after the stone on `older`."""
        self.stones[cell] = seat
        self.free -= 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        if self.has_gravity and self.lowest[self.layout.columns[cell]] == cell:
            self.lowest[self.layout.columns[cell]] = self.free_above(cell)
        if self.max_stones:
            newer = self.newer[older]
            self.older[cell], self.newer[cell] = older, newer
            self.newer[older] = self.older[newer] = cell
            self.stone_counts[seat] += 1
        if self.fouling_seat >= 0:
            self.fouls.put(cell, seat == self.fouling_seat)

    def remove(self, cell: int) -> None:
        """Undo `put`."""
        seat = self.stones[cell]
        self.stones[cell] = _FREE
        self.free += 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        if self.has_gravity:
            column = self.layout.columns[cell]
            self.lowest[column] = max(self.lowest[column], cell)
        if self.max_stones:
            older, newer = self.older[cell], self.newer[cell]
            self.newer[older], self.older[newer] = newer, older
            self.stone_counts[seat] -= 1
        if self.fouling_seat >= 0:
            self.fouls.clear(cell)

    def free_above(self, cell: int) -> int:
        """The nearest free cell above this one, or a negative number."""
        cell -= self.width
        while cell >= 0 and self.stones[cell] != _FREE:
            cell -= self.width
        return cell
