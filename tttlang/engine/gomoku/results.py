"""What a search of a five-in-a-row position has found. Importing this loads no search."""

from dataclasses import dataclass

from tttlang.game import Point


@dataclass(frozen=True)
class Candidate:
    """A move, and what the search expects of it for the player to move. It is no proof."""

    point: Point
    score: int
    """0 is level, and each 200 multiplies the odds by e. A win in n moves is 30,000 - n."""
    chance: float
    """The chance of winning, from 0 to 1, with a draw as half a win."""
    line: tuple[Point, ...]
    """The play that the search expects, from this move on."""
    plies: int | None
    """Moves of both players to a win that the search has seen, or, if negative, to a loss."""

    @property
    def score_text(self) -> str:
        """The score as shown: +35, or W7 and L6 for a win and a loss in so many moves."""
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
