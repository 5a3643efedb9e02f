"""What a rule is: one frozen class, which overrides only the hooks that it needs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from tttlang.game.geometry import Geometry, Run
from tttlang.game.grid import FREE, Grid
from tttlang.game.symmetry import Symmetry
from tttlang.game.values import Foul, Player, Point

MAX_NUMBER = 10_000
"""The largest number that a rule takes."""

Mark: TypeAlias = Literal["blocked", "lifted", "vanishing"]
"""How a picture shows a cell: unusable, just emptied, or with a stone that goes next."""


class Ending(NamedTuple):
    """How a choice ends the game."""

    kind: str
    """The word that JSON gives as `ending`."""
    result: Literal["win", "loss", "draw"]
    """What it is for the player who chose."""
    deed: str = ""
    """What that player did, such as "captured 5 pairs", or why the game is drawn."""
    cells: tuple[Point, ...] | None = None
    foul: Foul | None = None


class Region(NamedTuple):
    """A rectangle of the board that a picture marks as a whole."""

    first: Point
    last: Point
    status: Literal["open", "waiting", "won", "full"]
    """An open one may be played in now, and a waiting one later."""
    seat: int | None = None
    """Who won it."""


class Markings(NamedTuple):
    """What a picture of a position shows besides the stones."""

    cells: dict[Point, Mark]
    regions: list[Region]
    remarks: list[str]


@dataclass(slots=True, eq=False)
class State:
    """A position as the rules see it. They know no history but what they keep in `memory`.

    That is why `Game.key` can tell positions apart under any rule. A state changes only while
    its choice is being made.
    """

    geometry: Geometry
    grid: Grid
    """A stone is its owner's seat plus 1."""
    seat: int
    """Who is to move or, until the turn is passed on, who has just chosen."""
    seats: int
    black: int
    """The seat that has the black stones."""
    memory: dict[type, Any]
    """What each rule keeps besides the stones, by its class. The values are immutable."""
    lifted: tuple[Point, ...] = ()
    """The cells that the latest choice emptied."""
    ending: Ending | None = None
    previous: State | None = None

    def lift(self, point: Point) -> None:
        """Take the stone off a cell."""
        # Rows are shared with earlier states, so the row is replaced and not changed.
        row = self.grid[point.y] = self.grid[point.y].copy()
        row[point.x] = FREE
        self.lifted += (point,)


@dataclass(frozen=True)
class Rule:
    """The base of every rule. The hooks stand here in the order in which a game calls them.

    Each does nothing unless it is overridden, and a game never calls one that is not.
    """

    name: ClassVar[str]
    """Its word in a script: the keyword or, for a rule without a number, the word after RULE."""
    meaning: ClassVar[str]
    """What it does, as help says it. `n` stands for its number."""
    example: ClassVar[str] = ""
    """A statement with its arguments, if it takes any."""
    arguments: ClassVar[str] = "n"
    is_for_two: ClassVar[bool] = False
    always_leaves_a_cell: ClassVar[bool] = False
    """Whether it allows some cell as long as any is free, which saves looking for one."""
    goes_only_with: ClassVar[tuple[str, ...] | None] = None
    """The names of all the rules that it can be mixed with, if it cannot be mixed freely."""

    def statements(self) -> list[str]:
        """The set-up statements that give this rule."""
        numbers = " ".join(map(str, astuple(self)))
        return [f"{self.name} {numbers}" if numbers else f"RULE {self.name}"]

    def describe(self) -> str:
        """The rule in a few plain words, for the heading of a report."""
        return self.meaning

    def describe_after(self, earlier: list[str]) -> list[str]:
        """The descriptions of the rules before it, with its own added."""
        return [*earlier, self.describe()]

    def joined(self, later: Sequence[Self]) -> Self:
        """The one rule that stands for this one and for later ones of its class."""
        return later[-1]

    def is_void(self) -> bool:
        """Whether it changes nothing, so that the rules are equal without it."""
        return False

    def implies(self) -> Iterable[Rule]:
        """Further rules that hold with this one, unless others of their classes are given."""
        return ()

    def reshape(self, geometry: Geometry) -> Geometry:
        """The board and its lines under this rule. Raises BadRules if it cannot be played there."""
        return geometry

    def can_be_won_on(self, geometry: Geometry) -> bool:
        """Whether it gives something to win by on a board where no line fits."""
        return False

    def begin(self, state: State) -> Hashable:
        """What it remembers of the starting position. Raises BadPosition."""
        return None

    def allows(self, state: State, point: Point) -> bool:
        """Whether the player to move may take this free cell."""
        return True

    def why_not(self, state: State, point: Point) -> str:
        """Why `allows` refuses the cell, as the rest of a sentence that begins with the cell."""
        return f"is ruled out: {self.describe()}"

    def candidates(self, state: State) -> Iterable[Point]:
        """Free cells among which are all that it allows. It only saves asking about the others."""
        raise NotImplementedError

    def apply(self, state: State, point: Point) -> None:
        """Lift stones and bring its memory up to date, now that a stone stands on the cell."""

    def counts_as_line(self, run: Run, win_length: int, is_black: bool) -> bool:
        """Whether a run that is long enough does win."""
        return True

    def wins(self, state: State, point: Point) -> Ending | None:
        """The win that the stone on this cell gives, other than by a line."""
        return None

    def revise(self, win: Ending) -> Ending:
        """What becomes of a choice that would win."""
        return win

    def loses(self, state: State, point: Point) -> Ending | None:
        """The loss that the stone on this cell gives, if it has not won."""
        return None

    def draws(self, state: State) -> Ending | None:
        """The draw that the game has come to, if it is neither won nor lost."""
        return None

    def keeps_turn(self, state: State) -> bool:
        """Whether the player who has just chosen chooses again. It may count in its memory."""
        return False

    def survives(self, symmetry: Symmetry, geometry: Geometry) -> bool:
        """Whether it is the same rule on the turned or mirrored board. Unless it says so, no."""
        return False

    def turned(self, memory: Any, image: Callable[[Point], Point]) -> Hashable:
        """Its memory on the turned or mirrored board. It matters only if that holds cells."""
        return memory  # type: ignore[no-any-return]

    def fouls(self, state: State) -> dict[Point, Foul]:
        """The free cells that would be a foul for the player to move."""
        return {}

    def marks(self, state: State) -> dict[Point, Mark]:
        """The cells that a picture should mark."""
        return {}

    def regions(self, state: State) -> list[Region]:
        """The parts of the board that a picture should mark."""
        return []

    def remark(self, state: State, players: Sequence[Player]) -> str | None:
        """What a picture should say of this rule in this position, since stones do not show it."""
        return None


@dataclass(frozen=True)
class SymmetricRule(Rule):
    """A rule that is the same however the board is turned or mirrored."""

    def survives(self, symmetry: Symmetry, geometry: Geometry) -> bool:
        """Every symmetry keeps it."""
        return True
