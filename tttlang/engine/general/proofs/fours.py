"""Finds a win by continuous fours: every move threatens to win at once, so every reply is forced.

It may miss a win, but one that it finds is sound for every rule. It comes with a zone: had the
defender one more stone anywhere outside the zone, the same moves would still win. The zone holds

    the cells that either side takes on the way, and under caro the flanks of each four;
    the cells on which that stone would, with the forced replies, give the defender a four.

A win that rests on a foul has no zone, since a stone almost anywhere can unmake a foul.
"""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.listed_position import ListedPosition
from tttlang.engine.search import Budget

_DEEPEST = 20
_MOST_TRIES = 100
_REMEMBERED = 1 << 16
_CELL_BITS = 14


class FourSearch:
    """The search for a win by continuous fours, which gives up after a few tries."""

    def __init__(self, position: ListedPosition, budget: Budget) -> None:
        self.position, self.geom, self.budget = position, position.geom, budget
        self.best = -1
        self.tries_left = 0
        # The zone is zone[:zone_size]. A cell is in it if its entry in `zoned` equals `searches`.
        self.zone, self.zoned = zeros("i", position.cells), zeros("q", position.cells)
        self.zone_size = self.searches = 0
        self.rests_on_foul = False
        # A stack of each depth's fours, each as its rank above its cell.
        self.moves = zeros("i", (_DEEPEST + 1) * position.cells)
        self.listed = zeros("q", position.cells)
        self.listings = 0
        self.failures = zeros("Q", _REMEMBERED)

    def find(self) -> int:
        """The plies of a win for the mover, which starts with `best`; or 0."""
        self.searches += 1
        self.zone_size, self.rests_on_foul, self.tries_left = 0, False, _MOST_TRIES
        return self.attack(0, 0)

    def attack(self, depth: int, top: int) -> int:
        """The plies in which the mover wins by fours, or 0. `moves` is free from `top` on."""
        seat = self.position.mover
        if self.position.count(seat, 1):
            window = self.position.window(seat, 1, 0)
            self.best = self.position.free_sum[window]
            self.add_four_to_zone(window)
            return 1
        if not self.position.count(seat, 2) or depth == _DEEPEST:
            return 0
        key = self.position.keys[0] + seat
        slot = key & (_REMEMBERED - 1)
        if self.failures[slot] == key:
            return 0
        end = self.list_fours(top)
        for index in range(top, end):
            if self.tries_left == 0:
                break
            cell = self.moves[index] & ((1 << _CELL_BITS) - 1)
            if self.position.can_foul(seat) and not self.position.fouls.stays_legal(cell):
                continue
            self.tries_left -= 1
            self.budget.spend(100)
            self.position.place(cell)
            plies = self.defend(depth, end)
            self.position.lift(cell)
            if plies:
                self.best = cell
                self.add_to_zone(cell)
                self.add_counters_to_zone(1 - seat)
                return plies + 1
        if self.tries_left or depth == 0:
            self.failures[slot] = key
        return 0

    def defend(self, depth: int, top: int) -> int:
        """The plies of the longest defence to the four that the mover faces, or 0 if one holds."""
        seat = self.position.mover
        if self.position.count(seat, 1):
            return 0
        window = self.position.window(1 - seat, 1, 0)
        plies = self.block(self.position.free_sum[window], depth, top)
        other = self.position.closing_cell(1 - seat, window)
        if plies and other >= 0:
            other_plies = self.block(other, depth, top)
            plies = max(plies, other_plies) if other_plies else 0
        if plies:
            self.add_four_to_zone(window)
        return plies

    def block(self, cell: int, depth: int, top: int) -> int:
        """The plies in which the mover loses after blocking on this cell, or 0."""
        if self.position.forbids(cell):
            self.rests_on_foul = True
            return 2
        self.position.place(cell)
        plies = self.attack(depth + 1, top)
        self.position.lift(cell)
        return plies + 1 if plies else 0

    def list_fours(self, top: int) -> int:
        """Push the mover's fours, likeliest first. Facing a four, only its block can be one."""
        seat, length = self.position.mover, self.geom.length
        forced = -1
        if self.position.count(1 - seat, 1):
            forced = self.position.free_sum[self.position.window(1 - seat, 1, 0)]
        self.listings += 1
        end = top
        for index in range(self.position.count(seat, 2)):
            window = self.position.window(seat, 2, index)
            for entry in range(window * length, (window + 1) * length):
                cell = self.geom.window_cells[entry]
                if self.position.owner[cell] >= 0 or self.listed[cell] == self.listings:
                    continue
                self.listed[cell] = self.listings
                if forced < 0 or cell == forced:
                    move, place = self.rank(cell) << _CELL_BITS | cell, end
                    while place > top and self.moves[place - 1] < move:
                        self.moves[place] = self.moves[place - 1]
                        place -= 1
                    self.moves[place] = move
                    end += 1
        return end

    def rank(self, cell: int) -> int:
        """How likely a four on this cell is to lead to a win.

        Two fours at once come first, and then a four that prepares most others.
        """
        rank, lists = 0, 4 * self.position.mover
        for entry in range(self.geom.through_start[cell], self.geom.through_start[cell + 1]):
            listed = self.position.list_of[self.geom.through[entry]]
            rank += 32 * (listed == lists + 2) + (listed == lists + 3)
        return rank

    def add_to_zone(self, cell: int) -> None:
        """Put a cell in the zone, unless it is there already or is -1."""
        if cell >= 0 and self.zoned[cell] != self.searches:
            self.zoned[cell] = self.searches
            self.zone[self.zone_size] = cell
            self.zone_size += 1

    def add_four_to_zone(self, window: int) -> None:
        """Put in the zone the cells on which a stone would stop this four."""
        self.add_to_zone(self.position.free_sum[window])
        if self.position.closed_five_fails:
            self.add_to_zone(self.geom.flank_cells[2 * window])
            self.add_to_zone(self.geom.flank_cells[2 * window + 1])

    def add_counters_to_zone(self, seat: int) -> None:
        """Put in the zone the cells on which the seat would make a four."""
        length = self.geom.length
        for index in range(self.position.count(seat, 2)):
            window = self.position.window(seat, 2, index)
            for entry in range(window * length, (window + 1) * length):
                if self.position.owner[self.geom.window_cells[entry]] < 0:
                    self.add_to_zone(self.geom.window_cells[entry])
