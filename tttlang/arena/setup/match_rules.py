"""Works out a match's rules from its flags or from the keys of its configuration file."""

from typing import Any

from tttlang.game import Game, Rules
from tttlang.game.values import default_players
from tttlang.language.diagnostics import ScriptError


def match_rules(variant: Rules | None = None, seats: int | None = None, **given: Any) -> Rules:
    """The rules that the arguments of `Rules.given` describe, as changes to any `variant`.

    Raises ValueError if they do not go together.
    """
    if variant is None:
        return Rules.given(**given) if seats is None else Rules.given(**given, seats=seats)
    # A statement would take any word as the rule, and default_players trusts its number.
    Rules.given(rule=given.get("rule"))
    players = None if seats is None else default_players(Rules(seats=seats).seats)
    if given.get("board"):
        given["board"] = variant.geometry.with_layers_of(given["board"])
    try:
        return Game(players=players, variant=variant.statements(), **given).rules
    except ScriptError as error:
        raise ValueError(error.diagnostics[0].message) from None
