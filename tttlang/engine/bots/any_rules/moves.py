"""The bots under any rules. All but `random` choose among the moves that tactics leave."""

import heapq
from collections.abc import Callable

from tttlang.engine.bots import simple
from tttlang.engine.bots.any_rules.tactics import MOST_CANDIDATES, sound_moves
from tttlang.engine.bots.habits import MEDIUM_CANDIDATES, cell_rank, random_point
from tttlang.engine.bots.minimax import perfect_point
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock
from tttlang.engine.general.boards.from_game import cell_of, point_of
from tttlang.engine.general.lookahead.alpha_beta import DECISIVE, DEEPEST, WIDEST, AlphaBeta
from tttlang.engine.general.lookahead.ranking import Ranking, new_search, score_of
from tttlang.engine.proved_moves import is_worth_solving, perfect_moves
from tttlang.engine.search import COMPILED
from tttlang.engine.solver import new_proofs
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_NODES, MASTER, BotSpec
from tttlang.game import Game, Point
from tttlang.game.rng import Rng

_SOLVERS_SHARE = 0.6
_MEDIUM_WIDTH, _MEDIUM_NOISE = 12, 60


def random_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `random`: any legal one."""
    return random_point(game, rng)


def rules_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `rules`: a win, a block, a corner, the centre or a side, in turn."""
    layer = game.rules.geometry.layer_width, game.board.height
    points = heapq.nlargest(
        MOST_CANDIDATES // 2, game.legal_points(), lambda at: (cell_rank(*layer, at), rng.bits())
    )
    preferred = [cell_of(game, point) for point in points]
    return point_of(game, sound_moves(_shallow_search(game, rng), clock, preferred=preferred)[0])


def medium_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `medium`: the best by a shallow search, with noise on the scores."""
    search = _shallow_search(game, rng)
    moves, board = sound_moves(search, clock)[:MEDIUM_CANDIDATES], search.board
    choices = min(board.turn_left + (spec.integer("depth", 2) - 1) * board.turn_length, DEEPEST)
    search.width, scores = _MEDIUM_WIDTH, {}
    for cell in moves:
        if (score := score_of(search, cell, choices, clock, _usual_nodes(game))) is not None:
            scores[cell] = score + (abs(score) < DECISIVE) * rng.below(_MEDIUM_NOISE)
    return point_of(game, max(scores, key=scores.__getitem__, default=moves[0]))


def mcts_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `mcts`: a proven win, or else the move that its tree visited most."""
    moves = sound_moves(_shallow_search(game, rng), clock)
    cell = simple.mcts_move(game, spec, rng, clock, moves) if len(moves) > 1 else moves[0]
    return point_of(game, cell)


def strong_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `strong`: a proven one if the solver finds it in time, or the best by search."""
    nodes = spec.integer("nodes", NO_NODE_LIMIT if "time" in spec.options else _usual_nodes(game))
    memory = spec.integer("memory", DEFAULT_BOT_MEMORY) * MEGABYTE // 2
    search = new_search(game, rng.bits(), memory, nodes, clock)
    moves = sound_moves(search, clock, WIDEST)
    if len(moves) > 1 and "depth" not in spec.options and is_worth_solving(game):
        proofs = new_proofs(game, clock, memory)
        proofs.allow(nodes // 2, clock.share(_SOLVERS_SHARE))
        moves = perfect_moves(proofs, moves)
        nodes = max(nodes // 2, nodes - proofs.nodes)
    ranking = Ranking(search, moves)
    if len(moves) > 1:
        for _ in ranking.deepen(clock, nodes, spec.integer("depth", DEEPEST)):
            pass
    return point_of(game, ranking.moves[0])


def minimax_move(game: Game, spec: BotSpec, rng: Rng, clock: Clock) -> Point:
    """The move of `minimax`: a perfect one or, out of time, that of `rules`."""
    return perfect_point(game, rng, clock) or rules_move(game, spec, rng, clock)


def _shallow_search(game: Game, rng: Rng) -> AlphaBeta:
    return new_search(game, rng.bits(), MEGABYTE // 4, NO_NODE_LIMIT, Clock())


def _usual_nodes(game: Game) -> int:
    """As many nodes as take a moment, which is fewer on a large board and without a compiler."""
    cells = game.board.width * game.board.height
    return DEFAULT_NODES * 400 // max(400, cells) // (1 if COMPILED else 20)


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
