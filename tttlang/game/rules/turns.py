"""The rules that count choices: how many make a turn, and how many a game may have."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tttlang.game.grid import points_holding
from tttlang.game.rules.base import Ending, State, SymmetricRule
from tttlang.game.values import Player, Point
from tttlang.textio.display import counted


@dataclass(frozen=True)
class TurnLength(SymmetricRule):
    """`TURN_LENGTH n [FIRST m]`: a turn is n choices, but the first on an empty board is m."""

    name = "TURN_LENGTH"
    meaning = "a turn is n choices; with FIRST, the first turn is m"
    example = "TURN_LENGTH 2 FIRST 1"
    arguments = "n [FIRST m]"

    length: int
    first: int | None = None

    def __post_init__(self) -> None:
        if self.first == self.length:  # So that equal rules are equal values.
            object.__setattr__(self, "first", None)

    def statements(self) -> list[str]:
        """The statement, with FIRST only where it makes a difference."""
        return [f"TURN_LENGTH {self.length}" + (f" FIRST {self.first}" if self.first else "")]

    def describe(self) -> str:
        """Such as "2 stones a turn (1 in the first)"."""
        first = f" ({self.first:,} in the first)" if self.first else ""
        return f"{counted(self.length, 'stone')} a turn{first}"

    def is_void(self) -> bool:
        """Turns of one choice are the usual ones."""
        return self.length == 1 and self.first is None

    def begin(self, state: State) -> Hashable:
        """Remember how many choices the turn has left."""
        has_stones = any(any(points_holding(state.grid, n + 1)) for n in range(state.seats))
        return self.length if has_stones else self.first or self.length

    def keeps_turn(self, state: State) -> bool:
        """Count the choice, and keep the turn until its last."""
        left: int = state.memory[TurnLength] - 1
        state.memory[TurnLength] = left or self.length
        return left > 0

    def remark(self, state: State, players: Sequence[Player]) -> str | None:
        """Say who has how many choices left."""
        left = counted(state.memory[TurnLength], "choice")
        return None if state.ending else f"{players[state.seat]} has {left} left in this turn"


@dataclass(frozen=True)
class MoveLimit(SymmetricRule):
    """`MOVE_LIMIT n`: the game is drawn after n choices."""

    name = "MOVE_LIMIT"
    meaning = "the game is drawn after n choices"
    example = "MOVE_LIMIT 100"

    limit: int

    def describe(self) -> str:
        """Such as "drawn after 100 moves"."""
        return f"drawn after {counted(self.limit, 'move')}"

    def begin(self, state: State) -> Hashable:
        """Remember how many choices are left."""
        return self.limit

    def apply(self, state: State, point: Point) -> None:
        """Count the choice."""
        state.memory[MoveLimit] -= 1

    def draws(self, state: State) -> Ending | None:
        """The game is drawn when no choice is left."""
        return (
            None if state.memory[MoveLimit] else Ending("move-limit", "draw", "that is the limit")
        )

    def remark(self, state: State, players: Sequence[Player]) -> str | None:
        """Say how many choices are left."""
        left = counted(state.memory[MoveLimit], "move")
        return None if state.ending else f"{left} left before the game is drawn"
