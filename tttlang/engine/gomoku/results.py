"""What a search for the best moves of a position has found. Importing this loads no search."""

from dataclasses import dataclass

from tttlang.game import Point


@dataclass(frozen=True)
class Candidate:
    """A move, and what the search expects of it for the player to move."""

    point: Point
    score: int
    """0 is level, and each 200 multiplies the odds by e. A win in n moves is 30,000 - n."""
    chance: float
    """The chance of winning, from 0 to 1, with a draw as half a win."""
    line: tuple[Point, ...]
    """The play that the search expects, from this move on."""
    plies: int | None
    """Moves of both players to a win that the search has seen, or, if negative, to a loss."""
    proved: bool = False
    """Whether the solver has proved the result. If not, even a win that was seen is an estimate.

    A proved draw has no `plies`, and neither has a win or a loss whose length is not known.
    """

    @property
    def score_text(self) -> str:
        """The score as shown: +35, or W7 and L6 for a win and a loss in so many moves."""
        if self.plies is None and self.proved:
            return "D" if self.score == 0 else "W" if self.score > 0 else "L"
        if self.plies is None:
            return f"{self.score:+}"
        return f"{'W' if self.plies > 0 else 'L'}{abs(self.plies)}"


@dataclass(frozen=True)
class Analysis:
    """The best moves of a position, best first, and the work that found them."""

    candidates: tuple[Candidate, ...]
    depth: int
    """The last depth that was finished. Likely lines go further, and unlikely ones less far."""
    nodes: int
    seconds: float
