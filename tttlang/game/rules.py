"""What is legal, who moves next, and how a game ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from operator import index
from typing import Literal, TypeAlias

from tttlang.game import renju
from tttlang.game.errors import BadRules, CellTaken, OffBoard
from tttlang.game.grid import DIRECTIONS, EDGE, FREE, Grid
from tttlang.game.renju import Foul
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, Board, Point, WinningLine

Rule: TypeAlias = Literal["renju", "caro"]

RULES: tuple[Rule, ...] = ("renju", "caro")
CLASSIC_BOARD, CLASSIC_LENGTH = Board(3, 3), 3
GOMOKU_BOARD, GOMOKU_LENGTH = Board(15, 15), 5


@dataclass(frozen=True)
class Rules:
    """The kind of game: its board, its winning line, and how many play.

    Seats count from 0 in the order of the players' numbers. On a grid, a stone is its seat plus 1.
    """

    board: Board = CLASSIC_BOARD
    win_length: int = CLASSIC_LENGTH
    exact: bool = False
    rule: Rule | None = None
    seats: int = MIN_PLAYERS

    def __post_init__(self) -> None:
        board, length, rule = self.board, self.win_length, self.rule
        if not isinstance(board, Board):
            raise TypeError(f"the board is a Board, not {board!r}")
        if rule is not None and rule not in RULES:
            raise ValueError(f"the rule is {', '.join(map(repr, RULES))} or None, not {rule!r}")
        if not MIN_PLAYERS <= self.seats <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {self.seats}")
        if rule and self.seats != 2:
            raise BadRules("two-players-only", f"{rule} is for two players, not {self.seats}")
        if rule and length != GOMOKU_LENGTH:
            raise BadRules("rule-conflict", f"{rule} is played to five in a row, not {length}")
        if rule == "renju" and self.exact:
            message = "renju cannot be exact: White wins with five or more"
            raise BadRules("rule-conflict", message)
        if not 1 <= length <= max(board.width, board.height):
            raise BadRules("no-line-fits", f"no line of {length} fits on a {board} board")

    @classmethod
    def given(
        cls,
        board: Board | None = None,
        win_length: int | None = None,
        exact: bool = False,
        rule: Rule | None = None,
        seats: int = MIN_PLAYERS,
    ) -> "Rules":
        """Make rules from settings of which any may be left out.

        The defaults are those of tic-tac-toe or, under a rule, those of gomoku.
        """
        if board is None:
            board = GOMOKU_BOARD if rule else CLASSIC_BOARD
        if win_length is None:
            win_length = GOMOKU_LENGTH if rule else CLASSIC_LENGTH
        return cls(board, index(win_length), bool(exact), rule, seats)

    def __str__(self) -> str:
        rule = f"{self.rule}, " if self.rule else ""
        return f"{self.board}, {rule}{'exactly ' * self.exact}{self.win_length} in a row wins"

    def seat_after(self, seat: int, moves: int = 1) -> int:
        """Whose turn it is so many moves later or, if that is negative, earlier."""
        return (seat + moves) % self.seats

    def opening_seat(self, stones: Sequence[int]) -> int:
        """Who begins unless told: the first of the seats with the fewest stones."""
        return min(range(self.seats), key=stones.__getitem__)

    def black_seat(self, first_seat: int, has_position: bool) -> int:
        """The seat that plays Black: whoever begins or, from a position, the first."""
        return 0 if has_position else first_seat

    def place(self, grid: Grid, x: int, y: int, stone: int) -> Grid:
        """The grid with one more stone, which must go on a free cell. The other rows are shared."""
        board = self.board
        if not (0 < x <= board.width and 0 < y <= board.height):
            raise self.off_board(x, y)
        row = grid[y]
        if row[x]:
            raise CellTaken(f"({x},{y}) is already taken")
        grid = grid.copy()
        row = grid[y] = row.copy()
        row[x] = stone
        return grid

    def place_all(self, grid: Grid, points: Sequence[tuple[int, int]], seat: int) -> Grid | None:
        """The grid after these moves, from this seat on, or None if a cell cannot be taken."""
        width, height = self.board.width, self.board.height
        grid = [row.copy() for row in grid]
        stones = cycle([self.seat_after(seat, turn) + 1 for turn in range(self.seats)])
        for (x, y), stone in zip(points, stones, strict=False):
            if not (0 < x <= width and 0 < y <= height) or grid[y][x]:
                return None
            grid[y][x] = stone
        return grid

    def has_long_run(self, grid: Grid) -> bool:
        """Whether anyone has the win length in a row, or more. No rule gives a win without."""
        cells, stride = b"".join(grid), len(grid[0])
        # Each slice follows lines of one direction, and the border keeps them apart.
        slices = [
            cells[at::step] for step in (stride - 1, stride, stride + 1) for at in range(step)
        ]
        lines = b"".join([cells, *slices])
        return any(bytes([seat + 1]) * self.win_length in lines for seat in range(self.seats))

    def off_board(self, x: int, y: int) -> OffBoard:
        """The exception for a cell that is not on the board."""
        return OffBoard(f"({x},{y}) is off the {self.board} board")

    def winning_line(self, grid: Grid, x: int, y: int, black: int) -> WinningLine | None:
        """The first run through the stone at (x,y) that wins. `black` is Black's stone."""
        above, row, below, left, right = grid[y - 1], grid[y], grid[y + 1], x - 1, x + 1
        own = row[x]
        # Most moves touch no stone of their own in most directions; those need no scan.
        return (
            ((row[left] == own or row[right] == own) and self._run(grid, x, y, 0, black))
            or ((above[x] == own or below[x] == own) and self._run(grid, x, y, 1, black))
            or ((above[left] == own or below[right] == own) and self._run(grid, x, y, 2, black))
            or ((below[left] == own or above[right] == own) and self._run(grid, x, y, 3, black))
            or (self.win_length == 1 and (Point(x, y),))
            or None
        )

    def has_fouls(self, stone: int, black: int) -> bool:
        """Whether the player with this stone can lose by a foul."""
        return stone == black and self.rule == "renju"

    def fouls(self, grid: Grid, points: Sequence[Point], black: int) -> dict[Point, Foul]:
        """Those of the points where a stone of Black's is, or would be, a foul."""
        return renju.fouls(grid, points, black) if self.rule == "renju" else {}

    def _run(self, grid: Grid, x: int, y: int, direction: int, black: int) -> WinningLine | None:
        dx, dy = DIRECTIONS[direction]
        own = grid[y][x]
        while (before := grid[y - dy][x - dx]) == own:
            x -= dx
            y -= dy
        length = 1
        while (after := grid[y + length * dy][x + length * dx]) == own:
            length += 1
        if length < self.win_length:
            return None
        if length > self.win_length:
            if self.exact or self.has_fouls(own, black):
                return None
        elif self.rule == "caro" and not {before, after} & {FREE, EDGE}:
            return None
        return tuple(Point(x + step * dx, y + step * dy) for step in range(length))
