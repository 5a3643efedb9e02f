"""The bot `master`, which plays five in a row with the compiled core."""

import time
from collections.abc import Callable

from tttlang.engine.clock import Clock
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_NODES, BotSpec
from tttlang.game import Game, Point
from tttlang.game.values import centre

_SECONDS_TO_STOP = 0.003


def master_move(
    analyser: Analyser,
    game: Game,
    spec: BotSpec,
    seed: int,
    clock: Clock,
    timing: TimeManager | None,
    on_update: Callable[[Analysis], object] | None,
) -> Point:
    """The move of `master`, within its spec and its share of the game's clock.

    Against the clock, the analyser's table helps from move to move. Otherwise each move starts
    afresh, so that it depends only on the position and the seed.
    """
    if not (game.move_count or game.position):
        return centre(game.board)
    is_timed = timing is not None or "time" in spec.options
    if not is_timed:
        analyser.forget()
    analyser.memory = spec.integer("memory", DEFAULT_BOT_MEMORY)
    is_forced = len(analyser.moves(game)) == 1
    clock = clock.at_most(timing.most if timing else None)
    left = clock.deadline - time.monotonic()

    def is_enough(analysis: Analysis) -> bool:
        if on_update:
            on_update(analysis)
        return is_forced or (timing is not None and timing.is_enough(analysis))

    analysis = analyser.analyse(
        game,
        clock.at_most(max(left / 2, left - _SECONDS_TO_STOP)),
        nodes=spec.integer("nodes", 0 if is_timed else DEFAULT_NODES),
        depth=spec.integer("depth", 0),
        threads=spec.integer("threads", 1) if is_timed else 1,
        seed=seed,
        on_update=is_enough,
    )
    return analysis.candidates[0].point
