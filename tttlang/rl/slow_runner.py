"""Plays the environments' games on `Game`, and so under any rules and from any position.

It has the interface of the compiled `runner`, which knows only plain games on an empty board.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tttlang.engine.general.arrays import Numbers
from tttlang.game import Game, Player
from tttlang.game.errors import IllegalChoice
from tttlang.game.rng import Rng
from tttlang.rl.observations import next_seat, point_of
from tttlang.rl.planes import mask_of, planes_of
from tttlang.rl.runner import ANY_SEAT, EVERY_SEAT

_MOST_FALSE_STARTS = 200


class SlowRunner:
    """Plays one game after another from `start`, for an agent that has `seat`.

    Seats count from whoever is to move at the start.
    """

    def __init__(
        self, start: Game, planes: NDArray[Any], mask: NDArray[np.int8], seat: int, replies: bool
    ) -> None:
        """Observations go into `planes` and `mask`. With `replies`, other seats move at random."""
        self._start, self._planes, self._mask, self._replies = start, planes, mask, replies
        self._first, self._seats = next_seat(start), start.rules.seats
        self._draws_seat, self._has_every_seat = seat == ANY_SEAT, seat == EVERY_SEAT
        self._rng = Rng(0)
        self._false_starts: int | None = None
        """How many games in a row have ended without the agent, or None once it has had a turn."""
        self.game, self.cells, self.seat = start, len(mask), max(seat, 0)
        self.games = self.bot_seed = 0
        self.illegal_mover, self.is_over = -1, True

    @property
    def mover(self) -> int:
        """The seat that is to move or, once the game has ended, the one after the last mover."""
        return (next_seat(self.game) - self._first) % self._seats

    def seed(self, seed: int) -> None:
        """Start the random numbers afresh. They go on from game to game."""
        self._rng = Rng(seed)

    def saved(self) -> tuple[Any, ...]:
        """All that `restore` needs to make another runner go on exactly as this one would.

        Stored pickles hold this tuple, so its form must not change.
        """
        return self.game, self.seat, self.illegal_mover, self.is_over, self.bot_seed, self._rng

    def restore(self, saved: tuple[Any, ...]) -> None:
        """Go to the state that `saved` gave."""
        self.game, self.seat, self.illegal_mover, self.is_over, self.bot_seed, self._rng = saved

    def begin(self) -> None:
        """Start the next game, with any random moves that come before the agent's first."""
        self._false_starts = None if self._has_every_seat else 0
        self._set_up()
        self._make_replies()

    def act(self, cell: int) -> None:
        """Play the agent's move, and any random replies to it."""
        self.play(cell)
        self._make_replies()

    def play(self, cell: int) -> bool:
        """The mover takes a cell, or forfeits if that is illegal. True if the game ends."""
        if self.mover == self.seat:
            self._false_starts = None
        try:
            self.game = self.game.play(point_of(self.game, cell))
        except IllegalChoice:
            self.illegal_mover = self.mover
        self.is_over = bool(self.game.outcome) or self.illegal_mover >= 0
        if self.is_over and self._false_starts is not None:
            # A reset cannot say that its game is over, so the others' win is played again.
            self._false_starts += 1
            if self._false_starts == _MOST_FALSE_STARTS:
                raise ValueError(f"this game is over before seat {self.seat} has a move")
            self._set_up()
        return self.is_over

    def reward(self, seat: int) -> int:
        """The seat's reward: 1 for a win, -1 for a loss or its own illegal move, and else 0."""
        if self.illegal_mover >= 0:
            return -1 if seat == self.illegal_mover else 0
        winner = self.game.winner
        return 0 if winner is None else 1 if seat == self._seat_of(winner) else -1

    def last_reward(self) -> int:
        """The reward of the seat for which the agent made its latest move."""
        if self._has_every_seat and self.game.winner and (last := self.game.last_choice):
            return self.reward(self._seat_of(last.player))
        return self.reward(self.seat)

    def write_observation(self, seat: int) -> None:
        """Write what a seat sees into `planes` and `mask`."""
        self._planes[:] = planes_of(self.game, (self._first + seat) % self._seats)
        self._mask[:] = mask_of(self.game) if seat == self.mover and not self.is_over else 0

    def _set_up(self) -> None:
        self.game, self.illegal_mover, self.is_over = self._start, -1, False
        self.games += 1
        self.bot_seed = self._rng.bits()
        if self._draws_seat:
            self.seat = self._rng.below(self._seats)

    def _make_replies(self) -> None:
        """Bring the turn back to the agent, if the runner plays the other seats or none does."""
        if self._has_every_seat:
            self.seat = self.mover
        while self._replies and self.mover != self.seat and not self.is_over:
            self.play(self._rng.pick(mask_of(self.game).nonzero()[0].tolist()))

    def _seat_of(self, player: Player) -> int:
        return (self.game.number_of(player) - 1 - self._first) % self._seats


# The compiled functions of these names take only compiled runners.
def step_all(runners: list[SlowRunner], actions: Numbers) -> None:
    """Play an action in each game, or begin the next game where one is over."""
    for number, runner in enumerate(runners):
        if not (runner.is_over or 0 <= actions[number] < runner.cells):
            last = runner.cells - 1
            raise ValueError(f"an action is 0 to {last}, not {actions[number]} (in game {number})")
    for number, runner in enumerate(runners):
        if runner.is_over:
            runner.begin()
        else:
            runner.act(actions[number])


def report_all(
    runners: list[SlowRunner], rewards: Numbers, ends: Numbers, illegal_moves: Numbers
) -> None:
    """Write each game's observation, its reward, and whether and how it has ended."""
    for number, runner in enumerate(runners):
        runner.write_observation(runner.seat)
        rewards[number] = runner.last_reward()
        ends[number], illegal_moves[number] = runner.is_over, runner.illegal_mover >= 0
