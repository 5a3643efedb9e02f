"""Tells in a few additions whether a stone fills a window, under any geometry.

A seat's stones in each window are counted in four bits, sixteen windows to a word. The windows of
a track lie side by side, so a stone usually changes one word for each direction. A count starts
at 8 less the window's length, and so its top bit is set just when the window is full:

    windows of 5      [7][7][5][4][3]...     the counts
    a stone adds      [0][1][1][1][0]...     which fills the second

Four bits allow windows of at most 8 cells. A full window is therefore only a sign that a run may
be long enough, and the board then walks along the run.
"""

from array import array

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.layout import Layout

LONGEST = 8
_ONE = 1  # Compiled, this has 64 bits, and a plain 1 has only 32.
# A cell's windows in one direction lie in two words, or in three where a ring closes.
_MOST_WORDS_A_DIRECTION = 3


class PackedWindows:
    """What a stone on each cell adds to which words. Boards share it, and keep their own counts."""

    def __init__(self, layout: Layout, length: int) -> None:
        """The windows of this length, from 1 to LONGEST. With 0 there are none."""
        self.layout, self.length = layout, length
        self.cells = layout.width * layout.height
        self.empty_word = int(f"{(LONGEST - length) % LONGEST}" * 16, 16)
        # A cell has `stride` entries: a word's index, what is added to it, another index...
        self.stride = _MOST_WORDS_A_DIRECTION * layout.rays
        self.entries = zeros("Q", self.cells * self.stride)
        self.used, self.track = zeros("i", self.cells), zeros("i", self.cells)
        self.seen = zeros("B", self.cells)
        self.windows = 0
        for direction in range(self.layout.rays // 2 if length else 0):
            self.add_direction(direction)
        self.words = self.windows // 16 + 1
        self.close_up()

    def add_direction(self, direction: int) -> None:
        """Number the windows of every track in one direction."""
        rays, ray = self.layout.rays, 2 * direction
        for first in range(self.cells):
            is_inside = self.layout.neighbours[first * rays + ray + 1] != self.cells
            if self.seen[first] > direction or (is_inside and not self.layout.wraps):
                continue
            cell, count = first, 0
            while cell != self.cells and self.seen[cell] <= direction:
                self.track[count], self.seen[cell] = cell, direction + 1
                cell, count = self.layout.neighbours[cell * rays + ray], count + 1
            if count >= self.length:
                self.add_track(count)

    def add_track(self, count: int) -> None:
        """Number the windows of the track whose cells are track[:count]."""
        windows = count if self.layout.wraps else count - self.length + 1
        if self.windows % 16 + windows > 16:
            self.windows += (16 - self.windows % 16) % 16
        for start in range(windows):
            for place in range(start, start + self.length):
                self.add_cell(self.track[place % count])
            self.windows += 1

    def add_cell(self, cell: int) -> None:
        """Let a stone on the cell count in the latest window."""
        at, word = cell * self.stride + self.used[cell], self.windows // 16
        if not self.used[cell] or self.entries[at - 2] != word:
            self.entries[at] = word
            self.used[cell] += 2
            at += 2
        self.entries[at - 1] |= _ONE << 4 * (self.windows % 16)

    def close_up(self) -> None:
        """Make `steps`, which is `entries` in a quarter of the space, and so stays in the cache.

        Each cell has as many as the fullest, and spare ones add nothing. A step is a word's index,
        and then the index in `addends` of what is added to it.
        """
        stride, numbers = 0, {0: 0}
        for cell in range(self.cells):
            stride = max(stride, self.used[cell])
        self.steps = zeros("h", self.cells * stride)
        for cell in range(self.cells):
            for at in range(0, self.used[cell], 2):
                entry = cell * self.stride + at
                number = numbers.setdefault(self.entries[entry + 1], len(numbers))
                self.steps[cell * stride + at] = self.entries[entry]
                self.steps[cell * stride + at + 1] = number
        self.addends, self.stride, self.entries = array("Q", list(numbers)), stride, zeros("Q", 0)
