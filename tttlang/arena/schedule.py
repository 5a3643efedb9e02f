"""Which games a match has, and who sits where in each.

A table is a group of entrants that meet. In each round, every table plays one opening from every
seat. A game's index follows from its round, table and rotation alone, so a match can be resumed
or made longer without renumbering.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tttlang.arena.entrants import Entrant
from tttlang.game.chance import Chance
from tttlang.game.game import Game
from tttlang.game.values import Point, centre

_OPENING_REACH = 3


@cache
def _tables(entrants: int, seats: int, gauntlet: bool) -> list[tuple[int, ...]]:
    if gauntlet:
        return [(0, *others) for others in combinations(range(1, entrants), seats - 1)]
    return list(combinations(range(entrants), seats))


class Plan(NamedTuple):
    """All that decides how the games go, so that any worker can play any of them."""

    rules: Game
    entrants: tuple[Entrant, ...]
    gauntlet: bool
    seed: int
    opening_moves: int
    move_time: float | None
    start_time: float
    folder: str

    @property
    def seats(self) -> int:
        return len(self.rules.players)

    @property
    def tables(self) -> list[tuple[int, ...]]:
        return _tables(len(self.entrants), self.seats, self.gauntlet)

    def indexes(self, games_a_table: int) -> Iterator[int]:
        for first in range(0, games_a_table, self.seats):
            for table in range(len(self.tables)):
                start = first * len(self.tables) + table * self.seats
                yield from range(start, start + min(self.seats, games_a_table - first))

    def round_of(self, index: int) -> int:
        return index // self.seats // len(self.tables)

    def table_of(self, index: int) -> tuple[int, ...]:
        return self.tables[index // self.seats % len(self.tables)]

    def seating(self, index: int) -> list[int]:
        """The entrant in each seat."""
        order = list(self.table_of(index))
        if self.seats > 2:
            # Rotation alone would always put each entrant behind the same one.
            chance = Chance(self.seed, 1, index // self.seats)
            order.sort(key=lambda _: chance.bits())
        rotation = index % self.seats
        return order[rotation:] + order[:rotation]

    def random_opening(self, round_number: int) -> list[Point]:
        """Stones near the centre that do not end the game."""
        game, chance = self.rules, Chance(self.seed, 2, round_number)
        if not self.opening_moves:
            return []
        x, y = centre(game.board)

        def order(point: Point) -> tuple[int, int]:
            return max(abs(point.x - x), abs(point.y - y), _OPENING_REACH), chance.bits()

        for point in sorted(game.free_points(), key=order):
            if game.move_count < self.opening_moves and game.play(point).outcome is None:
                game = game.play(point)
        return [choice.point for choice in game.choices]
