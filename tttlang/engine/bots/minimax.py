"""Minimax as textbooks give it: every move, to the end of the game, with no cuts."""

from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from tttlang.engine.clock import Clock
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.interface import NoAnswer
from tttlang.engine.specs import (
    MINIMAX_CELLS,
    TOO_LARGE,
    BadBot,
    check_game,
)
from tttlang.game import Game, Point
from tttlang.game.rng import Rng

Key: TypeAlias = int
"""Names a position below the root, which is 0.

Where turns alternate and stones stay, it has a digit in base 3 for each cell that is free at the
root. Under other rules, unfinished positions are numbered as they are met.
"""
_MOST_POSITIONS, _MOST_PLIES = 250_000, 200


class MinimaxValue(NamedTuple):
    """What minimax finds out about a position."""

    score: int
    """1 if player 1 wins, -1 if player 2 does, and 0 for a draw."""
    plies: int
    """The moves to the end, where the winner hurries and the loser holds out."""
    visits: int
    """The positions that the plain search visits from here, this one included."""


class Minimax:
    """The search below one position.

    It remembers each position's value, which changes no result and spares only the waiting.
    """

    def __init__(self, root: Game, clock: Clock | None = None) -> None:
        """Prepare to search below `root`. Raises BadBot if the search would be too large."""
        check_game("minimax", root)
        free = root.legal_points()
        self._digits = [(point, 3**at) for at, point in enumerate(free[:MINIMAX_CELLS])]
        self._numbers: dict[Hashable, Key] | None = None
        if not has_fast_board(root.rules):
            self._numbers = {root.key: 0}
        self._last_ply = root.move_count + _MOST_PLIES
        self._first, self._clock = root.players[0], clock
        self._known: dict[Key, MinimaxValue] = {}

    def maximises(self, game: Game) -> bool:
        """Whether the player to move is player 1, who wants the highest score."""
        return game.to_move is self._first

    def children(self, game: Game, key: Key = 0) -> list[tuple[Point, Game, Key]]:
        """Each legal move, row by row, with the position that it leads to."""
        if (numbers := self._numbers) is not None:
            # `check_game` only estimates the size, and cannot know what every rule does to it.
            if len(numbers) > _MOST_POSITIONS or game.move_count > self._last_ply:
                raise BadBot(f"{TOO_LARGE}: the games are too many or too long")
            games = [(point, game.play(point)) for point in game.legal_points()]
            return [
                (point, after, 0 if after.outcome else numbers.setdefault(after.key, len(numbers)))
                for point, after in games
            ]
        stone = 1 if self.maximises(game) else 2
        return [
            (point, game.play(point), key + stone * digit)
            for point, digit in (() if game.outcome else self._digits)
            if key // digit % 3 == 0
        ]

    def value(self, game: Game, key: Key = 0) -> MinimaxValue:
        """The value of a position at or below the root. Raises NoAnswer if the clock runs out."""
        if game.outcome:
            winner = game.outcome.winner
            return MinimaxValue(0 if winner is None else 1 if winner is self._first else -1, 0, 1)
        if key not in self._known:
            if self._clock and self._clock.is_up():
                raise NoAnswer("minimax ran out of time")
            values = [self.value(child, at) for _, child, at in self.children(game, key)]
            sign = 1 if self.maximises(game) else -1
            # Of equal scores, a win is better the sooner it comes, and a loss the later.
            best = max(values, key=lambda it: (sign * it.score, -sign * it.score * it.plies))
            visits = 1 + sum(value.visits for value in values)
            self._known[key] = MinimaxValue(best.score, best.plies + 1, visits)
        return self._known[key]

    def best_children(self, game: Game, key: Key = 0) -> list[tuple[Point, Game, Key]]:
        """Those of `children` that keep both the score and the length of perfect play."""
        score, plies, _ = self.value(game, key)
        children = self.children(game, key)
        return [each for each in children if self.value(*each[1:])[:2] == (score, plies - 1)]


def perfect_point(game: Game, rng: Rng, clock: Clock) -> Point | None:
    """One of the best moves, or None if the clock runs out first. Raises BadBot."""
    try:
        return rng.pick(Minimax(game, clock).best_children(game))[0]
    except NoAnswer:
        return None
