"""Bots, the exact solver, move review, and every game of a board."""

from tttlang.engine.bots import choose_move
from tttlang.engine.core.task import COMPILED
from tttlang.engine.enumeration import Total, count_games, enumerate_games
from tttlang.engine.reviewing import Review, Verdict, review
from tttlang.engine.running import NoAnswer
from tttlang.engine.solving import CellValue, Solution, solve
from tttlang.engine.specs import BadBot, list_bots
from tttlang.game.states import game_from_state

__all__ = [
    "COMPILED",
    "BadBot",
    "CellValue",
    "NoAnswer",
    "Review",
    "Solution",
    "Total",
    "Verdict",
    "choose_move",
    "count_games",
    "enumerate_games",
    "game_from_state",
    "list_bots",
    "review",
    "solve",
]
