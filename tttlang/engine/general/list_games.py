"""Walks every game from a position, and writes each as a row of CSV."""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import DRAW, GOING_ON, Board
from tttlang.engine.search import Search

_GOING_ON, _DRAW = GOING_ON, DRAW
_BUFFER_BYTES = 1 << 18
_ZERO, _COMMA, _NEWLINE = b"0,\n"


class Walker(Search):
    """The search that lists games, a buffer of rows at a time, until `rows_left` is 0."""

    def __init__(self, board: Board, first_number: int) -> None:
        """Start at an unfinished position. `first_number` is the player number of seat 0."""
        Search.__init__(self)
        self.board = board
        self.board.budget = self.budget
        self.first_number = first_number
        self.rows_left = 0
        self.finished = False
        longest = max(self.board.cells, self.board.max_moves)
        self.buffer = zeros("B", _BUFFER_BYTES + 6 * (longest + 3))
        self.size = 0
        # path[:depth] are the moves made; path[depth] is the next cell to try after them.
        self.path = zeros("i", longest + 1)
        self.depth = 0

    def rows(self) -> bytes:
        """The rows that the latest run wrote."""
        return bytes(self.buffer[: self.size])

    def work(self) -> None:
        """Fill the buffer with the next rows."""
        self.size = 0
        while self.size < _BUFFER_BYTES and self.rows_left and not self.budget.halted:
            cell = self.path[self.depth]
            while cell < self.board.cells and not self.board.is_legal(cell):
                cell += 1
            if cell < self.board.cells:
                self.path[self.depth] = cell
                self.depth += 1
                self.path[self.depth] = 0
                if self.board.play(cell) == _GOING_ON:
                    continue
                self.write_row()
            elif self.depth == 0:
                self.finished = True
                return
            self.depth -= 1
            self.board.take_back()
            self.path[self.depth] += 1

    def write_row(self) -> None:
        """Add the game that has just ended: its length, its winner's number, and its cells."""
        self.rows_left -= 1
        self.write(self.depth)
        seat = self.board.outcome
        self.write(0 if seat == _DRAW else (self.first_number - 1 + seat) % self.board.players + 1)
        for index in range(max(self.board.cells, self.depth)):
            self.write(self.path[index] if index < self.depth else self.board.cells + 1)
        self.buffer[self.size - 1] = _NEWLINE

    def write(self, number: int) -> None:
        """Add a number and a comma to the buffer."""
        unit = 1
        while unit * 10 <= number:
            unit *= 10
        while unit:
            self.buffer[self.size] = _ZERO + number // unit % 10
            self.size += 1
            unit //= 10
        self.buffer[self.size] = _COMMA
        self.size += 1
