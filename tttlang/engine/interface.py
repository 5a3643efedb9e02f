"""What the rest of the program asks of an engine. Importing this loads no search."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple, Protocol, TypeAlias

from tttlang.game import Game, Player, Point
from tttlang.game.values import NotebookPicture

DEFAULT_SECONDS = 60.0
DEFAULT_MEMORY = 256
MAX_MEMORY = 32_768
MAX_THREADS = 64


class Cancelled(Exception):
    """The search was told to stop."""


class NoAnswer(Exception):
    """The budget ran out before anything was proved."""


class BotFailed(Exception):
    """A bot that is another program gave no legal move. The message says why."""


class GameClock(NamedTuple):
    """The mover's seconds for the rest of the game, and those that each move adds."""

    left: float
    increment: float = 0.0


@dataclass(frozen=True)
class Limit:
    """What one search may cost."""

    seconds: float | None = None
    memory: int = DEFAULT_MEMORY
    """Megabytes. A bot's own `memory` option cannot go past this."""
    threads: int | None = None
    stop: Event | None = None
    """Once this is set, a search in progress raises Cancelled."""
    clock: GameClock | None = None
    """For a bot that plans its own time. Others keep to `seconds` and to their specs."""
    nodes: int | None = None
    """For a review, which then repeats itself. A bot takes its nodes from its spec."""

    def __post_init__(self) -> None:
        if not 1 <= self.memory <= MAX_MEMORY:
            raise ValueError(f"memory is 1 to {MAX_MEMORY} megabytes")
        if self.nodes is not None and self.nodes < 1:
            raise ValueError("nodes is at least 1")
        if self.threads is not None and not 1 <= self.threads <= MAX_THREADS:
            raise ValueError(f"threads is 1 to {MAX_THREADS}")


class CellValue(NamedTuple):
    """What perfect play gives after a move. `plies` counts the moves to the end, this one too."""

    point: Point
    winner: Player | None
    plies: int


class _SolutionFields(NamedTuple):
    winner: Player | None
    best: Point | None
    nodes: int
    cells: tuple[CellValue, ...] = ()


class Solution(_SolutionFields, NotebookPicture):
    """The result of perfect play. A solution unpacks as `winner, best, nodes, cells`."""

    plies: int | None = None
    """The choices to the end when the winner hurries and the loser delays, if that was asked for
    with `fastest`. It is None for a draw."""
    _game: Game | None = None


class Mistake(NamedTuple):
    """A choice that was not a best one."""

    number: int
    better: Point


class Engine(Protocol):
    """The bots and the solver of one game. All but `move` may raise NoAnswer."""

    def move(self, game: Game, spec: str, seed: int) -> Point:
        """The move of the bot that the spec names."""

    def solve(self, game: Game) -> Solution:
        """The result of perfect play, and a move that keeps it."""

    def fastest_win(self, game: Game) -> tuple[Player, int] | None:
        """Who wins, and in how many more moves of their own. None for a draw."""

    def first_mistake(self, game: Game, player: Player | None) -> Mistake | None:
        """The first choice, of this player or of anyone, that perfect play would not make."""

    def best_moves(self, game: Game) -> list[Point]:
        """Every choice that perfect play could make in an unfinished game."""


NewEngine: TypeAlias = Callable[[], Engine]
"""Called once for each game that needs an engine."""

SOLVING = Limit(DEFAULT_SECONDS)
