"""What both ends of the protocol agree on: which games it can carry, and their numbers."""

from tttlang.game import Board, Rules
from tttlang.game.rules import GOMOKU_LENGTH, RuleName
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju

OWN_STONE, OPPOSING_STONE = 1, 2
"""The last field of a line of BOARD, as the brain sees it."""

# A rule's number is a sum: 1 for exactly five, 4 for renju and 8 for caro.
_RULES: dict[int, tuple[bool, RuleName | None]] = {
    0: (False, None),
    1: (True, None),
    4: (False, "renju"),
    8: (False, "caro"),
    9: (True, "caro"),
}


def rule_number(rules: Rules) -> int:
    """The protocol's number for the rules. Raises ValueError if it cannot describe them."""
    rules.require_only(Exact, Renju, Caro, by="the Gomocup protocol")
    if (rules.win_length, rules.seats) != (GOMOKU_LENGTH, 2):
        raise ValueError("the Gomocup protocol is for two players and five in a row")
    return next(number for number, kind in _RULES.items() if kind == (rules.exact, rules.rule))


def numbered_rules(number: int, board: Board) -> Rules:
    """The rules that a number of the protocol stands for. Raises ValueError if we lack them."""
    if number not in _RULES:
        raise ValueError(f"rule {number} is not played; only {', '.join(map(str, _RULES))} are")
    return Rules(board, GOMOKU_LENGTH, *_RULES[number])
