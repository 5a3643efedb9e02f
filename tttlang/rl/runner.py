"""Plays the environments' games on the engine's board.

It is compiled, and knows no rules, which are the board's. Its seats count from whoever is to move
at the start, and the board's from whoever made the first choice.

For random replies where cells only ever fill up, `order` holds each that is free at the start. The
moves so far come first, and then the free cells, so a move is one swap and a reply is one draw:

    order   4 0 7 | 3 1 5 6 2 8      count = 3
"""

from typing import Any

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import DRAW, GOING_ON, Board
from tttlang.engine.search import SplitMix
from tttlang.rl.observer import Observer

# What `seat` may be besides a seat: one that is drawn for each game, or all of them in turn.
ANY_SEAT, EVERY_SEAT = -1, -2
_GOING_ON, _DRAW = GOING_ON, DRAW
_MOST_FALSE_STARTS = 200


class GameRunner:
    """Plays one game after another from the board's position, for an agent that has `seat`."""

    def __init__(
        self, board: Board, observer: Observer, row: int, seat: int, replies: bool
    ) -> None:
        """Observations go into the observer's `row`. With `replies`, other seats move at random."""
        self.board, self.observer, self.row = board, observer, row
        self.cells, self.players = self.board.cells, self.board.players
        self.root_moves, self.first = self.board.move_count, self.board.mover
        self.draws_seat, self.has_every_seat = seat == ANY_SEAT, seat == EVERY_SEAT
        self.seat, self.replies = max(seat, 0), replies
        self.keeps_order = replies and self.board.allows_any_free_cell and not self.board.lifts
        self.order, self.places = zeros("i", self.cells), zeros("h", self.cells)
        self.rng = SplitMix(0)
        self.games = self.bot_seed = 0
        self.last_mover = 0
        # How many games in a row have ended without the agent, or -1 once it has had a turn.
        self.false_starts = -1
        self.clear()
        self.is_over = True

    def seed(self, seed: int) -> None:
        """Start the random numbers afresh. They go on from game to game."""
        self.rng = SplitMix(seed)

    def moves(self, first: int) -> list[int]:
        """The cells of the present game's moves, from its move number `first` on."""
        return [self.board.played[turn] for turn in range(first, self.board.move_count)]

    def saved(self) -> tuple[Any, ...]:
        """All that `restore` needs to make another runner go on exactly as this one would.

        Stored pickles hold this tuple, so its form must not change.
        """
        order = self.moves(self.root_moves)
        if self.keeps_order:
            order += [self.order[place] for place in range(self.count, self.listed)]
        seeds = self.bot_seed, self.rng.state
        return order, self.count, self.seat, self.illegal_mover, self.is_over, seeds

    def restore(self, saved: tuple[Any, ...]) -> None:
        """Go to the state that `saved` gave."""
        order, count, seat, illegal_mover, is_over, seeds = saved
        self.clear()
        for place in range(self.listed if self.keeps_order else 0):
            cell = order[place]
            self.swap(place, self.places[cell])
        for cell in order[:count]:
            self.play(cell)
        self.seat, self.illegal_mover, self.is_over = seat, illegal_mover, is_over
        self.bot_seed, self.rng.state = seeds

    def clear(self) -> None:
        """Bring the board back to the start for the next game."""
        self.board.return_to(self.root_moves)
        self.listed = self.board.legal_cells(self.order, 0) if self.keeps_order else 0
        for place in range(self.listed):
            self.places[self.order[place]] = place
        self.count = self.mover = 0
        self.winner = self.illegal_mover = -1
        self.is_over = False
        self.games += 1

    def begin(self) -> None:
        """Start the next game, with any random moves that come before the agent's first."""
        self.false_starts = -1 if self.has_every_seat else 0
        self.set_up()
        self.make_replies()

    def set_up(self) -> None:
        """Clear the board, and draw what is random about the next game."""
        self.clear()
        self.bot_seed = self.rng.bits()
        if self.draws_seat:
            self.seat = self.rng.below(self.players)

    def act(self, cell: int) -> None:
        """Play the agent's move, and any random replies to it."""
        self.play(cell)
        self.make_replies()

    def step(self, action: int) -> None:
        """Play the agent's move or, if the game is over, begin the next."""
        if self.is_over:
            self.begin()
        else:
            self.act(action)

    def make_replies(self) -> None:
        """Bring the turn back to the agent, if the runner plays the other seats or none does."""
        if self.has_every_seat:
            self.seat = self.mover
        while self.replies and self.mover != self.seat and not self.is_over:
            self.play(self.random_cell())

    def play(self, cell: int) -> bool:
        """The mover takes a cell, or forfeits if that is illegal. True if the game ends."""
        if self.mover == self.seat:
            self.false_starts = -1
        if self.board.is_legal(cell):
            self.make_move(cell)
        else:
            self.illegal_mover, self.is_over = self.mover, True
        if self.is_over and self.false_starts >= 0:
            # A reset cannot say that its game is over, so the others' win is played again.
            self.false_starts += 1
            if self.false_starts == _MOST_FALSE_STARTS:
                raise ValueError(f"this game is over before seat {self.seat} has a move")
            self.set_up()
        return self.is_over

    def make_move(self, cell: int) -> None:
        """The mover takes a legal cell."""
        if self.keeps_order:
            self.swap(self.count, self.places[cell])
        self.count += 1
        self.last_mover = self.mover
        outcome = self.board.play(cell)
        if outcome == _GOING_ON:
            self.mover = self.turned(self.board.mover, self.players - self.first)
            return
        # At the end the next seat looks on, even if the last one's turn was not used up.
        self.mover, self.is_over = self.turned(self.mover, 1), True
        if outcome != _DRAW:
            self.winner = self.turned(outcome, self.players - self.first)
        elif error := self.board.budget.error:  # A rule that the board had to ask has failed.
            self.board.budget.error = None
            raise error

    def turned(self, seat: int, turns: int) -> int:
        """The seat that comes so many after this one, up to a whole round."""
        return seat + turns if seat + turns < self.players else seat + turns - self.players

    def swap(self, one: int, other: int) -> None:
        """Exchange two places of `order`."""
        self.order[one], self.order[other] = self.order[other], self.order[one]
        self.places[self.order[one]], self.places[self.order[other]] = one, other

    def random_cell(self) -> int:
        """A legal cell that is no foul or, if they all are, one of those."""
        start, end = self.count, self.listed
        if not self.keeps_order:
            start, end = 0, self.board.legal_cells(self.order, 0)
        for first in range(start, end):
            place = first + self.rng.below(end - first)
            if not self.board.is_foul(self.order[place]):
                return self.order[place]
            self.swap(first, place)  # Out of the next draw.
        return self.order[start]

    def reward(self, seat: int) -> int:
        """The seat's reward: 1 for a win, -1 for a loss or its own illegal move, and else 0."""
        if self.illegal_mover >= 0:
            return -1 if seat == self.illegal_mover else 0
        return 0 if self.winner < 0 else 1 if seat == self.winner else -1

    def last_reward(self) -> int:
        """The reward of the seat for which the agent made its latest move."""
        if self.has_every_seat and self.winner >= 0:
            return self.reward(self.last_mover)
        return self.reward(self.seat)

    def write_observation(self, seat: int) -> None:
        """Have the observer write what a seat sees."""
        may_move = seat == self.mover and not self.is_over
        self.observer.write(self.board, self.turned(seat, self.first), may_move, self.row)


