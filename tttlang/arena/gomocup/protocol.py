"""What both ends of the protocol agree on: which games it can carry, and their numbers."""

from tttlang.game import Board, Rules
from tttlang.game.rules import GOMOKU_LENGTH, RuleName
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju

OWN_STONE, OPPOSING_STONE = 1, 2
"""The last field of a line of BOARD, as the brain sees it."""

# A rule's number is a bit mask. The bit that is left out, 2, asks for a continuous game.
_EXACT = 1
_RULE_BITS: dict[RuleName | None, int] = {None: 0, "renju": 4, "caro": 8}


def rule_number(rules: Rules) -> int:
    """The protocol's number for the rules. Raises ValueError if it cannot describe them."""
    rules.require_only(Exact, Renju, Caro, by="the Gomocup protocol")
    if (rules.win_length, rules.seats) != (GOMOKU_LENGTH, 2):
        raise ValueError("the Gomocup protocol is for two players and five in a row")
    return _RULE_BITS[rules.rule] | _EXACT * rules.exact


def numbered_rules(number: int, board: Board) -> Rules:
    """The rules that a number of the protocol stands for. Raises ValueError if we lack them."""
    for rule, bit in _RULE_BITS.items():
        if number & ~_EXACT == bit:
            # Renju says for itself who needs exactly five: Black does, and White does not.
            return Rules(board, GOMOKU_LENGTH, bool(number & _EXACT) and rule != "renju", rule)
    raise ValueError(f"rule {number} is not played; only 0, 1, 4, 5, 8 and 9 are")
