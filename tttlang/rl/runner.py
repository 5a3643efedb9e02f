"""Plays the environments' games on the engine's board, and writes observations as bytes.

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
    """Write 1 for each cell that has this owner, and 0 for the rest.

    It is a function of its own so that the C compiler vectorises the loop.
    """
    for cell in range(cells):
        out[start + cell] = owners[cell] == owner


class GameRunner:
    """Plays one game after another, for an agent that has `seat`."""

    def __init__(
        self, board: PlayoutBoard, planes: Numbers, mask: Numbers, seat: int, replies: bool
    ) -> None:
        """Observations go into `planes` and `mask`. With `replies`, other seats move at random."""
        self.board, self.planes, self.mask = board, planes, mask
        self.cells, self.players = self.board.cells, self.board.players
        self.draws_seat, self.has_every_seat = seat == ANY_SEAT, seat == EVERY_SEAT
        self.seat, self.replies = max(seat, 0), replies
        self.owners = zeros("B", self.cells)
        self.order, self.places = zeros("h", self.cells), zeros("h", self.cells)
        self.spots = zeros("h", self.cells)
        for cell in range(self.cells):
            self.spots[cell] = self.board.spot_of(cell)
        self.rng = SplitMix(0)
        self.games = self.bot_seed = 0
        self.board.set_root()
        self.clear()
        self.is_over = True

    def seed(self, seed: int) -> None:
        """Start the random numbers afresh. They go on from game to game."""
        self.rng = SplitMix(seed)

    def moves(self, first: int) -> list[int]:
        """The cells of the present game's moves, from move number `first` on."""
        return [self.order[turn] for turn in range(first, self.count)]

    def saved(self) -> tuple[Any, ...]:
        """All that `restore` needs to make another runner go on exactly as this one would.

        Stored pickles hold this tuple, so its form must not change.
        """
        order = [self.order[place] for place in range(self.cells)]
        seeds = self.bot_seed, self.rng.state
        return order, self.count, self.seat, self.illegal_mover, self.is_over, seeds

    def restore(self, saved: tuple[Any, ...]) -> None:
        """Go to the state that `saved` gave."""
        order, count, seat, illegal_mover, is_over, seeds = saved
        self.clear()
        for place in range(self.cells):
            self.swap(place, self.places[order[place]])
        for place in range(count):
            self.play(self.order[place])
        self.seat, self.illegal_mover, self.is_over = seat, illegal_mover, is_over
        self.bot_seed, self.rng.state = seeds

    def clear(self) -> None:
        """Empty the board for the next game."""
        self.board.return_to_root()
        for cell in range(self.cells):
            self.owners[cell] = _FREE
            self.order[cell] = self.places[cell] = cell
        self.count = self.mover = 0
        self.winner = self.illegal_mover = -1
        self.is_over = False
        self.games += 1

    def begin(self) -> None:
        """Start the next game, with any random moves that come before the agent's first."""
        self.clear()
        self.bot_seed = self.rng.bits()
        if self.draws_seat:
            self.seat = self.rng.below(self.players)
        self.make_replies()

    def act(self, cell: int) -> None:
        """Play the agent's move, and any random replies to it."""
        self.play(cell)
        self.make_replies()

    def make_replies(self) -> None:
        """Bring the turn back to the agent, if the runner plays the other seats or none does."""
        if self.has_every_seat:
            self.seat = self.mover
        while self.replies and self.mover != self.seat and not self.is_over:
            self.play(self.random_cell())

    def play(self, cell: int) -> bool:
        """The mover takes a cell, or forfeits if it is taken already. True if the game ends."""
        if self.owners[cell] != _FREE:
            self.illegal_mover = self.mover
        else:
            self.owners[cell] = self.mover
            self.swap(self.count, self.places[cell])
            self.count += 1
            self.winner = self.board.move(self.spots[cell])
            self.mover = self.board.mover
        self.is_over = self.winner >= 0 or self.illegal_mover >= 0 or self.count == self.cells
        return self.is_over

    def swap(self, one: int, other: int) -> None:
        """Exchange two places of `order`."""
        self.order[one], self.order[other] = self.order[other], self.order[one]
        self.places[self.order[one]], self.places[self.order[other]] = one, other

    def random_cell(self) -> int:
        """A free cell that is no foul or, if they all are, one of those."""
        for first in range(self.count, self.cells):
            place = first + self.rng.below(self.cells - first)
            if not self.is_foul(self.order[place]):
                return self.order[place]
            self.swap(first, place)  # Out of the next draw.
        return self.order[self.count]

    def is_foul(self, cell: int) -> bool:
        """Whether the mover would foul on this free cell."""
        return self.mover == self.board.fouling_seat and self.board.fouls.is_foul(cell)

    def reward(self, seat: int) -> int:
        """The seat's reward: 1 for a win, -1 for a loss or its own illegal move, and else 0."""
        if self.illegal_mover >= 0:
            return -1 if seat == self.illegal_mover else 0
        return 0 if self.winner < 0 else 1 if seat == self.winner else -1

    def last_reward(self) -> int:
        """The reward of the seat for which the agent made its latest move."""
        if self.has_every_seat and self.winner >= 0:
            return self.reward(self.owners[self.order[self.count - 1]])
        return self.reward(self.seat)

    def write_observation(self, seat: int) -> None:
        """Write what a seat sees into `planes` and `mask`.

        There is a plane for its stones, one for each later seat's, and one for the free cells.
        """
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
        """Take Black's fouls out of the mask, unless no other cell is free."""
        legal = 0
        for place in range(self.count, self.cells):
            self.mask[self.order[place]] = not self.is_foul(self.order[place])
            legal += self.mask[self.order[place]]
        if not legal:  # There is no passing, so Black must choose one of them.
            _mark(self.owners, _FREE, self.mask, 0, self.cells)


def step_all(runners: list[GameRunner], actions: Numbers) -> None:
    """Play an action in each game, or begin the next game where one is over."""
    for number in range(len(runners)):
        runner = runners[number]
        if not (runner.is_over or 0 <= actions[number] < runner.cells):
            last = runner.cells - 1
            raise ValueError(f"an action is 0 to {last}, not {actions[number]} (in game {number})")
    for number in range(len(runners)):
        runner = runners[number]
        if runner.is_over:
            runner.begin()
        else:
            runner.act(actions[number])


def report_all(
    runners: list[GameRunner], rewards: Numbers, ends: Numbers, illegal_moves: Numbers
) -> None:
    """Write each game's observation, its reward, and whether and how it has ended."""
    for number in range(len(runners)):
        runner = runners[number]
        runner.write_observation(runner.seat)
        rewards[number] = runner.last_reward()
        ends[number], illegal_moves[number] = runner.is_over, runner.illegal_mover >= 0
