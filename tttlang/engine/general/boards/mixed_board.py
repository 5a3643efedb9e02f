"""The board for every mix of the rules under which stones stay. Tests hold it equal to `Game`.

Most moves fill no window, which `PackedWindows` tells at little cost. Only the others are judged
by a walk along their runs. A move is judged before its stone is put down, so that a walk round a
board that wraps stops by itself, at the cell where it began.
"""

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import DRAW, FREE, GOING_ON, Board, most_moves, rule_of
from tttlang.engine.general.boards.fouls import Fouls
from tttlang.engine.general.boards.packed_windows import LONGEST, PackedWindows
from tttlang.engine.general.boards.restrictions import Restrictions
from tttlang.engine.search import SplitMix
from tttlang.game import Rules
from tttlang.game.rules.lines import LoseLength

_GOING_ON, _DRAW, _FREE = GOING_ON, DRAW, FREE
_NEVER = 1 << 20
# A linear congruential generator (Knuth's constants) is enough for the moves within one playout.
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
_ALL_BITS = 0xFFFFFFFFFFFFFFFF


def window_length(rules: Rules) -> int:
    """The length of windows such that every run that ends the game fills one, or 0 if none can."""
    losing = rule_of(rules, LoseLength)
    shortest = min(rules.win_length or _NEVER, losing.length if losing else _NEVER)
    return 0 if shortest == _NEVER else min(shortest, LONGEST)


