"""What an audit finds out about one bot."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tttlang.arena.entrants.entrant import Entrant
from tttlang.game import Game, Player, Point
from tttlang.game.result_tags import ForfeitKind


class Mistake(NamedTuple):
    """A move that worsens the result, with who wins by perfect play before it and after it."""

    game: Game
    point: Point
    winner_before: Player | None
    winner_after: Player | None


class Failure(NamedTuple):
    """A position in which the bot forfeited. `cause` completes "it ..."."""

    game: Game
    cause: str
    kind: ForfeitKind


@dataclass
class Findings:
    """One bot's audit. Positions are told apart by `Game.key`, and each example is a shortest."""

    entrant: Entrant
    positions: int = 0
    unjudged: int = 0
    """Positions with an answer of which the solver could not tell whether it is a mistake."""
    mistakes: int = 0
    """A position counts once for each bad move that the bot gave in it."""
    mistake: Mistake | None = None
    best: tuple[Point, ...] = ()
    """All the best moves in place of `mistake`, or none if they could not be proved."""
    forfeits: int = 0
    forfeit: Failure | None = None
    inconsistent: int = 0
    """Positions that it answered in more than one way."""
    inconsistency: tuple[Game, tuple[Point, ...]] | None = None
    beaten_as: set[Player] = field(default_factory=set)
    """The seats from which some replies beat it on the board."""
    lost_anyway: Player | None = None
    """The seat from which even perfect play loses, if one is known."""
    is_sample: bool = False
    """Whether the size of the sample left some of its positions out."""
    stopped: str | None = None
    """Why the audit ended early, in words that complete "it ..."."""

    @property
    def is_complete(self) -> bool:
        """Whether the bot was asked in every position that its answers lead to."""
        return not (self.is_sample or self.stopped)

    @property
    def can_lose(self) -> bool | None:
        """Whether some replies beat it or make it forfeit. None if a partial audit found none."""
        if self.beaten_as or self.forfeits:
            return True
        return False if self.is_complete else None

    @property
    def ok(self) -> bool | None:
        """Whether it has passed, or None if the audit could not tell what it was asked to."""
        if self.mistakes or self.forfeits:
            return False
        is_judged = self.unjudged < self.positions if self.is_sample else not self.unjudged
        return True if is_judged and not self.stopped else None
