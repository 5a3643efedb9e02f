"""A plain-text language for tic-tac-toe and its whole family."""

from typing import TYPE_CHECKING

from tttlang.game.errors import (
    CellTaken,
    GameOver,
    IllegalChoice,
    OffBoard,
    UnknownPlayer,
    WrongTurn,
)
from tttlang.game.game import Game, Outcome
from tttlang.game.record import Move, Record
from tttlang.game.rules import Rules
from tttlang.game.values import Board, Choice, Player, Point

if TYPE_CHECKING:
    from tttlang.interpreter.script import ScriptResult, run
    from tttlang.language.diagnostics import Diagnostic

__version__ = "0.1.0"

__all__ = [
    "Board",
    "CellTaken",
    "Choice",
    "Diagnostic",
    "Game",
    "GameOver",
    "IllegalChoice",
    "Move",
    "OffBoard",
    "Outcome",
    "Player",
    "Point",
    "Record",
    "Rules",
    "ScriptResult",
    "UnknownPlayer",
    "WrongTurn",
    "run",
]

# These load on first use, so that a program which needs only Game does not wait for the parser.
_LAZY = {
    "Diagnostic": "tttlang.language.diagnostics",
    "ScriptResult": "tttlang.interpreter.script",
    "run": "tttlang.interpreter.script",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'tttlang' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(_LAZY[name]), name)
