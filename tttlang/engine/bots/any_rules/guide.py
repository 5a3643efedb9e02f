"""Guesses which cells matter and who stands better, from the lines and shapes under way.

Nothing here decides what is legal or who wins. It only says where a search should look first, so
a rule that it does not know makes a bot weaker, and never wrong.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tttlang.engine.bots.any_rules.budget import Budget
from tttlang.game import Game, Point
from tttlang.game.rng import Rng
from tttlang.game.rules.lifting import Captures
from tttlang.game.rules.lines import LoseLength, Misere
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import TurnLength

_GROWTH = 6
"""How many times more a window is worth with one more stone in it."""
_LONGEST_WINDOW = 7
_MOST_PLACINGS = 64
_MOST_CELLS_TO_SURVEY = 144
_THREAT = 1 << 40
"""The urgency of a window that one turn can fill. No sum of other windows comes near it."""
_BITS = 5
_CAPTURE_CELLS = 4


class _Appraisal(NamedTuple):
    stone: int = 0
    """Whom the window is worth something to."""
    worth: int = 0
    urgency: int = 0


@dataclass(slots=True)
class _Window:
    """Cells that would win if one player held them all, or the four cells of a capture."""

    cells: tuple[Point, ...]
    is_capture: bool
    stones: int = 0
    """What stands on the cells, in `_BITS` bits each."""
    appraisal: _Appraisal = _Appraisal()  # noqa: RUF009 (it is immutable)


class Guide:
    """Follows a search up and down the game, and keeps its guesses up to date."""

    def __init__(self, game: Game, rng: Rng) -> None:
        rules = game.rules
        added = {type(rule): rule for rule in rules.added}
        shapes, turns = added.get(Shapes), added.get(TurnLength)
        self._geometry = geometry = rules.geometry
        self._length = min(rules.win_length or 0, _LONGEST_WINDOW)
        self._placings = shapes.offsets if isinstance(shapes, Shapes) else []
        self._has_captures, self._sign = Captures in added, -1 if Misere in added else 1
        self.turn_length = turns.length if isinstance(turns, TurnLength) else 1
        self.is_telling = not (
            geometry.small_board or geometry.is_shared or Misere in added or LoseLength in added
        )
        """Whether having more lines under way is a good sign of winning."""
        self.unit: int = _GROWTH ** max((self._length or _CAPTURE_CELLS) - 2, 1)
        """The worth of a line that lacks one stone."""
        self.nodes_a_choice = 1 + len(self._placings) / 4 + rules.board.height / 100
        """The work of making a choice under these rules, for a `Budget`."""
        self._appraise = cache(self._appraisal)
        self._windows: dict[tuple[tuple[Point, ...], bool], _Window] = {}
        self._through: dict[Point, list[tuple[_Window, int]]] = {}
        self._stones: dict[Point, int] = {}
        self._worths = [0] * (rules.seats + 1)
        self._threats = 0
        self._trail: list[tuple[list[tuple[Point, int]], int, int]] = []
        self._urgency = self._first_urgencies(rng)
        for point, player in game.stones().items():
            self._put(point, game.number_of(player))

    def ranked(self, game: Game, budget: Budget | None = None) -> list[Point]:
        """The legal cells of the position that is being followed, the most promising first."""
        points = budget.legal_points(game) if budget else game.legal_points()
        points.sort(key=self._urgency.__getitem__, reverse=self._sign > 0)
        return points

    def has_threats(self) -> bool:
        """Whether anyone has a line or a shape that one turn could fill."""
        return self.is_telling and self._threats > 0

    def is_threat(self, point: Point) -> bool:
        """Whether the cell is in such a line or shape."""
        return self.is_telling and self._urgency[point] > _THREAT / 2

    def lead(self, number: int) -> int:
        """How much better the player of this number seems to stand than the others together."""
        if self._geometry.is_shared:
            return 0
        return self._sign * (2 * self._worths[number] - sum(self._worths))

    def enter(self, point: Point, number: int, after: Game, budget: Budget) -> None:
        """Follow the choice of the player of this number, which led to `after`."""
        budget.spend(1 + len(self._windows_through(point)) / 4)
        changes = [(point, self._put(point, number))]
        changes += [(cell, self._put(cell, 0)) for cell in after.lifted]
        prize = sum(stone not in (0, number) for _, stone in changes) * self.unit // 4
        self._worths[number] += prize
        self._trail.append((changes, number, prize))

    def leave(self) -> None:
        """Take back the latest choice that was entered."""
        changes, number, prize = self._trail.pop()
        self._worths[number] -= prize
        for point, stone in reversed(changes):
            self._put(point, stone)

    def _put(self, point: Point, stone: int) -> int:
        """Put a stone, or 0 for none, on a cell. Gives what was there."""
        old = self._stones.get(point, 0)
        self._stones[point] = stone
        worths, urgency, appraise = self._worths, self._urgency, self._appraise
        for window, shift in self._windows_through(point):
            window.stones += (stone - old) << shift
            before = window.appraisal
            now = window.appraisal = appraise(window.stones, len(window.cells), window.is_capture)
            worths[before[0]] -= before[1]
            worths[now[0]] += now[1]
            if change := now[2] - before[2]:
                self._threats += (now[2] >= _THREAT) - (before[2] >= _THREAT)
                for cell in window.cells:
                    urgency[cell] += change
        return old

    def _appraisal(self, code: int, size: int, is_capture: bool) -> _Appraisal:
        stones = [code >> _BITS * place & (1 << _BITS) - 1 for place in range(size)]
        if is_capture:
            first, prey, other, last = stones
            if prey and prey == other and not (first and last) and first + last not in (0, prey):
                return _Appraisal(first + last, self.unit // 8, self.unit * _GROWTH)
            return _Appraisal()
        owners, count = set(stones) - {0}, size - stones.count(0)
        if not owners or (len(owners) > 1 and not self._geometry.is_shared):
            return _Appraisal()
        worth = _GROWTH ** max(count - 1 - max(size - _LONGEST_WINDOW, 0), 0)
        is_threat = 0 < size - count <= self.turn_length
        return _Appraisal(min(owners), worth, worth * _GROWTH + is_threat * _THREAT)

    def _first_urgencies(self, rng: Rng) -> dict[Point, int]:
        """Each cell's urgency on the empty board: by its windows, or else by being central."""
        board, points = self._geometry.board, list(self._geometry.points())
        if len(points) <= _MOST_CELLS_TO_SURVEY:
            urgency = {point: len(self._windows_through(point)) for point in points}
        else:
            middle = Point((board.width + 1) // 2, (board.height + 1) // 2)
            urgency = {at: -(abs(at.x - middle.x) + abs(at.y - middle.y)) for at in points}
            urgency = {at: max(value, -_GROWTH) for at, value in urgency.items()}
        # A little chance breaks the ties, so that another seed gives another game.
        return {point: value + rng.below(2) for point, value in urgency.items()}

    def _windows_through(self, point: Point) -> list[tuple[_Window, int]]:
        """The windows that hold a cell, each with the place of the cell's bits.

        They are made as stones come, so that a short game on a large board stays cheap.
        """
        if (found := self._through.get(point)) is None:
            found = self._through[point] = []
            keys = [(tuple(sorted(cells)), False) for cells in self._winning_sets(point)]
            if self._has_captures:
                keys += [(cells, True) for cells in self._lines(point, _CAPTURE_CELLS)]
            for key in dict.fromkeys(keys):
                cells = key[0]
                if len(set(cells)) == len(cells) and self._geometry.blocked.isdisjoint(cells):
                    window = self._windows.setdefault(key, _Window(*key))
                    found.append((window, _BITS * cells.index(point)))
        return found

    def _winning_sets(self, point: Point) -> Iterator[tuple[Point, ...]]:
        side = self._geometry.small_board
        for cells in self._lines(point, self._length) if self._length else ():
            if not side or len({((x - 1) // side, (y - 1) // side) for x, y in cells}) == 1:
                yield cells
        for offsets in self._placings[:_MOST_PLACINGS]:
            placed = [self._geometry.step(point, (dx, dy, 0)) for dx, dy in offsets]
            if all(placed):
                yield tuple(filter(None, placed))

    def _lines(self, point: Point, length: int) -> Iterator[tuple[Point, ...]]:
        step, reach = self._geometry.step, range(1 - length, length)
        for direction in self._geometry.directions:
            line = tuple(filter(None, (step(point, direction, times) for times in reach)))
            yield from (line[at : at + length] for at in range(len(line) - length + 1))
