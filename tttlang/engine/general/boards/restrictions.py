"""How a game's rule differs from the plain one, under which any full window wins."""

from typing import NamedTuple

from tttlang.game import Game
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju

KNOWN_RULES = (Exact, Renju, Caro)
"""The rules that the compiled boards play. They refuse a game that has any other."""


class Restrictions(NamedTuple):
    """All that the engine's boards know of a rule. Seats count from whoever moves first."""

    overline_fails: int
    """A bit for each seat that does not win with a run that is too long."""
    closed_five_fails: bool
    """Whether a run of just the win length fails between two of the rival's stones."""
    fouling_seat: int
    """The seat that loses by renju's fouls, or -1."""

    @classmethod
    def of(cls, game: Game) -> "Restrictions":
        """The restrictions that follow from the game's rules, and from who is Black."""
        rules = game.rules
        if rules.rule == "renju":
            black = int(game.black != game.first_player)
            return cls(1 << black, False, black)
        return cls((1 << rules.seats) - 1 if rules.exact else 0, rules.rule == "caro", -1)
