"""What the user supplies for records that do not say."""

from typing import NamedTuple

from tttlang.game.rules import Rule, Rules
from tttlang.game.values import Board


class Assumptions(NamedTuple):
    format: str | None = None
    board: Board | None = None
    win_length: int | None = None
    exact: bool = False
    rule: Rule | None = None
    flip_rows: bool = False
    """Whether row 1 of a move list is at the bottom."""

    def rules(self, seats: int = 2) -> Rules:
        """Those of a new game. Raises ValueError if the settings do not go together."""
        return Rules.given(self.board, self.win_length, self.exact, self.rule, seats)


NO_ASSUMPTIONS = Assumptions()
