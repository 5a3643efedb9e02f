"""The rules by which a choice takes stones off the board."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tttlang.game.errors import BadPosition
from tttlang.game.grid import BLOCKED, FREE, points_holding
from tttlang.game.rules.base import Ending, Mark, Rule, State, SymmetricRule
from tttlang.game.rules.turns import MoveLimit
from tttlang.game.values import Player, Point
from tttlang.textio.display import counted

_USUAL_MOVE_LIMIT = 100
_Ages: TypeAlias = tuple[tuple[Point, ...], ...]
"""The stones of each seat, the oldest first."""


@dataclass(frozen=True)
class Captures(SymmetricRule):
    """`WIN_CAPTURES n`: a pair between two of the mover's stones is lifted, and n pairs win.

    X O O [X]   becomes   X . . [X]
    """

    name = "WIN_CAPTURES"
    meaning = "a pair caught between two of your stones is lifted, and n pairs win"
    example = "WIN_CAPTURES 5"

    pairs: int

    def describe(self) -> str:
        """Such as "capturing 5 pairs wins"."""
        return f"capturing {counted(self.pairs, 'pair')} wins"

    def begin(self, state: State) -> Hashable:
        """Remember how many pairs each seat has lifted: none yet."""
        return (0,) * state.seats

    def apply(self, state: State, point: Point) -> None:
        """Lift every pair that the new stone closes in. All are found before any is lifted."""
        grid, own, neighbours = state.grid, state.seat + 1, state.geometry.neighbours
        # On a small board that wraps, two directions can lead to the same pair.
        pairs = set()
        for direction, both_ways in enumerate(neighbours(point)):
            for way in (0, 1):
                first = both_ways[way]
                if not first or (prey := grid[first[1]][first[0]]) in (FREE, own, BLOCKED):
                    continue
                second = neighbours(first)[direction][way]
                if not second or grid[second[1]][second[0]] != prey:
                    continue
                last = neighbours(second)[direction][way]
                if last and last != point and grid[last[1]][last[0]] == own:
                    pairs.add(frozenset((first, second)))
        if pairs:
            for cell in frozenset().union(*pairs):
                state.lift(cell)
            counts = list(state.memory[Captures])
            counts[state.seat] += len(pairs)
            state.memory[Captures] = tuple(counts)

    def wins(self, state: State, point: Point) -> Ending | None:
        """The player wins once they have enough pairs."""
        if (pairs := state.memory[Captures][state.seat]) < self.pairs:
            return None
        return Ending("captures", "win", f"captured {counted(pairs, 'pair')}")

    def remark(self, state: State, players: Sequence[Player]) -> str:
        """Say how many pairs each player has."""
        counts = zip(players, state.memory[Captures], strict=True)
        return f"Captured pairs: {', '.join(f'{each.sign} {n}' for each, n in counts)}"


@dataclass(frozen=True)
class MaxStones(SymmetricRule):
    """`MAX_STONES n`: a choice that gives a player more than n stones lifts their oldest."""

    name = "MAX_STONES"
    meaning = "with more than n stones, a player's oldest is lifted"
    example = "MAX_STONES 3"

    most: int

    def describe(self) -> str:
        """Such as "only the latest 3 stones of each player stay"."""
        latest = "stone of each player stays"
        if self.most > 1:
            latest = f"{self.most:,} stones of each player stay"
        return f"only the latest {latest}"

    def implies(self) -> Iterable[Rule]:
        """The board may never fill, so the game needs a limit to end."""
        return [MoveLimit(_USUAL_MOVE_LIMIT)]

    def begin(self, state: State) -> Hashable:
        """Remember the stones' ages. Those of a starting position go by reading order."""
        ages = tuple(tuple(points_holding(state.grid, seat + 1)) for seat in range(state.seats))
        for seat, stones in enumerate(ages):
            if len(stones) > self.most:
                message = f"player {seat + 1} has {len(stones)} stones, and may have {self.most}"
                raise BadPosition(message, stones[self.most].y)
        return ages

    def apply(self, state: State, point: Point) -> None:
        """Forget the stones that were captured, add the new one, and lift any that is too many."""
        ages = list(state.memory[MaxStones])
        if state.lifted:
            ages = [tuple(cell for cell in stones if cell not in state.lifted) for stones in ages]
        ages[state.seat] = stones = (*ages[state.seat], point)
        if len(stones) > self.most:
            state.lift(stones[0])
            ages[state.seat] = stones[1:]
        state.memory[MaxStones] = tuple(ages)

    def turned(self, memory: _Ages, image: Callable[[Point], Point]) -> Hashable:
        """The same ages, of the stones in their new places."""
        return tuple(tuple(map(image, stones)) for stones in memory)

    def marks(self, state: State) -> dict[Point, Mark]:
        """Mark the stone that each player's next choice will lift."""
        ages: _Ages = () if state.ending else state.memory[MaxStones]
        return {stones[0]: "vanishing" for stones in ages if len(stones) == self.most}
