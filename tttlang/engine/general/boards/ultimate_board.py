"""The board for ultimate, of any side. Tests hold it equal to `Game`.

The small boards and the large one are all squares of `side` by `side` *places*. A seat's stones in
a square are counted in two words, with five bits for each line: the rows and one diagonal, and the
columns and the other. Each count starts at 16 - side, so its top bit is set once the line is full.
"""

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import BLOCKED, DRAW, FREE, GOING_ON, Board, most_moves
from tttlang.engine.general.boards.layout import Layout
from tttlang.engine.search import SplitMix
from tttlang.game import Rules

_GOING_ON, _DRAW, _FREE, _FULL = GOING_ON, DRAW, FREE, BLOCKED
_ONE = 1  # Compiled, this has 64 bits, and a plain 1 has only 32.
_EVERY_LINE = int("00001" * 11, 2)
_TOP_BITS = 16 * _EVERY_LINE


class UltimateBoard(Board):
    """A board of small boards. The large square has the number `area`, after theirs."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        Board.__init__(self, rules, most_moves(rules))
        self.layout = layout
        side = rules.geometry.small_board
        self.area = side * side
        self.counts = zeros("Q", 2 * (self.area + 1) * self.players)
        for index in range(len(self.counts)):
            self.counts[index] = (16 - side) * _EVERY_LINE
        self.saved_counts = zeros("Q", len(self.counts))
        self.additions = zeros("Q", 2 * self.area)
        for place in range(self.area):
            y, x = divmod(place, side)
            self.additions[2 * place] = _ONE << 5 * y | _ONE * (x == y) << 5 * side
            self.additions[2 * place + 1] = _ONE << 5 * x | _ONE * (x + y == side - 1) << 5 * side
        self.squares, self.places = zeros("B", self.cells), zeros("B", self.cells)
        self.cell_at = zeros("h", self.cells)
        for cell in range(self.cells):
            y, x = divmod(cell, self.width)
            self.squares[cell] = y // side * side + x // side
            self.places[cell] = y % side * side + x % side
            self.cell_at[self.squares[cell] * self.area + self.places[cell]] = cell
        self.filled, self.list_sizes = zeros("i", self.area), zeros("i", self.area)
        self.open_squares = self.area

    def set_up(self, cell: int, seat: int) -> None:
        """Add a stone of the starting position, which may go on a small board that is won."""
        self.put(cell, seat)

    def play(self, cell: int) -> int:
        """Put the stone down, and let its place name the next small board."""
        outcome = _GOING_ON
        if self.put(cell, self.mover):
            outcome = 1 - self.mover if self.is_misere else self.mover
        self.name_next(cell)
        return self.end_move(cell, outcome, self.open_squares > 0)

    def take_back(self) -> None:
        """Remove the latest stone, which opens its small board again."""
        cell = self.forget_move()
        seat, square = self.mover, self.squares[cell]
        self.stones[cell] = _FREE
        self.free += 1
        self.filled[square] -= 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        self.uncount(square, self.places[cell], seat)
        if self.owners[square] != _FREE:
            if self.owners[square] == seat:
                self.uncount(self.area, square, seat)
            self.owners[square] = _FREE
            self.open_squares += 1
        self.due = -1
        if self.move_count:
            self.name_next(self.played[self.move_count - 1])

    def is_legal(self, cell: int) -> bool:
        """The cell must be free, and in the small board that is due or else in an open one."""
        square = self.squares[cell]
        if self.stones[cell] != _FREE:
            return False
        return square == self.due if self.due >= 0 else self.owners[square] == _FREE

    def legal_cells(self, out: Numbers, start: int) -> int:
        """They come small board by small board."""
        end = start
        for square in range(max(self.due, 0), self.due + 1 if self.due >= 0 else self.area):
            if self.owners[square] == _FREE:
                for index in range(square * self.area, (square + 1) * self.area):
                    out[end] = cell = self.cell_at[index]
                    end += self.stones[cell] == _FREE
        return end - start

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat's stone would win an open small board, and with it a line of them."""
        square = self.squares[cell]
        return (
            self.completes(square, self.places[cell], seat)
            and self.completes(self.area, square, seat)
            and self.owners[square] == _FREE
            and not self.is_misere
        )

    def turned_key(self, stones_key: int, symmetry: int) -> int:
        """The stones tell who has which small board, so only the due one is mixed in."""
        if self.due >= 0:
            due = self.squares[self.turned(self.cell_at[self.due * self.area], symmetry)]
            stones_key = self.mixed(stones_key, due)
        return self.key_with_turn(stones_key)

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game. It needs only the counts, and lists of the free places."""
        if self.outcome != _GOING_ON:
            return self.outcome
        self.saved_counts[:] = self.counts
        left, moves_left = self.list_free_places(), self.move_limit - self.move_count
        seat, square, outcome = self.mover, self.due, _DRAW
        while left and moves_left:
            bits = rng.bits() >> 32
            if square >= 0 and self.list_sizes[square]:
                index = bits * self.list_sizes[square] >> 32
            else:
                square, index = 0, bits * left >> 32
                while index >= self.list_sizes[square]:
                    square, index = square + 1, index - self.list_sizes[square]
            first, size = square * self.area, self.list_sizes[square] - 1
            place = self.scratch[first + index]
            self.scratch[first + index] = self.scratch[first + size]
            if self.count(square, place, seat):
                if self.count(self.area, square, seat):
                    outcome = 1 - seat if self.is_misere else seat
                    break
                left, size = left - size, 0
            self.list_sizes[square] = size
            left, moves_left = left - 1, moves_left - 1
            seat, square = seat + 1 if seat + 1 < self.players else 0, place
        self.counts[:] = self.saved_counts
        return outcome

    def list_free_places(self) -> int:
        """List each open square's free places in its part of `scratch`, and give their number."""
        total = 0
        for square in range(self.area):
            first, size = square * self.area, 0
            for place in range(self.area if self.owners[square] == _FREE else 0):
                self.scratch[first + size] = place
                size += self.stones[self.cell_at[first + place]] == _FREE
            self.list_sizes[square] = size
            total += size
        return total

    def put(self, cell: int, seat: int) -> bool:
        """Put a stone down, and say whether it completes a line of small boards."""
        square = self.squares[cell]
        self.stones[cell] = seat
        self.free -= 1
        self.filled[square] += 1
        self.stones_key ^= self.layout.keys[cell * self.players + seat]
        is_won = self.count(square, self.places[cell], seat)
        if (is_won or self.filled[square] == self.area) and self.owners[square] == _FREE:
            self.owners[square] = seat if is_won else _FULL
            self.open_squares -= 1
            return is_won and self.count(self.area, square, seat)
        return False

    def name_next(self, cell: int) -> None:
        """Make the small board due that the cell's place names, if that is open."""
        self.due = self.places[cell] if self.owners[self.places[cell]] == _FREE else -1

    def completes(self, square: int, place: int, seat: int) -> bool:
        """Whether the seat would have a line in a square if it had this place too."""
        at = 2 * (square * self.players + seat)
        rows = self.counts[at] + self.additions[2 * place]
        columns = self.counts[at + 1] + self.additions[2 * place + 1]
        return (rows | columns) & _TOP_BITS != 0

    def count(self, square: int, place: int, seat: int) -> bool:
        """Give the seat a place in a square, and say whether it now has a line there."""
        at = 2 * (square * self.players + seat)
        self.counts[at] += self.additions[2 * place]
        self.counts[at + 1] += self.additions[2 * place + 1]
        return (self.counts[at] | self.counts[at + 1]) & _TOP_BITS != 0

    def uncount(self, square: int, place: int, seat: int) -> None:
        """Undo `count`."""
        at = 2 * (square * self.players + seat)
        self.counts[at] -= self.additions[2 * place]
        self.counts[at + 1] -= self.additions[2 * place + 1]
