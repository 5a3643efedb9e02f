"""Answers one question under any rules: can this seat force a win within so many choices?

It is a fail-soft, null-window alpha-beta search on the length of the win. It is not negamax, since
a player may choose twice in a row, and may lose by their own choice. Instead it asks each position
who is to move: the attacker needs one choice that wins in time, and the defender one that does not.

A length that is within the depth means that the win takes at most so long. Any other means that it
takes at least so long. The search keeps its own stack, since a game may be very long.
"""

from tttlang.engine.any_rules.move_order import MoveOrder
from tttlang.engine.any_rules.win_table import NEVER, WinTable
from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import GOING_ON, Board
from tttlang.engine.general.boards.layout import Layout
from tttlang.engine.search import Search

UNLIMITED = NEVER - 1
"""A depth that no line reaches."""
ALL, NEAR, THREATS = range(3)
"""Which of the attacker's choices are tried: all, those beside their own stones, or those that
threaten to win with the next. Short of all, only a win is a proof."""

_NEVER, _GOING_ON, _ALL, _THREATS = NEVER, GOING_ON, ALL, THREATS
_OPEN = -1  # In place of a length, for a position whose choices are still to be searched.
_MOST_PLIES, _BYTES_A_PLY = 20_000, 40
_SHALLOW = 2  # With less depth than this left, the table costs more than it saves.
_SORTED_CHOICES = 12  # If so many have failed, all are likely to, and their order does not matter.
_HINT, _BLOCK, _PUT_OFF = 1 << 30, 1 << 29, -1
_PLIES_WITH_MARKS = 24


