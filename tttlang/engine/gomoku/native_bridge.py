"""Loads the compiled core, says which games it plays, and sets its board from a `Game`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tttlang.game import Game, Rules
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju

try:
    from tttlang.engine.gomoku import native as native
except ImportError:  # Installed without a C compiler. The modules that use it must still import.
    native = None  # type: ignore[assignment]

IS_BUILT = native is not None
_WEIGHTS_HEADER = b"tttnet1\n"


def _obstacle(rules: Rules) -> str | None:
    if not rules.has_only(Exact, Renju, Caro):
        return "this is only for gomoku, renju and caro, with no further rule"
    if rules.seats != 2 or rules.win_length != GOMOKU_LENGTH:
        return "this is only for two players and five in a row"
    if not IS_BUILT:
        return "this needs the compiled engine, and tttlang was installed without a C compiler"
    if max(rules.board.width, rules.board.height) > native.MAX_SIDE:
        return f"this is only for boards of up to {native.MAX_SIDE}x{native.MAX_SIDE}"
    return None


def plays(rules: Rules) -> bool:
    """Whether the core is built, and can play under these rules."""
    return _obstacle(rules) is None


def require(rules: Rules) -> None:
    """Check that the core can play under these rules, and raise a ValueError with why not."""
    if obstacle := _obstacle(rules):
        raise ValueError(obstacle)


def weights() -> bytes:
    """The network's weights, as training/ wrote them."""
    return Path(__file__).with_name("weights.bin").read_bytes().removeprefix(_WEIGHTS_HEADER)


def rule_number(rules: Rules) -> int:
    """The rule as c/shapes.h numbers it."""
    return rules.exact + {None: 0, "renju": 4, "caro": 8}[rules.rule]


@cache
def _knowledge(rule: int) -> native.Knowledge:
    return native.Knowledge(rule, weights())


def new_searcher(rules: Rules) -> native.Searcher:
    """A searcher with an empty board. The first for each rule takes about 0.1 s to make."""
    return native.Searcher(_knowledge(rule_number(rules)), rules.board.width, rules.board.height)


def new_prover(rules: Rules, memory: int, leader: native.Prover | None = None) -> native.Prover:
    """A prover with a table of `memory` bytes, or else with the leader's."""
    width, height = rules.board.width, rules.board.height
    return native.Prover(_knowledge(rule_number(rules)), width, height, memory, leader)


def set_position(searcher: native.Searcher, game: Game) -> native.Searcher:
    """Sets the searcher's board to an unfinished game's, and gives the searcher back."""
    black = game.black
    stones = [(point, owner != black) for owner, point in (*game.position, *game.choices)]
    searcher.set_up(stones, game.to_move != black)
    return searcher
