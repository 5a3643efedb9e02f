"""Games that are played on the engine's board and written out as bytes, for NumPy to look at.

This is the compiled part of the environments. It knows no rules, which are the board's, and no
NumPy: its buffers are plain ones, so that it builds without that library.

`order` holds every cell once. The moves so far come first, and the free cells after them:

    order   4 0 7 | 3 1 5 6 2 8      count = 3

So a move is one swap, and a random move is one draw.
"""

from typing import Any

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.playout_board import PlayoutBoard
from tttlang.engine.search import SplitMix

# What `seat` may be besides a seat: one that is drawn for each game, or all of them in turn.
ANY_SEAT, EVERY_SEAT = -1, -2
_FREE = 255


def _mark(owners: Numbers, owner: int, out: Numbers, start: int, cells: int) -> None:
    """A function of its own, so that the C compiler makes the loop take many cells at a time."""
    for cell in range(cells):
        out[start + cell] = owners[cell] == owner


class Table:
    """One game after another. The agent has `seat`, and `show` writes what a seat sees."""

    def __init__(
        self, board: PlayoutBoard, planes: Numbers, mask: Numbers, seat: int, replies: bool
    ) -> None:
        """With `replies`, the table itself moves for the other seats, at random."""
        self.board, self.planes, self.mask = board, planes, mask
        self.cells, self.players = self.board.cells, self.board.players
        self.draws_seat, self.has_every_seat = seat == ANY_SEAT, seat == EVERY_SEAT
        self.seat, self.replies = max(seat, 0), replies
        self.owners = zeros("B", self.cells)
        self.order, self.places = zeros("h", self.cells), zeros("h", self.cells)
        self.spots = zeros("h", self.cells)
        for cell in range(self.cells):
            self.spots[cell] = self.board.spot_of(cell)
        self.dice = SplitMix(0)
        self.games = self.bot_seed = 0
        self.board.set_root()
        self.clear()
        self.is_over = True

    def seed(self, seed: int) -> None:
        self.dice = SplitMix(seed)

    def moves(self, first: int) -> list[int]:
        return [self.order[turn] for turn in range(first, self.count)]

    def saved(self) -> tuple[Any, ...]:
        """All that `restore` needs to make another table go on exactly as this one would."""
        order = [self.order[place] for place in range(self.cells)]
        seeds = self.bot_seed, self.dice.state
        return order, self.count, self.seat, self.offender, self.is_over, seeds

    def restore(self, saved: tuple[Any, ...]) -> None:
        order, count, seat, offender, is_over, seeds = saved
        self.clear()
        for place in range(self.cells):
            self.swap(place, self.places[order[place]])
        for place in range(count):
            self.play(self.order[place])
        self.seat, self.offender, self.is_over = seat, offender, is_over
        self.bot_seed, self.dice.state = seeds

    def clear(self) -> None:
        self.board.return_to_root()
        for cell in range(self.cells):
            self.owners[cell] = _FREE
            self.order[cell] = self.places[cell] = cell
        self.count = self.mover = 0
        self.winner = self.offender = -1
        self.is_over = False
        self.games += 1

    def begin(self) -> None:
        self.clear()
        self.bot_seed = self.dice.bits()
        if self.draws_seat:
            self.seat = self.dice.below(self.players)
        self.pass_turn()

    def act(self, cell: int) -> None:
        """The agent's move, and the replies to it."""
        self.play(cell)
        self.pass_turn()

    def pass_turn(self) -> None:
        if self.has_every_seat:
            self.seat = self.mover
        while self.replies and self.mover != self.seat and not self.is_over:
            self.play(self.random_cell())

    def play(self, cell: int) -> bool:
        """The mover takes a cell, or forfeits if it is taken already. True if the game ends."""
        if self.owners[cell] != _FREE:
            self.offender = self.mover
        else:
            self.owners[cell] = self.mover
            self.swap(self.count, self.places[cell])
            self.count += 1
            self.winner = self.board.move(self.spots[cell])
            self.mover = self.board.mover
        self.is_over = self.winner >= 0 or self.offender >= 0 or self.count == self.cells
        return self.is_over

    def swap(self, one: int, other: int) -> None:
        self.order[one], self.order[other] = self.order[other], self.order[one]
        self.places[self.order[one]], self.places[self.order[other]] = one, other

    def random_cell(self) -> int:
        """A free cell that is no foul or, if they all are, one of those."""
        for first in range(self.count, self.cells):
            place = first + self.dice.below(self.cells - first)
            if not self.is_foul(self.order[place]):
                return self.order[place]
            self.swap(first, place)  # Out of the next draw.
        return self.order[self.count]

    def is_foul(self, cell: int) -> bool:
        return self.mover == self.board.fouling_seat and self.board.fouls.is_foul(cell)

    def reward(self, seat: int) -> int:
        if self.offender >= 0:
            return -1 if seat == self.offender else 0
        return 0 if self.winner < 0 else 1 if seat == self.winner else -1

    def last_reward(self) -> int:
        """That of whoever made the agent's latest move."""
        if self.has_every_seat and self.winner >= 0:
            return self.reward(self.owners[self.order[self.count - 1]])
        return self.reward(self.seat)

    def show(self, seat: int) -> None:
        """A plane for this seat's stones, one for each later seat's, and one for the free cells."""
        cells, players = self.cells, self.players
        for turn in range(players):
            _mark(self.owners, (seat + turn) % players, self.planes, turn * cells, cells)
        _mark(self.owners, _FREE, self.planes, players * cells, cells)
        may_move = seat == self.mover and not self.is_over
        # No cell belongs to seat `players`, which leaves the mask empty.
        _mark(self.owners, _FREE if may_move else players, self.mask, 0, cells)
        if may_move and seat == self.board.fouling_seat:
            self.mask_fouls()

    def mask_fouls(self) -> None:
        legal = 0
        for place in range(self.count, self.cells):
            self.mask[self.order[place]] = not self.is_foul(self.order[place])
            legal += self.mask[self.order[place]]
        if not legal:  # There is no passing, so Black must choose one of them.
            _mark(self.owners, _FREE, self.mask, 0, self.cells)


def step_all(tables: list[Table], actions: Numbers) -> None:
    """Plays an action at each table, or begins the next game where one is over."""
    for number in range(len(tables)):
        table = tables[number]
        if not (table.is_over or 0 <= actions[number] < table.cells):
            last = table.cells - 1
            raise ValueError(f"an action is 0 to {last}, not {actions[number]} (in game {number})")
    for number in range(len(tables)):
        table = tables[number]
        if table.is_over:
            table.begin()
        else:
            table.act(actions[number])


def report_all(tables: list[Table], rewards: Numbers, ends: Numbers, offences: Numbers) -> None:
    """Shows each agent its game, and tells how that stands."""
    for number in range(len(tables)):
        table = tables[number]
        table.show(table.seat)
        rewards[number] = table.last_reward()
        ends[number], offences[number] = table.is_over, table.offender >= 0
