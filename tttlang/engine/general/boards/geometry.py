"""The windows of a board: every stretch of cells that is as long as a winning line.

Cells are numbered row by row from 0. The windows of one row, column or diagonal (a track) have
consecutive numbers, so window w + 1 is window w moved along by a cell:

    cells   0 1 2 3 4      window 0: 0 1 2     window 1: 1 2 3     window 2: 2 3 4

A window's flanks are the cells just past its ends. Under some rules, stones there spoil it.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.search import SplitMix


class Geometry:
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
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            self.add_windows(dx, dy)

        # The windows through cell c are through[through_start[c] : through_start[c + 1]].
        self.through_start, self.through = zeros("i", cells + 2), zeros("i", most * length)
        self.flanked_start, self.flanked = zeros("i", cells + 2), zeros("i", most * 2)
        self.index_windows()

        # images[cell * symmetries + s] is where symmetry s takes the cell.
        self.symmetries = 8 if width == height else 4
        self.images = zeros("i", cells * self.symmetries)
        self.stone_keys = zeros("Q", cells * players)
        self.fill_symmetries_and_keys(SplitMix(0))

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
        across = 2 * (cell % self.width) + 1 - self.width
        down = 2 * (cell // self.width) + 1 - self.height
        return across * across + down * down

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def add_windows(self, dx: int, dy: int) -> None:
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

    def index_windows(self) -> None:
        """A counting sort by cell, in which each start is moved into place as its list fills."""
        for entry in range(self.windows * self.length):
            self.through_start[self.window_cells[entry] + 2] += 1
        for entry in range(self.windows * 2):
            if self.flank_cells[entry] >= 0:
                self.flanked_start[self.flank_cells[entry] + 2] += 1
        for cell in range(self.cells + 1):
            self.through_start[cell + 1] += self.through_start[cell]
            self.flanked_start[cell + 1] += self.flanked_start[cell]
        for entry in range(self.windows * self.length):
            cell = self.window_cells[entry]
            self.through[self.through_start[cell + 1]] = entry // self.length
            self.through_start[cell + 1] += 1
        for entry in range(self.windows * 2):
            cell = self.flank_cells[entry]
            if cell >= 0:
                self.flanked[self.flanked_start[cell + 1]] = entry // 2
                self.flanked_start[cell + 1] += 1

    def fill_symmetries_and_keys(self, dice: SplitMix) -> None:
        for cell in range(self.cells):
            for symmetry in range(self.symmetries):
                x, y = cell % self.width, cell // self.width
                if symmetry & 1:
                    x = self.width - 1 - x
                if symmetry & 2:
                    y = self.height - 1 - y
                if symmetry & 4:
                    x, y = y, x
                self.images[cell * self.symmetries + symmetry] = y * self.width + x
        for stone in range(self.cells * self.players):
            self.stone_keys[stone] = dice.bits()
