"""What a review may spend on each move."""

from dataclasses import replace
from typing import NamedTuple

from tttlang.engine.clock import NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.engine.interface import Limit
from tttlang.engine.search import COMPILED
from tttlang.game import Game

DEFAULT_NODES_A_MOVE = 100_000
_MOST_CELLS_AT_FULL_SPEED = 400
_SLOWER_UNCOMPILED = 20
_MORE_IN_A_VARIANT = 20  # Its solvers spend far less on a node, as they look for no threats.


class Allowance(NamedTuple):
    """What one step may spend. It ends with its time or with its nodes."""

    clock: Clock
    nodes: int

    @classmethod
    def of(cls, limit: Limit, share: float) -> "Allowance":
        """This share of the limit for a move, from now on."""
        clock = Clock(limit.seconds and limit.seconds * share, limit.stop)
        return cls(clock, max(1, round(limit.nodes * share)) if limit.nodes else NO_NODE_LIMIT)


def with_default_nodes(limit: Limit, game: Game, effort: float = 1.0) -> Limit:
    """The limit for each move. If it names neither time nor nodes, it gets the default nodes.

    Nodes, unlike seconds, make a review repeat itself. There are more where each is quicker.
    """
    if limit.seconds or limit.nodes:
        return limit
    cells = max(game.board.width * game.board.height, _MOST_CELLS_AT_FULL_SPEED)
    nodes = effort * DEFAULT_NODES_A_MOVE * _MOST_CELLS_AT_FULL_SPEED / cells
    if not COMPILED:
        nodes /= _SLOWER_UNCOMPILED
    elif not has_fast_board(game.rules):
        nodes *= _MORE_IN_A_VARIANT
    return replace(limit, nodes=max(1, round(nodes)))
