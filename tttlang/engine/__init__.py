"""Bots, the exact solver, move review, and every game of a board."""

from typing import TYPE_CHECKING

from tttlang.lazy import lazy_names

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
    from tttlang.engine.built_in import choose_move
    from tttlang.engine.enumeration import Total, count_games, enumerate_games
    from tttlang.engine.gomoku.analysing import analyse
    from tttlang.engine.gomoku.findings import Analysis, Candidate
    from tttlang.engine.interface import NoAnswer
    from tttlang.engine.reviewing import Review, Verdict, review
    from tttlang.engine.search import COMPILED
    from tttlang.engine.solving import CellValue, Solution, solve
    from tttlang.engine.specs import BadBot, list_bots
    from tttlang.game.reachable import game_from_state
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "Analysis": "tttlang.engine.gomoku.findings",
            "BadBot": "tttlang.engine.specs",
            "COMPILED": "tttlang.engine.search",
            "Candidate": "tttlang.engine.gomoku.findings",
            "CellValue": "tttlang.engine.solving",
            "NoAnswer": "tttlang.engine.interface",
            "Review": "tttlang.engine.reviewing",
            "Solution": "tttlang.engine.solving",
            "Total": "tttlang.engine.enumeration",
            "Verdict": "tttlang.engine.reviewing",
            "analyse": "tttlang.engine.gomoku.analysing",
            "choose_move": "tttlang.engine.built_in",
            "count_games": "tttlang.engine.enumeration",
            "enumerate_games": "tttlang.engine.enumeration",
            "game_from_state": "tttlang.game.reachable",
            "list_bots": "tttlang.engine.specs",
            "review": "tttlang.engine.reviewing",
            "solve": "tttlang.engine.solving",
        },
    )

    def __dir__() -> list[str]:
        return __all__