def check_actions(runners: list[GameRunner], actions: Numbers) -> None:
    """Raise ValueError if the action for a game that goes on is no cell."""
    for number in range(len(runners)):
        runner = runners[number]
        if not (runner.is_over or 0 <= actions[number] < runner.cells):
            last = runner.cells - 1
            raise ValueError(f"an action is 0 to {last}, not {actions[number]} (in game {number})")


def step_all(runners: list[GameRunner], actions: Numbers) -> None:
    """Make a step in each game. The actions must have been checked."""
    for number in range(len(runners)):
        runner = runners[number]
        runner.step(actions[number])


def report_all(
    runners: list[GameRunner],
    rewards: Numbers,
    ends: Numbers,
    illegal_moves: Numbers,
    actions: Numbers | None,
) -> int:
    """Write each game's observation, its reward, and how it has ended. Gives how many forfeited.

    With `actions` it first makes a step in each. The boards of a large batch do not fit in the
    cache together, so this is much quicker than `step_all` and a second visit to each.
    """
    forfeits = 0
    for number in range(len(runners)):
        runner = runners[number]
        if actions is not None:
            runner.step(actions[number])
        runner.write_observation(runner.seat)
        rewards[number] = runner.last_reward()
        ends[number], illegal_moves[number] = runner.is_over, runner.illegal_mover >= 0
        forfeits += runner.illegal_mover >= 0
    return forfeits


def write_masks(runners: list[GameRunner], masks: Numbers) -> None:
    """Write each game's mask for its agent, one after another."""
    for number in range(len(runners)):
        runner = runners[number]
        may_move = runner.seat == runner.mover and not runner.is_over
        runner.observer.write_mask(runner.board, may_move, masks, number * runner.cells)
