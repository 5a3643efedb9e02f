"""Lays the patterns of some rules on their board, wherever they fit."""

from array import array

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.layout import Layout
from tttlang.engine.general.lookahead.patterns import Pattern, Patterns
from tttlang.game import Rules
from tttlang.game.geometry import Geometry


class Windows:
    """The windows of a kind of game. All its searches share them, and never change them.

    Window w has the cells from members[starts[w]] up to members[starts[w + 1]]. A cell's windows
    are listed in `links`, from link_starts[cell] on. Each link is three numbers: the window, and
    what a stone of side 0 and of side 1 on that cell adds to its state.
    """

    def __init__(self, rules: Rules, layout: Layout) -> None:
        geometry, patterns = rules.geometry, Patterns(rules)
        width, self.is_complete = rules.board.width, patterns.is_complete
        self.cells = width * rules.board.height
        self.worths = array("i", [price.worth for price in patterns.prices])
        self.needs = array("i", [price.need for price in patterns.prices])
        self.tallies = array("q", [price.tally for price in patterns.prices])

        self.group(geometry)

        self.count = 0
        most = self.cells * len(patterns.patterns)
        self.starts, self.empties = zeros("i", most + 1), zeros("i", most)
        room = self.cells * sum([len(pattern.offsets) for pattern in patterns.patterns])
        self.members, self.steps = zeros("i", room), zeros("i", 2 * room)
        for pattern in patterns.patterns:
            self.lay(pattern, layout)
        self.link()

    def group(self, geometry: Geometry) -> None:
        """Give each cell its small board, or 0, or -1 if it is blocked. No window spans two."""
        side, width = geometry.small_board, geometry.board.width
        self.groups = zeros("i", self.cells)
        for cell in range(self.cells if side else 0):
            self.groups[cell] = cell // width // side * side + cell % width // side
        for x, y in geometry.blocked:
            cell = (y - 1) * width + x - 1
            self.groups[cell] = -1

    def lay(self, pattern: Pattern, layout: Layout) -> None:
        """Add a window for each cell from which the pattern fits."""
        width, height, layers = layout.layer_width, layout.height, layout.layers
        offsets = pattern.offsets
        if layout.wraps:
            offsets = [(dx % width, dy % height, dz % layers) for dx, dy, dz in offsets]
        if len(set(offsets)) < len(offsets):
            return
        size, empty = len(offsets), pattern.empty
        shifts = array("i", [number for offset in offsets for number in offset])
        steps = array("i", [step for pair in pattern.steps for step in pair])
        for origin in range(self.cells):
            start = self.starts[self.count]
            for index in range(size):
                at = 3 * index
                cell = layout.moved(origin, shifts[at], shifts[at + 1], shifts[at + 2])
                if cell == self.cells or not 0 <= self.groups[cell] == self.groups[origin]:
                    break
                self.members[start + index] = cell
                self.steps[2 * (start + index)] = steps[2 * index]
                self.steps[2 * (start + index) + 1] = steps[2 * index + 1]
            else:
                self.empties[self.count] = empty
                self.count += 1
                self.starts[self.count] = start + size

    def link(self) -> None:
        """List the windows of each cell, by a counting sort of their members."""
        total = self.starts[self.count]
        self.link_starts, self.links = zeros("i", self.cells + 1), zeros("i", 3 * total)
        for member in range(total):
            self.link_starts[self.members[member]] += 3
        for cell in range(self.cells):
            self.link_starts[cell + 1] += self.link_starts[cell]
        for window in range(self.count):
            for member in range(self.starts[window], self.starts[window + 1]):
                self.link_starts[self.members[member]] -= 3
                at = self.link_starts[self.members[member]]
                self.links[at] = window
                self.links[at + 1] = self.steps[2 * member]
                self.links[at + 2] = self.steps[2 * member + 1]
