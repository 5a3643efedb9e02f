"""The bot `master`."""

import time
from collections.abc import Callable

from tttlang.engine.clock import Clock
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.gomoku.time_manager import TimeManager
from tttlang.engine.specs import DEFAULT_BOT_MEMORY, DEFAULT_NODES, Spec
from tttlang.game.game import Game
from tttlang.game.values import Point, centre

_SECONDS_TO_STOP = 0.003


def master_move(
    thinker: Analyser,
    game: Game,
    spec: Spec,
    seed: int,
    clock: Clock,
    pace: TimeManager | None,
    on_update: Callable[[Analysis], object] | None,
) -> Point:
    """Against the clock, the thinker's table helps from move to move.

    Otherwise each move starts afresh, so that it depends only on the position and the seed.
    """
    if not (game.move_count or game.position):
        return centre(game.board)
    is_timed = pace is not None or "time" in spec.options
    if not is_timed:
        thinker.forget()
    thinker.memory = spec.whole("memory", DEFAULT_BOT_MEMORY)
    is_forced = len(thinker.moves(game)) == 1
    clock = clock.at_most(pace.most if pace else None)
    left = clock.deadline - time.monotonic()

    def is_enough(analysis: Analysis) -> bool:
        if on_update:
            on_update(analysis)
        return is_forced or (pace is not None and pace.is_enough(analysis))

    analysis = thinker.analyse(
        game,
        clock.at_most(max(left / 2, left - _SECONDS_TO_STOP)),
        nodes=spec.whole("nodes", 0 if is_timed else DEFAULT_NODES),
        depth=spec.whole("depth", 0),
        threads=spec.whole("threads", 1) if is_timed else 1,
        seed=seed,
        on_update=is_enough,
    )
    return analysis.candidates[0].point
