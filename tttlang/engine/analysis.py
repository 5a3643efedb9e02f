"""Finds the best moves of a position under any rules, with their scores and lines."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from tttlang.engine.bots.any_rules.alpha_beta import DECISIVE, WIN, AlphaBeta
from tttlang.engine.bots.any_rules.budget import Budget, Spent
from tttlang.engine.bots.any_rules.guide import Guide
from tttlang.engine.clock import MEGABYTE, NO_NODE_LIMIT, Clock
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.native_bridge import plays
from tttlang.engine.gomoku.results import Analysis, Candidate
from tttlang.engine.interface import DEFAULT_MEMORY
from tttlang.game import Game, Point
from tttlang.game.errors import GameOver
from tttlang.game.rng import Rng


def analyse_within(
    game: Game,
    clock: Clock,
    count: int = 1,
    nodes: int | None = None,
    *,
    among: Iterable[Point] | None = None,
    memory: int = DEFAULT_MEMORY,
    threads: int = 1,
    proves: bool = True,
    on_update: Callable[[Analysis], object] | None = None,
) -> Analysis:
    """The best `count` of the moves `among`, or of all, until the clock or the nodes run out.

    There is always at least one, and all were searched to the same depth. With `nodes` and a clock
    that has no end, the result is always the same. Without `proves`, the solver is not asked.
    """
    if game.outcome:
        raise GameOver("the game is over")
    if plays(game.rules):
        return Analyser(game.rules, memory).analyse(
            game, clock, count, nodes, among=among, threads=threads, on_update=on_update
        )
    began, guide = time.monotonic(), Guide(game, Rng(0))
    budget = Budget(nodes or NO_NODE_LIMIT, clock)
    search = AlphaBeta(game, guide, budget, memory * MEGABYTE)
    scores, depth = dict.fromkeys(among or guide.ranked(game)[:30], 0.0), 0
    with suppress(Spent):
        while depth < 20:
            scores = {point: search.score(point, depth + 1) for point in scores}
            depth += 1

    def candidate(point: Point) -> Candidate:
        if abs(score := int(scores[point])) > DECISIVE:
            plies = WIN - score if score > 0 else -WIN - score
            score = (30_000 if score > 0 else -30_000) - plies
            return Candidate(point, score, float(score > 0), (point,), plies)
        score = max(-900, min(900, 50 * score // guide.unit))
        return Candidate(point, score, 1 / (1 + math.exp(-score / 200)), (point,), None)

    best = sorted(scores, key=scores.__getitem__, reverse=True)[:count]
    return Analysis(tuple(map(candidate, best)), depth, int(budget.used), time.monotonic() - began)
