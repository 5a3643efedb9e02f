"""Analysis of one position, for the library and the command line."""

from collections.abc import Callable

from tttlang.engine.clock import Clock, thread_count
from tttlang.engine.gomoku.analyser import Analyser
from tttlang.engine.gomoku.core import require
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.game.game import Game

DEFAULT_COUNT = 3
DEFAULT_SECONDS = 2.0


def analyse(
    game: Game,
    count: int = DEFAULT_COUNT,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = DEFAULT_MEMORY,
    on_update: Callable[[Analysis], object] | None = None,
) -> Analysis:
    """The best `count` moves of a game of five in a row, as `master` sees them.

    It searches for `seconds` or for `nodes`, whichever ends first, and for two seconds if it has
    neither. With `nodes` alone the result is always the same. `on_update` is called as the search
    deepens, and ends it by returning True. Raises ValueError for a game that is over, or that
    `master` does not play.
    """
    require(game.rules)
    if count < 1 or (nodes is not None and nodes < 1) or (seconds is not None and not seconds > 0):
        raise ValueError("count, seconds and nodes must be more than 0")
    limit = Limit(seconds or (None if nodes else DEFAULT_SECONDS), memory, threads)
    analyser = Analyser(game.rules, memory)
    return analyser.analyse(
        game, Clock.of(limit), count, nodes, threads=thread_count(limit), on_update=on_update
    )
