"""Minimax as textbooks give it: every move, to the end of the game, with no cuts."""

from typing import NamedTuple, TypeAlias

from tttlang.engine.bots.simple import rules_move
from tttlang.engine.clock import Clock
from tttlang.engine.general.boards.from_game import cell_of
from tttlang.engine.interface import NoAnswer
from tttlang.engine.specs import Spec, check_fit
from tttlang.game.game import Game
from tttlang.game.rng import Rng
from tttlang.game.values import Point

Key: TypeAlias = int
"""Names a position below the root: a digit in base 3 for each cell that is free at the root."""


class Value(NamedTuple):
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
        """Raises BadBot if the search would be too large."""
        free = root.free_points()
        check_fit("minimax", 0 if root.outcome else len(free), len(root.players))
        self._digits = [(point, 3**at) for at, point in enumerate(free)]
        self._first, self._clock = root.players[0], clock
        self._known: dict[Key, Value] = {}

    def maximises(self, game: Game) -> bool:
        return game.to_move is self._first

    def children(self, game: Game, key: Key = 0) -> list[tuple[Point, Game, Key]]:
        """Each move, row by row, with the position that it leads to."""
        stone = 1 if self.maximises(game) else 2
        return [
            (point, game.play(point), key + stone * digit)
            for point, digit in (() if game.outcome else self._digits)
            if key // digit % 3 == 0
        ]

    def value(self, game: Game, key: Key = 0) -> Value:
        """Raises NoAnswer if the clock runs out."""
        if game.outcome:
            winner = game.outcome.winner
            return Value(0 if winner is None else 1 if winner is self._first else -1, 0, 1)
        if key not in self._known:
            if self._clock and self._clock.is_up():
                raise NoAnswer("minimax ran out of time")
            values = [self.value(child, at) for _, child, at in self.children(game, key)]
            best = max(values, key=_for_max if self.maximises(game) else _for_min)
            visits = 1 + sum(value.visits for value in values)
            self._known[key] = Value(best.score, best.plies + 1, visits)
        return self._known[key]

    def best_children(self, game: Game, key: Key = 0) -> list[tuple[Point, Game, Key]]:
        score, plies, _ = self.value(game, key)
        children = self.children(game, key)
        return [each for each in children if self.value(*each[1:])[:2] == (score, plies - 1)]


def _for_max(value: Value) -> tuple[int, int]:
    return value.score, -value.score * value.plies


def _for_min(value: Value) -> tuple[int, int]:
    return -value.score, value.score * value.plies


def minimax_move(game: Game, spec: Spec, chance: Rng, clock: Clock) -> int:
    try:
        return cell_of(game, chance.pick(Minimax(game, clock).best_children(game))[0])
    except NoAnswer:
        return rules_move(game, spec, chance, clock)
