"""Counts the games from a position, visiting each position once and each mirror image never.

It goes forward a move at a time, and counts the ways to reach each position of the next *layer*.
A position is kept only as a node with its parent and its last move. A layer's nodes stand in the
order of their parents, so the board gets from one to the next by a few moves back and forth.
"""

from collections.abc import Sequence

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import GOING_ON, Board
from tttlang.engine.search import Search, random_keys

_GOING_ON = GOING_ON
_MOST_GAMES = 1 << 62
_NODE_BYTES = 30
_LOW_HALF = 0xFFFFFFFF


class GameCounter(Search):
    """The search that counts games by length and winner, within `memory` bytes."""

    def __init__(self, board: Board, symmetries: Sequence[int], memory: int) -> None:
        """Start at an unfinished position. `symmetries` are as `Board.turned_key` takes them."""
        Search.__init__(self)
        self.board = board
        self.board.budget = self.budget
        self.root_moves, self.overflowed = self.board.move_count, False
        self.longest = 0
        self.legal = zeros("i", self.board.cells)
        self.totals = zeros("q", (self.board.max_moves + 1) * (self.board.players + 1))

        self.room = max(1, min(memory // _NODE_BYTES, 1 << 30))
        self.keys, self.ways = zeros("Q", self.room), zeros("q", self.room)
        self.parents, self.cells = zeros("i", self.room), zeros("h", self.room)
        self.used, self.ways[0] = 1, 1
        # A hash table of the next layer's nodes. Earlier nodes count as empty slots.
        self.index, self.slots = zeros("i", 2 * self.room), 0
        # path[:depth + 1] are the nodes whose moves are on the board.
        self.path, self.depth = zeros("i", self.board.max_moves + 1), 0

        # The stones' key under each symmetry, at each depth.
        self.views, self.symmetries = len(symmetries), zeros("i", len(symmetries))
        self.stones_keys = zeros("Q", (self.board.max_moves + 2) * self.views)
        self.zobrist = random_keys(0, self.board.cells * self.board.players)
        self.images = zeros("i", self.board.cells * self.views)
        for view in range(self.views):
            self.symmetries[view] = symmetries[view]
            for cell in range(self.board.cells):
                image = self.board.turned(cell, self.symmetries[view])
                self.images[cell * self.views + view] = image
        for cell in range(self.board.cells):
            if self.board.stones[cell] < self.board.players:
                self.flip(0, cell, self.board.stones[cell])

    def games(self, moves: int, seat: int) -> int:
        """How many games the seat wins after so many more moves. Seat `players` has the draws."""
        return self.totals[moves * (self.board.players + 1) + seat]

    def work(self) -> None:
        """Count the games. It halts if the memory is full or a total overflows."""
        first, end, depth = 0, 1, 0
        while first < end:
            self.slots = 2 * min(self.room, (end - first) * self.board.cells)
            for node in range(first, end):
                self.go_to(node, depth)
                self.expand(node, end)
                if self.budget.halted:
                    return
            first, end, depth = end, self.used, depth + 1
        self.longest = depth

    def go_to(self, node: int, depth: int) -> None:
        """Bring the board to a node, by way of the last ancestor that it shares with this one."""
        level = depth
        while level > self.depth or self.path[level] != node:
            self.path[level] = node
            node, level = self.parents[node], level - 1
        self.board.return_to(self.root_moves + level)
        self.budget.effort += 20 * (depth - level)
        while level < depth:
            level += 1
            self.board.play(self.cells[self.path[level]])
            self.follow_keys(level)
        self.depth = depth

    def expand(self, node: int, layer: int) -> None:
        """Pass a node's ways on to the totals, and to the next layer, which begins at `layer`."""
        count, players = self.board.legal_cells(self.legal, 0), self.board.players
        self.budget.spend(self.board.cells + 40 * count)
        for index in range(count):
            if self.budget.halted:
                return
            outcome = self.board.play(self.legal[index])
            if outcome == _GOING_ON:
                at = self.node_after(node, self.legal[index], layer)
                self.ways[at] = games = self.ways[at] + self.ways[node]
            else:
                at = (self.depth + 1) * (players + 1) + min(outcome, players)
                self.totals[at] = games = self.totals[at] + self.ways[node]
            self.board.take_back()
            if games >= _MOST_GAMES:
                self.budget.halted = self.overflowed = True

    def node_after(self, parent: int, cell: int, layer: int) -> int:
        """The node of the move just made, which is new unless the layer has it or its image."""
        self.follow_keys(self.depth + 1)
        key = 0
        for view in range(self.views):
            stones_key = self.stones_keys[(self.depth + 1) * self.views + view]
            key = max(key, self.board.turned_key(stones_key, self.symmetries[view]))
        # The high bits of a maximum are far from even, so the low ones choose the slot.
        slot = ((key & _LOW_HALF) * self.slots) >> 32
        while self.index[slot] >= layer:
            if self.keys[self.index[slot]] == key:
                return self.index[slot]
            slot = slot + 1 if slot + 1 < self.slots else 0
        if self.used == self.room:
            self.budget.halted = True
            return 0
        self.index[slot] = node = self.used
        self.keys[node], self.parents[node], self.cells[node] = key, parent, cell
        self.used += 1
        return node

    def follow_keys(self, depth: int) -> None:
        """Work out the stones' keys at this depth, from the move just made."""
        for at in range(depth * self.views, (depth + 1) * self.views):
            self.stones_keys[at] = self.stones_keys[at - self.views]
        last = self.board.move_count - 1
        self.flip(depth, self.board.played[last], self.board.movers[last])
        for index in range(self.board.lifted_count()):
            self.flip(depth, self.board.lifted_cell(index), self.board.lifted_seat(index))

    def flip(self, depth: int, cell: int, seat: int) -> None:
        """Add a stone to the keys at a depth, or take it out."""
        for view in range(self.views):
            stone = self.images[cell * self.views + view] * self.board.players + seat
            self.stones_keys[depth * self.views + view] ^= self.zobrist[stone]
