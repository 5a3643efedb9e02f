"""The rules that change which runs of stones count, and what making one does."""

from dataclasses import dataclass, replace

from tttlang.game.errors import BadRules
from tttlang.game.geometry import Geometry, Run
from tttlang.game.grid import EDGE, FREE
from tttlang.game.rules.base import Ending, State, SymmetricRule
from tttlang.game.values import GOMOKU_LENGTH, Point


@dataclass(frozen=True)
class Exact(SymmetricRule):
    """The EXACT of `WIN_LENGTH k EXACT`: a longer run does not win."""

    name = "EXACT"
    meaning = "a run longer than k does not win"

    def counts_as_line(self, run: Run, win_length: int, is_black: bool) -> bool:
        """Only a run of just the win length does."""
        return len(run.cells) == win_length


@dataclass(frozen=True)
class FiveInARow(SymmetricRule):
    """What renju and caro have in common: two players, and five in a row."""

    is_for_two = True

    def describe(self) -> str:
        """Players know it by its name."""
        return self.name.lower()

    def reshape(self, geometry: Geometry) -> Geometry:
        """Refuse any other win length."""
        if geometry.win_length != GOMOKU_LENGTH:
            message = f"{self.describe()} is played to five in a row, not {geometry.win_length}"
            raise BadRules("rule-conflict", message, "WIN_LENGTH")
        return geometry


@dataclass(frozen=True)
class Caro(FiveInARow):
    """`RULE CARO`: five between two of the opponent's stones do not win."""

    name = "CARO"
    meaning = "five that are blocked at both ends do not win"
    goes_only_with = ("EXACT", "MOVE_LIMIT")

    def counts_as_line(self, run: Run, win_length: int, is_black: bool) -> bool:
        """A longer run does, and so does one with a free cell or the edge at an end."""
        return len(run.cells) > win_length or FREE in run.ends or EDGE in run.ends


@dataclass(frozen=True)
class Shared(SymmetricRule):
    """`RULE SHARED`: lines, shapes and losing runs may be made of anyone's stones."""

    name = "SHARED"
    meaning = "anyone's stones count, for the player who adds the last"

    def describe(self) -> str:
        """The rule in a few words."""
        return "anyone's stones count"

    def reshape(self, geometry: Geometry) -> Geometry:
        """Let runs go on through every stone."""
        return replace(geometry, is_shared=True)


@dataclass(frozen=True)
class Misere(SymmetricRule):
    """`RULE MISERE`: a choice that would win loses instead."""

    name = "MISERE"
    meaning = "a choice that would win loses instead"
    is_for_two = True

    def describe_after(self, earlier: list[str]) -> list[str]:
        """Say that each way to win is a way to lose."""
        return ["misère", *(each.replace(" wins", " loses") for each in earlier)]

    def revise(self, win: Ending) -> Ending:
        """Turn the win into a loss."""
        return win._replace(kind="misere", result="loss")


@dataclass(frozen=True)
class LoseLength(SymmetricRule):
    """`LOSE_LENGTH n`: a choice that makes a run of n or more loses, unless it wins."""

    name = "LOSE_LENGTH"
    meaning = "n or more in a row loses, unless that choice wins"
    example = "LOSE_LENGTH 3"
    is_for_two = True

    length: int

    def describe(self) -> str:
        """Such as "3 in a row loses"."""
        return f"{self.length} in a row loses"

    def loses(self, state: State, point: Point) -> Ending | None:
        """The first run through the stone that is long enough loses."""
        for cells, _ in state.geometry.runs(state.grid, point, self.length):
            deed = f"made {len(cells)} in a row, from {cells[0]} to {cells[-1]}"
            return Ending("lose-length", "loss", deed, cells)
        return None
