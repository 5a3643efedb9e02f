"""The failures that the page shows to the user in place of an answer."""

from collections.abc import Sequence

from tttlang.game import Point


class Problem(Exception):
    """Something to tell the user. `seat` and `cells` are the player and the cells concerned."""

    def __init__(self, words: str, seat: int | None = None, cells: Sequence[Point] = ()) -> None:
        super().__init__(words)
        self.seat, self.cells = seat, cells


class NeedsConfirming(Problem):
    """A warning, after which the same request is carried out if it says that the user is sure."""
