"""Guesses which choices to try first. A bad guess costs time, and never a wrong answer."""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import Board
from tttlang.engine.general.boards.layout import Layout

_REACH = 2  # How many steps along a line a stone makes a cell interesting.
_MOST_HISTORY = 1 << 24


class MoveOrder:
    """Orders choices by the history heuristic, which starts from nearness to stones and centre."""

    def __init__(self, board: Board, layout: Layout) -> None:
        self.board, self.layout = board, layout
        self.history = zeros("i", board.cells)
        # By the number of choices made, one more than the cell that last got its player's way.
        self.killers = zeros("i", board.max_moves + 1)

    def begin(self) -> None:
        """Suit the order to the board's position. What was learnt at another counts for little."""
        width, height = self.layout.layer_width, self.board.height
        for cell in range(self.board.cells):
            across = 2 * (cell % self.board.width % width) + 1 - width
            down = 2 * (cell // self.board.width) + 1 - height
            centre = 128 // (8 + across * across + down * down)
            self.history[cell] = 16 * self.nearness(cell) + centre

    def nearness(self, cell: int) -> int:
        """How many stones lie close to the cell along its lines, with the closest counted most."""
        total = 0
        for ray in range(self.layout.rays):
            at = cell
            for step in range(_REACH):
                if at < self.board.cells:
                    at = self.layout.neighbours[at * self.layout.rays + ray]
                    total += (_REACH - step) * (self.board.stones[at] < self.board.players)
        return total

    def is_near(self, cell: int, seat: int, reach: int) -> bool:
        """Whether one of the seat's stones lies within so many steps along a line."""
        for ray in range(self.layout.rays):
            at = cell
            for _ in range(reach):
                if at < self.board.cells:
                    at = self.layout.neighbours[at * self.layout.rays + ray]
                    if self.board.stones[at] == seat:
                        return True
        return False

    def score(self, cell: int) -> int:
        """How promising a legal cell is. The killer comes before all others."""
        return 2 * _MOST_HISTORY if cell == self.killer() else self.history[cell]

    def killer(self) -> int:
        """The cell that last got the mover's way after this many choices, or -1."""
        return self.killers[self.board.move_count] - 1

    def reward(self, cell: int, weight: int) -> None:
        """Note that this choice got the mover's way."""
        self.killers[self.board.move_count] = cell + 1
        self.history[cell] += weight
        if self.history[cell] > _MOST_HISTORY:
            for at in range(self.board.cells):
                self.history[at] //= 2

    def favourites(self) -> list[int]:
        """The legal cells, the likeliest first."""
        scored = [(-self.score(cell), cell) for cell in self.board.legal()]
        return [cell for _, cell in sorted(scored)]
