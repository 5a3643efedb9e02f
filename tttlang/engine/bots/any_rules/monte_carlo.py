"""Monte Carlo tree search over `Game`, which also proves wins, losses and draws."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from math import log, sqrt

from tttlang.engine.bots.any_rules.budget import Budget, Spent
from tttlang.game import Game, Player, Point
from tttlang.game.errors import IllegalChoice
from tttlang.game.rng import Rng

_EXPLORATION = 0.7
_NODE_BYTES, _CELL_BYTES = 400, 72
_MOST_CELLS_TO_LIST_AGAIN = 30


@dataclass(slots=True)
class _Node:
    point: Point
    chooser: Player | None
    """Who took the cell. The node's reward is theirs, whoever is to move next."""
    untried: list[Point] | None = None
    children: list[_Node] = field(default_factory=list)
    visits: int = 0
    reward: float = 0
    is_proven: bool = False
    winner: Player | None = None

    def standing(self) -> int:
        """1 if the choice is proved to win, -1 if to lose, and otherwise 0."""
        return 0 if self.winner is None else 1 if self.winner is self.chooser else -1


class MonteCarlo:
    """One tree below a position. It keeps no games, but plays its way down for each playout."""

    def __init__(self, game: Game, rng: Rng, budget: Budget, memory: int) -> None:
        self._game, self._rng, self._budget, self._memory = game, rng, budget, memory
        self._draw = 1 / len(game.players)

    def best_move(self, moves: list[Point], playouts: int) -> Point:
        """Of these moves, a proven win, or else the one that the playouts visited most."""
        root = _Node(moves[0], None, moves[::-1])
        with suppress(Spent):
            while root.visits < playouts and not root.is_proven:
                self._grow(root)
        best = max(
            root.children, key=lambda it: (it.standing(), it.visits, it.reward), default=root
        )
        if not best.is_proven and best.reward < best.visits * self._draw:
            best = next((it for it in root.children if it.is_proven and not it.winner), best)
        return best.point

    def _grow(self, root: _Node) -> None:
        """Walk down to a new or a proven position, find a result for it, and carry that up."""
        game, node, path = self._game, root, [root]
        while not node.is_proven and (node.visits or node is root) and self._expands(node, game):
            if node.untried:
                node.children.append(child := _Node(node.untried.pop(), game.to_move))
                self._memory -= _NODE_BYTES
            else:
                child = self._most_promising(node)
            game, node = self._budget.play(game, child.point), child
            path.append(node)
            if game.outcome:
                node.is_proven, node.winner = True, game.winner
        winner = node.winner if node.is_proven else self._playout(game)
        for node in reversed(path):
            node.visits += 1
            node.reward += self._draw if winner is None else winner is node.chooser
            if path[-1].is_proven and not node.is_proven:
                _prove(node)

    def _expands(self, node: _Node, game: Game) -> bool:
        """Whether the walk goes on below the node. Once the memory is full, the tree stays."""
        if node.untried is None and self._memory > 0:
            node.untried = self._budget.legal_points(game)
            node.untried.sort(key=lambda _: self._rng.bits())
            self._budget.spend(len(node.untried) / 5)
            self._memory -= len(node.untried) * _CELL_BYTES
        if node.untried:
            return self._memory > 0 or node.chooser is None
        return bool(node.children)

    def _most_promising(self, node: _Node) -> _Node:
        """The child with the highest upper confidence bound, of those not proved to lose."""
        self._budget.spend(len(node.children) / 10)
        doubt = _EXPLORATION * sqrt(log(node.visits))
        return max(
            node.children,
            key=lambda it: (it.winner is None, it.reward / it.visits + doubt / sqrt(it.visits)),
        )

    def _playout(self, game: Game) -> Player | None:
        """Who wins a random game from here."""
        points: list[Point] = []
        while not game.outcome:
            # On a large board, listing the cells costs far more than a choice. So a long list is
            # used until the rules refuse one of its cells.
            if len(points) <= _MOST_CELLS_TO_LIST_AGAIN:
                points = self._budget.legal_points(game)
            try:
                game = self._budget.play(game, points.pop(self._rng.below(len(points))))
            except IllegalChoice:
                points = []
        return game.winner


def _prove(node: _Node) -> None:
    """Mark the node as proven if one child wins for its chooser, or if all children are proven."""
    best = max(node.children, key=_Node.standing)
    is_complete = not node.untried and all(child.is_proven for child in node.children)
    if best.standing() > 0 or is_complete:
        node.is_proven, node.winner = True, best.winner
