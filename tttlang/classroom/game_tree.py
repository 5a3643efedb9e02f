"""The top of a game tree, with what minimax and alpha-beta make of each position."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from tttlang.engine.bots.minimax import Key, Minimax
from tttlang.game import Game, Point

MAX_NODES = 5000


class TooLarge(ValueError):
    """The tree has too many positions to draw."""


class Bounds(NamedTuple):
    """What the maximiser and the minimiser can each be sure of, from elsewhere in the tree."""

    alpha: float = -inf
    beta: float = inf

    def after(self, score: float, maximises: bool) -> "Bounds":
        """The bounds once the player to move has found a move with this score."""
        if maximises:
            return Bounds(max(self.alpha, score), self.beta)
        return Bounds(self.alpha, min(self.beta, score))

    @property
    def is_closed(self) -> bool:
        """Whether the bounds have met, so that alpha-beta skips the remaining moves."""
        return self.alpha >= self.beta


@dataclass
class Node:
    """A position of the tree, with its value and the positions drawn below it."""

    game: Game
    score: int
    """Its minimax value, for player 1."""
    is_best: bool
    """Whether it lies on the best line."""
    bounds: Bounds | None
    """The bounds with which alpha-beta enters it or, if they are closed, for which it is cut."""
    children: list["Node"] = field(default_factory=list)

    @property
    def maximises(self) -> bool:
        """Whether player 1 is to move."""
        return self.game.to_move == self.game.players[0]

    @cached_property
    def found(self) -> int:
        """What alpha-beta gives back for it, if the lowest positions drawn give their true values.

        Going by the drawn positions alone lets a reader work out every bound from the drawing.
        """
        searched = [child.found for child in self.children if not child.is_cut]
        return (max if self.maximises else min)(searched, default=self.score)

    @property
    def relation(self) -> str:
        """How its value compares with `found`: "≤" or "≥" if cuts left that open, and else ""."""
        if not self.bounds or self.is_cut or not any(node.is_cut for node in self.walk()):
            return ""
        alpha, beta = self.bounds
        return "≤" if self.found <= alpha else "≥" if self.found >= beta else ""

    @property
    def is_cut(self) -> bool:
        """Whether alpha-beta skips this position."""
        return bool(self.bounds and self.bounds.is_closed)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


class GameTree(NamedTuple):
    """The part of a game tree that is drawn, with the figures of the whole search."""

    root: Node
    best_line: list[Point]
    """To the end of the game, however deep the tree is drawn."""
    minimax_visits: int
    alpha_beta_visits: int


def game_tree(game: Game, depth: int, shows_cuts: bool = False) -> GameTree:
    """The tree below a position, `depth` moves deep, with alpha-beta's cuts if asked.

    Raises BadBot if it is too large to search, and TooLarge if it is too large to draw.
    """
    return _TreeBuilder(game).tree(depth, shows_cuts)


class _TreeBuilder:
    def __init__(self, root: Game) -> None:
        self._root, self._minimax = root, Minimax(root)
        self._searched: dict[tuple[Key, Bounds], tuple[float, int]] = {}
        self._nodes = 0

    def tree(self, depth: int, shows_cuts: bool) -> GameTree:
        if not shows_cuts:  # Then the size is known without the search, which may take seconds.
            self._count_nodes(self._root, 0, depth)
            self._nodes = 0
        root = self._node(self._root, 0, depth, True, Bounds() if shows_cuts else None)
        line, game, key = [], self._root, 0
        while not game.outcome:
            point, game, key = self._minimax.best_children(game, key)[0]
            line.append(point)
        visits = self._minimax.value(self._root).visits
        return GameTree(root, line, visits, self._alpha_beta(self._root, 0, Bounds())[1])

    def _count_nodes(self, game: Game, key: Key, depth: int) -> None:
        self._count_one()
        for _, child, at in self._minimax.children(game, key) if depth else ():
            self._count_nodes(child, at, depth - 1)

    def _count_one(self) -> None:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise TooLarge(f"that tree has over {MAX_NODES:,} positions to draw")

    def _node(self, game: Game, key: Key, depth: int, is_best: bool, bounds: Bounds | None) -> Node:
        self._count_one()
        minimax = self._minimax
        node = Node(game, minimax.value(game, key).score, is_best, bounds)
        # Alpha-beta may cut the fastest win when it has seen a slower one. That is still drawn.
        if game.outcome or not depth or (node.is_cut and not is_best):
            return node
        best = minimax.best_children(game, key)[0][0] if is_best else None
        for point, child, at in minimax.children(game, key):
            node.children.append(self._node(child, at, depth - 1, point == best, bounds))
            if bounds and not bounds.is_closed:
                bounds = bounds.after(node.children[-1].found, node.maximises)
        return node

    def _alpha_beta(self, game: Game, key: Key, bounds: Bounds) -> tuple[float, int]:
        """What the search gives back, and the positions that it visits. Moves go row by row."""
        if game.outcome:
            return self._minimax.value(game, key).score, 1
        if (key, bounds) not in self._searched:
            maximises, inner = self._minimax.maximises(game), bounds
            scores, visits = [], 1
            for _, child, at in self._minimax.children(game, key):
                score, below = self._alpha_beta(child, at, inner)
                scores.append(score)
                visits += below
                if (inner := inner.after(score, maximises)).is_closed:
                    break
            self._searched[key, bounds] = max(scores) if maximises else min(scores), visits
        return self._searched[key, bounds]
