"""The bots under any rules. All but `random` choose among the moves that tactics leave."""

from collections.abc import Callable
from contextlib import suppress

from tttlang.engine.bots.any_rules.alpha_beta import DECISIVE, AlphaBeta
from tttlang.engine.bots.any_rules.budget import Budget, Spent
from tttlang.engine.bots.any_rules.guide import Guide
from tttlang.engine.bots.any_rules.monte_carlo import MonteCarlo
from tttlang.engine.bots.any_rules.tactics import MOST_CANDIDATES, sound_moves
from tttlang.engine.bots.habits import MEDIUM_CANDIDATES, cell_rank, random_point
from tttlang.engine.bots.minimax import perfect_point
from tttlang.engine.bots.strong import DEEPEST
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock
from tttlang.engine.specs import (
    DEFAULT_BOT_MEMORY,
    DEFAULT_NODES,
    DEFAULT_PLAYOUTS,
    MASTER,
    BotSpec,
)
from tttlang.game import Game, Point
from tttlang.game.rng import Rng

_USUAL_NODES = DEFAULT_NODES // 2
"""A node takes many times longer here than on the compiled boards."""
_DEEPEST_RANKING = 6


def random_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `random`: any legal one."""
    return random_point(game, rng)


def rules_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `rules`: a win, a block, a corner, the centre or a side, in turn."""
    layer = game.rules.geometry.layer_width, game.board.height
    points = sorted(game.legal_points(), key=lambda at: (-cell_rank(*layer, at), rng.bits()))
    return sound_moves(game, Guide(game, rng), clock, points[: MOST_CANDIDATES // 2])[0]


def medium_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `medium`: the best by a shallow search, with noise on the scores."""
    guide = Guide(game, rng)
    moves = sound_moves(game, guide, clock)[:MEDIUM_CANDIDATES]
    budget = _budget(guide, clock, NO_NODE_LIMIT if "depth" in spec.options else _USUAL_NODES)
    search = AlphaBeta(game, guide, budget, _memory(spec), follows_threats=False)
    scores = {}
    with suppress(Spent):
        for point in moves if len(moves) > 1 else ():
            score = search.score(point, spec.integer("depth", 2))
            scores[point] = score + (abs(score) < DECISIVE) * rng.below(guide.unit)
    return max(scores, key=scores.__getitem__, default=moves[0])


def mcts_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `mcts`: a proven win, or else the move that its tree visited most."""
    guide = Guide(game, rng)
    moves = sound_moves(game, guide, clock)
    if len(moves) == 1:
        return moves[0]
    is_bounded = "playouts" in spec.options or "time" in spec.options
    budget = _budget(guide, clock, NO_NODE_LIMIT if is_bounded else _USUAL_NODES)
    playouts = spec.integer("playouts", NO_NODE_LIMIT if is_bounded else DEFAULT_PLAYOUTS)
    return MonteCarlo(game, rng, budget, _memory(spec)).best_move(moves, playouts)


def strong_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `strong`: by alpha-beta or, where that has nothing to judge by, by playouts."""
    guide = Guide(game, rng)
    moves = sound_moves(game, guide, clock)
    if len(moves) == 1:
        return moves[0]
    nodes = spec.integer("nodes", NO_NODE_LIMIT if "time" in spec.options else _USUAL_NODES)
    budget, memory = _budget(guide, clock, nodes), _memory(spec)
    if guide.is_telling or "depth" in spec.options:
        search = AlphaBeta(game, guide, budget, memory)
        return search.deepen(moves, spec.integer("depth", DEEPEST)).best
    # A position with many moves is far from an end that could be proved.
    part = 0.6 if len(game.free_points()) <= MOST_CANDIDATES // 2 else 0.15
    verdict = AlphaBeta(game, guide, budget.share(part), memory).deepen(moves, DEEPEST)
    if verdict.is_certain or abs(verdict.score) > DECISIVE:
        return verdict.best
    budget.nodes *= 1 - part
    return MonteCarlo(game, rng, budget, memory).best_move(moves, NO_NODE_LIMIT)


def minimax_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `minimax`: a perfect one or, out of time, that of `rules`."""
    return perfect_point(game, rng, clock) or rules_move(game, spec, rng, clock)


def promising_points(game: Game, clock: Clock) -> list[Point]:
    """The moves worth a look, best first by as deep a search of each as the time allows."""
    guide = Guide(game, Rng(0))
    moves = sound_moves(game, guide, clock)
    search = AlphaBeta(game, guide, _budget(guide, clock, NO_NODE_LIMIT), MEGABYTE)
    with suppress(Spent):
        for turns in range(1, _DEEPEST_RANKING + 1):
            scores = {point: search.score(point, turns) for point in moves}
            moves.sort(key=scores.__getitem__, reverse=True)
    return moves


def _budget(guide: Guide, clock: Clock, nodes: int) -> Budget:
    return Budget(nodes, clock, guide.nodes_a_choice)


def _memory(spec: BotSpec) -> int:
    return spec.integer("memory", DEFAULT_BOT_MEMORY) * MEGABYTE


BOT_MOVES: dict[str, Callable[[Game, BotSpec, Rng, Clock], Point]] = {
    "random": random_move,
    "weak": random_move,
    "minimax": minimax_move,
    "rules": rules_move,
    "medium": medium_move,
    "mcts": mcts_move,
    "strong": strong_move,
    MASTER: strong_move,
}
