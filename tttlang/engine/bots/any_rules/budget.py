"""Counts the work of a search, so that it ends at the same place on every machine."""

from tttlang.engine.clock import Clock
from tttlang.game import Game, Point

_NODES_BETWEEN_LOOKS = 100
# Listing, sorting or copying so many cells takes about as long as making one choice.
_CELLS_A_NODE = 20


class Spent(Exception):
    """The budget's nodes or its time ran out."""


class Budget:
    """The nodes and the time that a search may use.

    A node is the work of making one choice. Other work is counted as the nodes that take as long,
    so that a budget lasts about as long on a large board as on a small one.
    """

    def __init__(self, nodes: float, clock: Clock, nodes_a_choice: float = 1) -> None:
        self.nodes, self.clock, self._nodes_a_choice = nodes, clock, nodes_a_choice
        self.used = self._next_look = 0.0

    def share(self, fraction: float) -> "Budget":
        """A budget of its own, for this part of the nodes and of the time that is left."""
        return Budget(self.nodes * fraction, self.clock.share(fraction), self._nodes_a_choice)

    def spend(self, nodes: float) -> None:
        """Count some work. Raises Spent, or Cancelled if the search was told to stop."""
        self.used += nodes
        if self.used >= self._next_look:
            if self.clock.is_up() or self.used > self.nodes:
                raise Spent
            self._next_look = min(self.used + _NODES_BETWEEN_LOOKS, self.nodes)

    def play(self, game: Game, point: Point) -> Game:
        """The game after a choice, which is counted."""
        self.spend(self._nodes_a_choice)
        return game.play(point)

    def legal_points(self, game: Game) -> list[Point]:
        """The game's legal cells, whose listing is counted."""
        points = game.legal_points()
        self.spend(1 + len(points) / _CELLS_A_NODE)
        return points
