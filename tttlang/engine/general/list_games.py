"""Walks every game from a position, and writes each as a row of CSV."""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.position import Position
from tttlang.engine.search import Search

_BUFFER_BYTES = 1 << 18
_ZERO, _COMMA, _NEWLINE = b"0,\n"


class Walker(Search):
    """The search that lists games, a buffer of rows at a time, until `rows_left` is 0."""

    def __init__(self, position: Position, first_number: int) -> None:
        """Start at the position. `first_number` is the player number of seat 0."""
        Search.__init__(self)
        self.position = position
        self.first_number = first_number
        self.rows_left = 0
        self.finished = False
        self.buffer = zeros("B", _BUFFER_BYTES + 6 * (self.position.cells + 2))
        self.size = 0
        # path[:depth] are the moves made; path[depth] is the next cell to try after them.
        self.path = zeros("i", self.position.cells + 1)
        self.depth = 0

    def rows(self) -> bytes:
        """The rows that the latest run wrote."""
        return bytes(self.buffer[: self.size])

    def work(self) -> None:
        """Fill the buffer with the next rows."""
        self.size = 0
        while self.size < _BUFFER_BYTES and self.rows_left:
            cell = self.path[self.depth]
            while cell < self.position.cells and self.position.owner[cell] >= 0:
                cell += 1
            if cell < self.position.cells:
                self.path[self.depth] = cell
                self.depth += 1
                self.path[self.depth] = 0
                seat = self.position.move(cell)
                if seat >= 0:
                    self.write_row((self.first_number - 1 + seat) % self.position.players + 1)
                elif self.position.free == 0:
                    self.write_row(0)
                else:
                    continue
            elif self.depth == 0:
                self.finished = True
                return
            self.depth -= 1
            self.position.lift(self.path[self.depth])
            self.path[self.depth] += 1

    def write_row(self, winner: int) -> None:
        """Add the game that has just ended: its length, its winner's number, and its cells."""
        self.rows_left -= 1
        self.write(self.depth)
        self.write(winner)
        for index in range(self.position.cells):
            self.write(self.path[index] if index < self.depth else self.position.cells + 1)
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
