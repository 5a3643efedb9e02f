"""A plain-text language for tic-tac-toe and its whole family, gomoku included.

>>> import tttlang
>>> game = tttlang.Game().play("b2").play("b1")
>>> print(game)
    a  b  c
 1  . [O] .
 2  .  X  .
 3  .  .  .
    1  2  3
>>> tttlang.engine.solve(game).winner.sign
'X'
>>> tttlang.run("GAME 3x3\\nPLAYER_CHOICE 1 b2").games[0].to_move.name
'Player 2'

`load` and `save` read and write files of games in any format, `run` runs a script, and `parse`
gives its syntax tree. `find` searches files of games for a position. `tttlang.engine` has the bots
and the solver, and `tttlang.arena` plays matches.
"""

import sys
from typing import TYPE_CHECKING

from tttlang.game import Board, Choice, Game, Move, Outcome, Player, Point, Record, Rules
from tttlang.game.errors import (
    CellTaken,
    GameOver,
    IllegalChoice,
    NotAllowed,
    OffBoard,
    UnknownPlayer,
    WrongTurn,
)
from tttlang.imports import MovedModules, lazy_names

__version__ = "0.2.0"

__all__ = [
    "Board",
    "CellTaken",
    "Choice",
    "Diagnostic",
    "Game",
    "GameOver",
    "IllegalChoice",
    "Move",
    "NotAllowed",
    "OffBoard",
    "Outcome",
    "Player",
    "Point",
    "Record",
    "Rules",
    "Script",
    "ScriptError",
    "ScriptResult",
    "UnknownPlayer",
    "WrongTurn",
    "dumps",
    "find",
    "load",
    "loads",
    "parse",
    "run",
    "save",
]

sys.meta_path.append(MovedModules())

# These load on first use, so that a program which needs only Game does not wait for the parser.
if TYPE_CHECKING:
    from tttlang import arena as arena
    from tttlang import ast as ast
    from tttlang import engine as engine
    from tttlang import events as events
    from tttlang import rl as rl
    from tttlang.collection.library import find
    from tttlang.interpreter.results import ScriptResult
    from tttlang.language.diagnostics import Diagnostic, ScriptError
    from tttlang.language.whole_script import Script, parse
    from tttlang.load_and_save import dumps, load, loads, save
    from tttlang.pipeline import run
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "Diagnostic": "language.diagnostics",
            "Script": "language.whole_script",
            "ScriptError": "language.diagnostics",
            "ScriptResult": "interpreter.results",
            "arena": "arena",
            "ast": "ast",
            "dumps": "load_and_save",
            "engine": "engine",
            "events": "events",
            "find": "collection.library",
            "load": "load_and_save",
            "load_ipython_extension": "notebook",
            "loads": "load_and_save",
            "parse": "language.whole_script",
            "rl": "rl",
            "run": "pipeline",
            "save": "load_and_save",
        },
    )

    def __dir__() -> list[str]:
        return sorted({*__all__, *globals()})