class MixedBoard(Board):
    """A board on which lines, shapes and fouls decide."""

    def __init__(self, rules: Rules, windows: PackedWindows, restrictions: Restrictions) -> None:
        Board.__init__(self, rules, most_moves(rules))
        self.windows = windows
        self.layout = self.windows.layout
        self.stride = self.windows.stride
        # Where anyone's stones count, all seats have the same counts and agree in `owner_bits`.
        is_shared = rules.geometry.is_shared
        self.owner_bits = 0xF0 if is_shared else 0xFF
        self.words_a_seat = 0 if is_shared else self.windows.words
        words = self.windows.words * (1 if is_shared else self.players)
        self.counts, self.saved_counts = zeros("Q", words), zeros("Q", words)
        for word in range(len(self.counts)):
            self.counts[word] = self.windows.empty_word
        self.saved_stones = bytearray(self.cells + 1)

        self.overline_fails, self.closed_five_fails, self.fouling_seat = restrictions
        if self.fouling_seat >= 0:
            self.fouls = Fouls(self.width, self.height)
        losing = rule_of(rules, LoseLength)
        self.win_length = rules.win_length or _NEVER
        self.lose_length = losing.length if losing else _NEVER
        self.has_only_runs = self.fouling_seat < 0 and not self.layout.shapes

        # The lowest free cell of each column, or a negative number.
        self.has_gravity = rules.geometry.has_gravity
        self.lowest, self.saved_lowest = zeros("i", self.width), zeros("i", self.width)
        for column in range(self.width):
            self.lowest[column] = self.free_above(self.cells + column)
        self.allows_any_free_cell = not self.has_gravity

    def set_up(self, cell: int, seat: int) -> None:
        """Add a stone of the starting position."""
        self.put(cell, seat)

    def play(self, cell: int) -> int:
        """Judge the move, and put its stone down."""
        outcome = self.verdict(cell, self.mover, self.fills_window(cell, self.mover))
        self.put(cell, self.mover)
        return self.end_move(cell, outcome, self.free > 0)

    def take_back(self) -> None:
        """Remove the latest stone."""
        self.remove(self.forget_move())

    def is_legal(self, cell: int) -> bool:
        """The cell must be free and, under gravity, the lowest such of its column."""
        if self.has_gravity:
            return self.lowest[self.layout.columns[cell]] == cell
        return self.stones[cell] == _FREE

    def is_foul(self, cell: int) -> bool:
        """Whether the mover is Black, and would foul on this free cell."""
        return self.mover == self.fouling_seat and self.fouls.is_foul(cell)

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
        outcome = self.verdict(cell, self.mover, self.fills_window(cell, self.mover))
        is_last = self.free == 1 or self.move_count + 1 == self.move_limit
        return _DRAW if outcome == _GOING_ON and is_last else outcome

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat would win by a stone on this free cell."""
        if self.fills_window(cell, seat) and self.judge_runs(cell, seat) > 0:
            return not self.is_misere
        return self.layout.shapes > 0 and self.makes_shape(cell, seat) and not self.is_misere

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game from here."""
        if self.outcome != _GOING_ON:
            return self.outcome
        count = self.free if self.has_gravity else self.legal_cells(self.scratch, 0)
        return self.shuffling_playout(rng, self.scratch, count)

    def shuffling_playout(self, rng: SplitMix, cells: Numbers, count: int) -> int:
        """A playout that keeps no history, and is undone by copying. It is the engine's hot loop.

        Seeded moves of `mcts` depend on its draws, and on the order in which it leaves `cells`.
        """
        self.saved_counts[:] = self.counts
        self.saved_stones[:] = self.stones
        if self.has_gravity:
            self.saved_lowest[:] = self.lowest
        seat, turn_left, outcome = self.mover, self.turn_left, _GOING_ON
        left, moves_left, bits = count, self.move_limit - self.move_count, rng.bits()
        while left and moves_left and outcome == _GOING_ON:
            bits = (bits * _MULTIPLIER + _INCREMENT) & _ALL_BITS
            if self.has_gravity:
                index = ((bits >> 32) * self.width) >> 32
                cell = self.lowest[index]
                if cell < 0:
                    continue
                self.lowest[index] = self.free_above(cell)
                left -= 1
            else:
                index = ((bits >> 32) * left) >> 32
                left -= 1
                cell = cells[index]
                cells[index], cells[left] = cells[left], cell
                if self.stones[cell] != _FREE:
                    continue
            fills = self.count_stone(cell, seat)
            if fills or not self.has_only_runs:
                outcome = self.verdict(cell, seat, fills)
                if self.fouling_seat >= 0:
                    self.fouls.put(cell, seat == self.fouling_seat)
            self.stones[cell] = seat
            moves_left, turn_left = moves_left - 1, turn_left - 1
            if turn_left == 0:
                seat, turn_left = seat + 1 if seat + 1 < self.players else 0, self.turn_length
        self.counts[:] = self.saved_counts
        self.stones[:] = self.saved_stones
        if self.has_gravity:
            self.lowest[:] = self.saved_lowest
        for index in range(left, count if self.fouling_seat >= 0 else left):
            if self.stones[cells[index]] == _FREE:
                self.fouls.clear(cells[index])
        return _DRAW if outcome == _GOING_ON else outcome

    def verdict(self, cell: int, seat: int, fills_window: bool) -> int:
        """Who wins by the seat's stone on this free cell, if anyone does."""
        runs = self.judge_runs(cell, seat) if fills_window else 0
        if runs > 0 or (self.layout.shapes and self.makes_shape(cell, seat)):
            return 1 - seat if self.is_misere else seat
        if runs < 0 or (seat == self.fouling_seat and self.fouls.is_foul(cell)):
            return 1 - seat
        return _GOING_ON

    def judge_runs(self, cell: int, seat: int) -> int:
        """1 if a stone on this free cell makes a winning run, else -1 for a losing one, else 0."""
        bits, rays, judgement = self.owner_bits, self.layout.rays, 0
        own = seat & bits
        for direction in range(rays >> 1):
            ray, length = 2 * direction, 1
            after, before = self.layout.neighbours[cell * rays + ray], cell
            while self.stones[after] & bits == own:
                after, length = self.layout.neighbours[after * rays + ray], length + 1
            if after != cell:  # Otherwise the run is a whole ring.
                before = self.layout.neighbours[cell * rays + ray + 1]
                while self.stones[before] & bits == own:
                    before, length = self.layout.neighbours[before * rays + ray + 1], length + 1
            if length >= self.win_length and self.is_line(seat, length, before, after):
                return 1
            if length >= self.lose_length:
                judgement = -1
        return judgement

    def is_line(self, seat: int, length: int, before: int, after: int) -> bool:
        """Whether a run that is long enough, and lies between these two cells, does win."""
        if length > self.win_length:
            return not self.overline_fails >> seat & 1
        is_closed = self.stones[before] < self.players and self.stones[after] < self.players
        return not (self.closed_five_fails and is_closed)

    def makes_shape(self, cell: int, seat: int) -> bool:
        """Whether a shape round this cell has stones that count for the seat on all its others."""
        for shape in range(self.layout.shapes):
            at, end = self.layout.shape_ends[shape], self.layout.shape_ends[shape + 1]
            while at < end:
                dx, dy = self.layout.offsets[at], self.layout.offsets[at + 1]
                if (self.stones[self.layout.moved(cell, dx, dy, 0)] ^ seat) & self.owner_bits:
                    break
                at += 2
            if at == end:
                return True
        return False

    def fills_window(self, cell: int, seat: int) -> bool:
        """Whether the seat's stone on this free cell would fill a window."""
        at, first, full = cell * self.stride, seat * self.words_a_seat, 0
        end = at + self.stride
        while at < end:
            ones = self.windows.addends[self.windows.steps[at + 1]]
            full |= (self.counts[first + self.windows.steps[at]] + ones) >> 3 & ones
            at += 2
        return full != 0

    def count_stone(self, cell: int, seat: int) -> bool:
        """Count a new stone in its windows, and say whether it fills one."""
        at, first, full = cell * self.stride, seat * self.words_a_seat, 0
        end = at + self.stride
        while at < end:
            word, ones = (
                first + self.windows.steps[at],
                self.windows.addends[self.windows.steps[at + 1]],
            )
            self.counts[word] = counts = self.counts[word] + ones
            full |= counts >> 3 & ones
            at += 2
        return full != 0

    def put(self, cell: int, seat: int) -> None:
        """Put a stone on a free cell."""
        self.stones[cell] = seat
        self.free -= 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        self.count_stone(cell, seat)
        if self.has_gravity and self.lowest[self.layout.columns[cell]] == cell:
            self.lowest[self.layout.columns[cell]] = self.free_above(cell)
        if self.fouling_seat >= 0:
            self.fouls.put(cell, seat == self.fouling_seat)

    def remove(self, cell: int) -> None:
        """Undo `put`."""
        seat = self.stones[cell]
        self.stones[cell] = _FREE
        self.free += 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        at, first = cell * self.stride, seat * self.words_a_seat
        end = at + self.stride
        while at < end:
            self.counts[first + self.windows.steps[at]] -= self.windows.addends[
                self.windows.steps[at + 1]
            ]
            at += 2
        if self.has_gravity:
            column = self.layout.columns[cell]
            self.lowest[column] = max(self.lowest[column], cell)
        if self.fouling_seat >= 0:
            self.fouls.clear(cell)

    def free_above(self, cell: int) -> int:
        """The nearest free cell above this one, or a negative number."""
        cell -= self.width
        while cell >= 0 and self.stones[cell] != _FREE:
            cell -= self.width
        return cell
