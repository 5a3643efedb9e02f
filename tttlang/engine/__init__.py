"""Bots, the exact solver, move review, and every game of a board."""

from typing import TYPE_CHECKING

from tttlang.engine.interface import (
    SOLVING,
    CellValue,
    Engine,
    Limit,
    NewEngine,
    NoAnswer,
    Solution,
)
from tttlang.imports import lazy_names

__all__ = [
    "COMPILED",
    "Analysis",
    "BadBot",
    "Candidate",
    "CellValue",
    "NoAnswer",
    "Review",
    "Solution",
    "Total",
    "Verdict",
    "analyse",
    "choose_move",
    "count_games",
    "enumerate_games",
    "game_from_state",
    "list_bots",
    "review",
    "solve",
]

# Checking a script needs the interface and the list of bots, and must not wait for the searches.
if TYPE_CHECKING:
    from tttlang.engine.analysis import analyse
    from tttlang.engine.built_in import choose_move
    from tttlang.engine.enumeration import Total, count_games, enumerate_games
    from tttlang.engine.gomoku.results import Analysis, Candidate
    from tttlang.engine.reviewer.verdicts import Review, Verdict, review
    from tttlang.engine.search import COMPILED
    from tttlang.engine.solver import solve
    from tttlang.engine.specs import BadBot, list_bots
    from tttlang.game.from_digits import game_from_state
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "Analysis": "engine.gomoku.results",
            "BadBot": "engine.specs",
            "COMPILED": "engine.search",
            "Candidate": "engine.gomoku.results",
            "Review": "engine.reviewer.verdicts",
            "Total": "engine.enumeration",
            "Verdict": "engine.reviewer.verdicts",
            "analyse": "engine.analysis",
            "choose_move": "engine.built_in",
            "count_games": "engine.enumeration",
            "enumerate_games": "engine.enumeration",
            "game_from_state": "game.from_digits",
            "list_bots": "engine.specs",
            "review": "engine.reviewer.verdicts",
            "solve": "engine.solver",
        },
    )

    def __dir__() -> list[str]:
        return __all__


def engine_factory(solving: Limit = SOLVING, moving: Limit | None = None) -> NewEngine:
    """A function that makes a built-in engine with these limits on solving and on moving.

    Without `moving`, bots keep to their own specs, within the memory of `solving`.
    """

    def new_engine() -> Engine:
        from tttlang.engine.built_in import BuiltInEngine

        return BuiltInEngine(solving, moving or Limit(None, solving.memory, stop=solving.stop))

    return new_engine


DEFAULT_ENGINE = engine_factory()
