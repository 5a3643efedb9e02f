"""The windows of a board: every stretch of cells that is as long as a winning line.

Cells are numbered row by row from 0. The windows of one row, column or diagonal (a track) have
consecutive numbers, so window w + 1 is window w moved along by a cell:

    cells   0 1 2 3 4      window 0: 0 1 2     window 1: 1 2 3     window 2: 2 3 4

A window's flanks are the cells just past its ends. Under some rules, stones there spoil it.
"""

from array import array
from itertools import chain

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.search import random_keys
from tttlang.game import Board
from tttlang.game.grid import DIRECTIONS
from tttlang.game.symmetry import permutations


class Geometry:
    """The tables of windows, symmetries and hash keys that all boards of one kind share."""

    def __init__(self, width: int, height: int, length: int, players: int) -> None:
        self.width, self.height, self.length, self.players = width, height, length, players
        self.cells = cells = width * height
        across, down = max(0, width - length + 1), max(0, height - length + 1)
        most = across * height + down * width + 2 * across * down
        self.window_cells = zeros("i", most * length)
        self.flank_cells = zeros("i", most * 2)
        self.track = zeros("i", most)
        self.cell_sums = zeros("i", most)
        self.windows = 0
        for dx, dy in DIRECTIONS:
            self.add_windows(dx, dy)

        # The windows through cell c are through[through_start[c] : through_start[c + 1]].
        self.through_start, self.through = zeros("i", cells + 2), zeros("i", most * length)
        self.flanked_start, self.flanked = zeros("i", cells + 2), zeros("i", most * 2)
        self.index_by_cell(self.window_cells, length, self.through_start, self.through)
        self.index_by_cell(self.flank_cells, 2, self.flanked_start, self.flanked)

        # images[cell * symmetries + s] is where symmetry s takes the cell.
        table = permutations(Board(width, height))
        self.symmetries = len(table)
        self.images = array("i", chain.from_iterable(zip(*table, strict=True)))
        self.stone_keys = random_keys(0, cells * players)

        # Each cell's bit in a zone. A board of more than 64 cells has no zones.
        self.bit = zeros("Q", cells)
        for cell in range(self.cells if self.cells <= 64 else 0):
            self.bit[cell] = 2 * self.bit[cell - 1] if cell else 1

        # A rank for each cell, highest at the centre, to choose between moves that score alike.
        self.centrality, self.by_centrality = zeros("i", cells), zeros("i", cells)
        nearest_first = sorted(range(cells), key=self.remoteness)
        for rank in range(self.cells):
            self.by_centrality[rank] = nearest_first.pop()
            self.centrality[self.by_centrality[rank]] = rank

    def remoteness(self, cell: int) -> int:
        """How far a cell is from the centre, as four times the square of the distance."""
        across = 2 * (cell % self.width) + 1 - self.width
        down = 2 * (cell // self.width) + 1 - self.height
        return across * across + down * down

    def holds(self, x: int, y: int) -> bool:
        """Whether these coordinates, which count from 0, are on the board."""
        return 0 <= x < self.width and 0 <= y < self.height

    def add_windows(self, dx: int, dy: int) -> None:
        """Number the windows of every track that runs in this direction."""
        length, step = self.length, dx + dy * self.width
        for start in range(self.cells):
            x, y = start % self.width, start // self.width
            if self.holds(x - dx, y - dy):
                continue
            cell, track = start, self.windows
            while self.holds(x + dx * (length - 1), y + dy * (length - 1)):
                window = self.windows
                self.windows += 1
                self.track[window] = track
                for place in range(length):
                    self.window_cells[window * length + place] = cell + place * step
                    self.cell_sums[window] += cell + place * step
                has_end = self.holds(x + dx * length, y + dy * length)
                self.flank_cells[2 * window] = cell - step if cell != start else -1
                self.flank_cells[2 * window + 1] = cell + length * step if has_end else -1
                x, y, cell = x + dx, y + dy, cell + step

    def index_by_cell(self, cells: Numbers, each: int, starts: Numbers, windows: Numbers) -> None:
        """From `cells`, which has `each` for every window, list the windows of every cell."""
        # A counting sort, in which each start is moved into place as its list fills.
        for entry in range(self.windows * each):
            if cells[entry] >= 0:
                starts[cells[entry] + 2] += 1
        for cell in range(self.cells + 1):
            starts[cell + 1] += starts[cell]
        for entry in range(self.windows * each):
            if cells[entry] >= 0:
                windows[starts[cells[entry] + 1]] = entry // each
                starts[cells[entry] + 1] += 1
