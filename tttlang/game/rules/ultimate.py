"""Ultimate tic-tac-toe, whose board is made of small boards.

With a win length of k there are k by k small boards of k by k cells. Both levels are the same
game, so both are looked at as a list of k * k values, row by row, with the lines of `_lines`.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from tttlang.game.errors import BadPosition, BadRules
from tttlang.game.geometry import Geometry, Run
from tttlang.game.grid import FREE
from tttlang.game.row_numbers import cell_name
from tttlang.game.rules.base import Ending, Region, State, SymmetricRule
from tttlang.game.values import Player, Point

_FULL = -1


class _Boards(NamedTuple):
    owners: tuple[int, ...]
    """For each small board: the stone that won it, _FULL, or FREE while it is open."""
    due: tuple[Point, ...] | None
    """The cells of the small board in which the next choice must be, if it must be in one."""


@dataclass(frozen=True)
class Ultimate(SymmetricRule):
    """`RULE ULTIMATE`: lines win small boards, and a line of small boards wins the game."""

    name = "ULTIMATE"
    meaning = "a line of small boards wins, and each choice names the next board"
    goes_only_with = ("MISERE", "MOVE_LIMIT")

    def reshape(self, geometry: Geometry) -> Geometry:
        """Cut the board into small ones, if it has the size for that."""
        side, board = geometry.win_length or 0, geometry.board
        if not board.width == board.height == side * side:
            size = f"{side * side}x{side * side}"
            message = f"ultimate with {side} in a row needs a {size} board, not {board}"
            raise BadRules("rule-conflict", message, self.name, "WIN_LENGTH")
        return replace(geometry, small_board=side)

    def begin(self, state: State) -> Hashable:
        """Find the small boards that are closed already. The first choice may go to any other."""
        boards = _cells(state.geometry.small_board)
        return _Boards(tuple(_owner(state, cells) for cells in boards), None)

    def allows(self, state: State, point: Point) -> bool:
        """The cell must be in the small board that is due or, if none is, in an open one."""
        owners, due = state.memory[Ultimate]
        return point in due if due else owners[_board_of(state, point)] == FREE

    def why_not(self, state: State, point: Point) -> str:
        """Say which small board is due, or that this one is closed."""
        if due := state.memory[Ultimate].due:
            return f"is in the wrong small board: the one from {due[0]} to {due[-1]} is due"
        return "is in a small board that is already won"

    def candidates(self, state: State) -> Iterator[Point]:
        """The free cells of the small boards that may be played in."""
        (owners, due), grid = state.memory[Ultimate], state.grid
        boards = zip(_cells(state.geometry.small_board), owners, strict=True)
        for cells in [due] if due else (cells for cells, owner in boards if owner == FREE):
            yield from (cell for cell in cells if grid[cell.y][cell.x] == FREE)

    def apply(self, state: State, point: Point) -> None:
        """Close the small board if it is won or full, and name the next by the cell's place."""
        boards, owners = _cells(state.geometry.small_board), state.memory[Ultimate].owners
        played = _board_of(state, point)
        if owner := _owner(state, boards[played]):
            owners = (*owners[:played], owner, *owners[played + 1 :])
        named = boards[played].index(point)
        state.memory[Ultimate] = _Boards(owners, None if owners[named] else boards[named])

    def counts_as_line(self, run: Run, win_length: int, is_black: bool) -> bool:
        """No run of stones wins the game by itself."""
        return False

    def wins(self, state: State, point: Point) -> Ending | None:
        """The player wins if the cell's small board is in a line of their own."""
        side, owners = state.geometry.small_board, state.memory[Ultimate].owners
        played, stone = _board_of(state, point), state.seat + 1
        for line in _lines(side) if owners[played] == stone else ():
            if played in line and all(owners[board] == stone for board in line):
                cells = tuple(cell for board in line for cell in _cells(side)[board])
                return Ending("line", "win", f"won {side} small boards in a line", cells)
        return None

    def turned(self, memory: _Boards, image: Callable[[Point], Point]) -> Hashable:
        """Only the board that is due matters, since the stones tell which are closed."""
        return frozenset(map(image, memory.due or ()))

    def regions(self, state: State) -> list[Region]:
        """Each small board, as it stands."""
        (owners, due), regions = state.memory[Ultimate], []
        for cells, owner in zip(_cells(state.geometry.small_board), owners, strict=True):
            if owner == FREE:
                is_open = not state.ending and due in (None, cells)
                regions.append(Region(cells[0], cells[-1], "open" if is_open else "waiting"))
            elif owner == _FULL:
                regions.append(Region(cells[0], cells[-1], "full"))
            else:
                regions.append(Region(cells[0], cells[-1], "won", owner - 1))
        return regions

    def remark(self, state: State, players: Sequence[Player]) -> str | None:
        """Say where the next choice must go."""
        if state.ending:
            return None
        where = "any open small board"
        if due := state.memory[Ultimate].due:
            first, last = (cell_name(due[end], state.geometry.board) for end in (0, -1))
            where = f"the small board {first} to {last}"
        return f"{players[state.seat]} plays in {where}"


def _owner(state: State, cells: Sequence[Point]) -> int:
    stones = [state.grid[y][x] for x, y in cells]
    winners = {
        stone
        for line in _lines(state.geometry.small_board)
        if (stone := stones[line[0]]) and all(stones[at] == stone for at in line)
    }
    if len(winners) > 1:  # Only starting stones can do this.
        where = f"from {cells[0]} to {cells[-1]}"
        raise BadPosition(f"the small board {where} has lines of two players", cells[0].y)
    return winners.pop() if winners else FREE if FREE in stones else _FULL


def _board_of(state: State, point: Point) -> int:
    side = state.geometry.small_board
    return (point.y - 1) // side * side + (point.x - 1) // side


@cache
def _cells(side: int) -> list[tuple[Point, ...]]:
    """The cells of each small board."""
    places = [(x, y) for y in range(side) for x in range(side)]
    return [
        tuple(Point(left * side + x + 1, top * side + y + 1) for x, y in places)
        for left, top in places
    ]


@cache
def _lines(side: int) -> list[list[int]]:
    """The rows, columns and diagonals of a square whose places are numbered row by row."""
    each = range(side)
    return [
        *([y * side + x for x in each] for y in each),
        *([y * side + x for y in each] for x in each),
        [n * side + n for n in each],
        [(side - 1 - n) * side + n for n in each],
    ]