class WinSearch(Search):
    """One thread's search, with a stack of at most `memory` bytes."""

    def __init__(
        self, board: Board, layout: Layout, table: WinTable, images: Numbers, memory: int
    ) -> None:
        """`images` holds the image of every cell under each of the rules' symmetries in turn."""
        Search.__init__(self)
        board.budget = self.budget
        self.board, self.table, self.images = board, table, images
        self.order = MoveOrder(board, layout)
        # The question.
        self.attacker, self.attacks_tried, self.depth = 0, ALL, 0
        self.counts_defences = True
        self.root_symmetries = 0
        """A bit for each symmetry of `images` that leaves the position as it is."""
        self.winner_moves_last = False
        """Whether the rules let nobody lose by their own choice."""
        self.has_company = False
        """Whether other threads are at work on the same question."""
        # The answer.
        self.length, self.best, self.is_too_deep = 0, -1, False

        plies = self.most_plies = min(board.max_moves, _MOST_PLIES, memory // 2 // _BYTES_A_PLY)
        # The choices that each position of the line has left lie one after another in `cells`,
        # from its `nexts` to its `ends`.
        self.room = max(min(memory // 16, (plies + 2) * board.cells), 4 * board.cells)
        self.cells, self.scores = zeros("i", self.room), zeros("i", self.room)
        self.firsts, self.nexts = zeros("i", plies + 2), zeros("i", plies + 2)
        self.ends, self.symmetries = zeros("i", plies + 2), zeros("i", plies + 2)
        self.depths, self.lengths = zeros("i", plies + 2), zeros("i", plies + 2)
        self.keys, self.nodes_before = zeros("Q", plies + 2), zeros("q", plies + 2)

    def work(self) -> None:
        """Find `length`, and as `best` the cell with which the mover gets their way, or -1."""
        self.salt = self.board.mixed(self.attacker, 2 * self.attacks_tried + self.counts_defences)
        self.symmetries[0], self.best, self.is_too_deep = self.root_symmetries, -1, False
        ply, length = 0, self.enter(0, self.depth)
        while (ply or length == _OPEN) and not self.budget.halted:
            if length != _OPEN:
                self.board.take_back()
                ply -= 1
                length = self.back_up(ply, length)
            elif self.nexts[ply] == self.ends[ply]:
                length = self.leave(ply, self.lengths[ply], -1)
            elif self.descend(ply):
                ply += 1
                length = self.enter(ply, self.depths[ply - 1])
        for _ in range(ply):
            self.board.take_back()
        self.length = length

    def enter(self, ply: int, depth: int) -> int:
        """Begin on an unfinished position. Gives its length if that needs no deeper search."""
        attacks, cost = self.board.mover == self.attacker, self.cost()
        least = cost + (self.winner_moves_last and not attacks)
        if self.budget.spend(8) or least > depth:
            return least
        # After most defences the same choice wins as after the last, and trying it costs far less
        # than listing a large board's cells.
        killer = self.order.killer()
        if ply and attacks and killer >= 0 and self.board.is_legal(killer):  # noqa: SIM102
            if self.board.outcome_of(killer) == self.attacker:
                return cost
        self.depths[ply], self.nodes_before[ply] = depth - cost, self.budget.nodes
        if depth < _SHALLOW and self.counts_defences:
            self.keys[ply] = 0
            return self.list_choices(ply, -1)
        key = self.keys[ply] = self.board.key() ^ self.salt
        known = self.table.probe(key)
        least, most = known & 0xFFFF, known >> 16 & 0xFFFF
        # The table's choice may have been for another depth, so the root finds its own.
        if ply and (most <= depth or least > depth):
            return most if most <= depth else least
        if self.has_company and ply < _PLIES_WITH_MARKS:
            self.table.mark_busy(key, True)
        return self.list_choices(ply, (known >> 32 & 0xFFFF) - 1)

    def cost(self) -> int:
        """What the mover's choice adds to the length."""
        return self.counts_defences or self.board.mover == self.attacker

    def list_choices(self, ply: int, hint: int) -> int:
        """List the choices that go on with the game, unless one ends it the mover's way."""
        attacks = self.board.mover == self.attacker
        first = end = self.ends[ply - 1] if ply else 0
        if first + self.board.cells > self.room or ply > self.most_plies:
            self.is_too_deep = self.budget.halted = True
            return 0
        count = self.board.legal_cells(self.cells, first)
        self.budget.nodes += count
        self.budget.effort += 4 * count
        if self.attacks_tried == _THREATS and not attacks and not self.is_threatened(first, count):
            return self.leave(ply, _NEVER, -1)
        for index in range(first, first + count):
            cell = self.cells[index]
            outcome = self.board.outcome_of(cell)
            if outcome == _GOING_ON:
                self.cells[end] = cell
                end += 1
            elif (outcome == self.attacker) == attacks:
                self.order.reward(cell, 0)
                return self.leave(ply, 0 if attacks else _NEVER, cell)
        if (
            end > first
            and self.depths[ply] == 0
            and (self.counts_defences or self.winner_moves_last)
        ):
            return self.leave(ply, 1, -1 if attacks else self.cells[first])

        count, end = end - first, first
        for index in range(first, first + count):
            cell = self.cells[index]
            if self.is_worth_trying(ply, cell):
                self.cells[end], self.scores[end] = cell, self.order.score(cell)
                if cell == hint:
                    self.scores[end] = _HINT
                elif self.board.would_win(cell, 1 - self.board.mover):
                    self.scores[end] = _BLOCK
                end += 1
        self.firsts[ply], self.nexts[ply], self.ends[ply] = first, first, end
        # The length after the mover's best choice so far. The attacker lowers it; the other raises.
        self.lengths[ply] = _NEVER if attacks else 0
        return _OPEN

    def is_worth_trying(self, ply: int, cell: int) -> bool:
        """Whether the question allows the choice, and it is the first of its mirror images."""
        if self.symmetries[ply]:
            for symmetry in range(1, 8):
                if self.symmetries[ply] >> symmetry & 1:  # noqa: SIM102
                    if self.images[symmetry * self.board.cells + cell] < cell:
                        return False
        if self.attacks_tried == _ALL or self.board.mover != self.attacker:
            return True
        return self.order.is_near(cell, self.attacker, self.attacks_tried)

    def is_threatened(self, first: int, count: int) -> bool:
        """Whether the attacker could win on one of these listed cells, if it were their turn."""
        for index in range(first, first + count):
            if self.board.would_win(self.cells[index], self.attacker):
                return True
        return False

    def next_choice(self, ply: int) -> int:
        """Bring the most promising of the choices that are left to the front, and give it."""
        at = best = self.nexts[ply]
        if at - self.firsts[ply] < _SORTED_CHOICES:
            # The cell with which the rival refuted the last choice is often the one to take.
            reply = self.order.killers[self.board.move_count + 1] - 1
            for index in range(at, self.ends[ply]):
                if self.cells[index] == reply and at > self.firsts[ply] and self.scores[index] >= 0:
                    best = index
                    break
                if self.scores[index] > self.scores[best]:
                    best = index
        self.cells[at], self.cells[best] = self.cells[best], self.cells[at]
        self.scores[at], self.scores[best] = self.scores[best], self.scores[at]
        return self.cells[at]

    def descend(self, ply: int) -> bool:
        """Make the next choice, unless another thread is busy with it and it can be put off."""
        cell, at = self.next_choice(ply), self.nexts[ply]
        self.board.play(cell)
        # All threads take the first choice, since it usually settles the position alone.
        if self.has_company and ply < _PLIES_WITH_MARKS and at > self.firsts[ply]:  # noqa: SIM102
            if self.scores[at] != _PUT_OFF and self.table.is_busy(self.board.key() ^ self.salt):
                self.board.take_back()
                for index in range(at + 1, self.ends[ply]):
                    self.cells[index - 1] = self.cells[index]
                    self.scores[index - 1] = self.scores[index]
                self.cells[self.ends[ply] - 1], self.scores[self.ends[ply] - 1] = cell, _PUT_OFF
                return False
        self.nexts[ply] = at + 1
        kept = self.symmetries[ply]
        for symmetry in range(8 if kept else 0):
            if kept >> symmetry & 1 and self.images[symmetry * self.board.cells + cell] != cell:
                kept ^= 1 << symmetry
        self.symmetries[ply + 1] = kept
        return True

    def back_up(self, ply: int, found: int) -> int:
        """Take in the length after the latest choice. Gives the position's, if that settles it."""
        attacks, cell = self.board.mover == self.attacker, self.cells[self.nexts[ply] - 1]
        if (found <= self.depths[ply]) == attacks:
            # Where any choice will do, the first one does, and that says nothing of the cell.
            self.order.reward(cell, 16 * (self.nexts[ply] - 1 > self.firsts[ply]))
            return self.leave(ply, found, cell)
        if (found < self.lengths[ply]) == attacks:
            self.lengths[ply] = found
        return _OPEN

    def leave(self, ply: int, found: int, best: int) -> int:
        """Finish a position whose best choice leaves a win of this length, and give its own."""
        length = min(found + self.cost(), _NEVER)
        if ply == 0:
            self.best = best
        if self.keys[ply] and not self.budget.halted:
            known = self.table.probe(self.keys[ply])
            least, most, hint = known & 0xFFFF, known >> 16 & 0xFFFF, known >> 32 & 0xFFFF
            if found <= self.depths[ply]:
                most = min(most, length)
            else:
                least = max(least, length)
            if best >= 0:
                hint = best + 1
            work, nodes = 1, self.budget.nodes - self.nodes_before[ply]
            while nodes >> work:
                work += 1
            work = max(work, known >> 48)
            self.table.store(self.keys[ply], work << 48 | hint << 32 | most << 16 | least)
            if self.has_company and ply < _PLIES_WITH_MARKS:
                self.table.mark_busy(self.keys[ply], False)
        return length
