"""What the user supplies for records that do not say."""

from typing import NamedTuple

from tttlang.game.values import Board


class Assumptions(NamedTuple):
    format: str | None = None
    board: Board | None = None
    win_length: int | None = None
    exact: bool = False


NO_ASSUMPTIONS = Assumptions()
