"""Works out a match's rules from its flags or from the keys of its configuration file."""

import os
from typing import Any

from tttlang.game import Game, Rules
from tttlang.game.values import default_players
from tttlang.interpreter.events import Started
from tttlang.language.diagnostics import Diagnostic, ScriptError
from tttlang.language.named_games import find_name, nearest_name
from tttlang.pipeline import run_file
from tttlang.textio.errors import Unreadable, reason


def match_rules(variant: Rules | None = None, seats: int | None = None, **given: Any) -> Rules:
    """The rules that the arguments of `Rules.given` describe, as changes to any `variant`.

    Raises ValueError if they do not go together.
    """
    if variant is None:
        return Rules.given(**given) if seats is None else Rules.given(**given, seats=seats)
    # A statement would take any word as the rule, and default_players trusts its number.
    Rules.given(rule=given.get("rule"))
    players = None if seats is None else default_players(Rules(seats=seats).seats)
    try:
        return Game(players=players, variant=variant.statements(), **given).rules
    except ScriptError as error:
        raise ValueError(error.diagnostics[0].message) from None


def read_variant(name: str, folder: str = "") -> Rules:
    """The rules of a named game, or else those of the first game of a file in the folder.

    Raises ValueError if there is neither.
    """
    if find_name(name):
        return Game(variant=name).rules
    path = os.path.join(folder, name)
    try:
        with open(path, "rb") as stream:
            # Without an engine no bot moves, and the rules are known as soon as play begins.
            for event in run_file(stream, path, new_engine=None, move_events=False):
                if isinstance(event, Started):
                    return event.game.rules
                if isinstance(event, Diagnostic) and event.severity == "error":
                    raise Unreadable(f"line {event.line}: {event.message}")
        raise Unreadable("it holds no game")
    except (OSError, ValueError, Unreadable) as error:
        if isinstance(error, FileNotFoundError) and not os.path.splitext(name)[1]:
            near = nearest_name(name)
            help = f"did you mean {near}?" if near else "ttt help games lists them"
            raise ValueError(f"no game or file is called {name}; {help}") from None
        raise ValueError(f"cannot read {path}: {reason(error)}") from None
