"""Applies a game's rules together: checks that they go together, and makes a choice by them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from tttlang.game import grid as grids
from tttlang.game.errors import BadPosition, BadRules, CellTaken, NotAllowed
from tttlang.game.geometry import Geometry, Run
from tttlang.game.grid import BLOCKED, DIRECTIONS, FREE, Grid
from tttlang.game.rules.base import Ending, Markings, Rule, State
from tttlang.game.symmetry import Symmetry, symmetries
from tttlang.game.values import Foul, Player, Point, WinningLine

FULL = Ending("full", "draw")


class Rulebook:
    """The rules of one kind of game, with their hooks sorted so that a choice calls no other.

    Most games are *simple*: only a line on a flat board decides them, and turns go round one
    choice at a time. `Game` plays those with `place` and `winning_line` alone, and keeps no State.
    """

    def __init__(self, geometry: Geometry, seats: int, rules: Sequence[Rule]) -> None:
        """Raises BadRules if the rules cannot be played on this board."""
        self.rules, self.seats, plain = rules, seats, geometry
        for rule in rules:
            geometry = rule.reshape(geometry)
        self.geometry, self._board = geometry, geometry.board
        self._length = geometry.win_length or 0
        if not (
            1 <= self._length <= geometry.longest_line
            or any(rule.can_be_won_on(geometry) for rule in rules)
        ):
            what = "shape" if geometry.win_length is None else f"line of {geometry.win_length}"
            where = f"a {geometry.size} board" + " between its blocked cells" * bool(
                geometry.blocked
            )
            raise BadRules("no-line-fits", f"no {what} fits on {where}", "WIN_LENGTH")
        self._is_flat = not (geometry.layers > 1 or geometry.wraps or geometry.is_shared)
        self._allows, self._applies = self._hooks("allows"), self._hooks("apply")
        self._candidates, self._turns = self._hooks("candidates"), self._hooks("keeps_turn")
        self._line_tests, self._wins = self._hooks("counts_as_line"), self._hooks("wins")
        self._revisions, self._losses = self._hooks("revise"), self._hooks("loses")
        self._draws, self._fouls = self._hooks("draws"), self._hooks("fouls")
        self._may_refuse_all = len(self._allows) > 1 or any(
            not rule.always_leaves_a_cell for rule in self._having("allows")
        )
        self.refuses_cells = bool(self._allows or geometry.blocked)
        self._empty_boards: dict[int, State] = {}
        steps = self._allows + self._applies + self._turns + self._wins + self._revisions
        self.is_simple = geometry == plain and not (steps or self._losses or self._draws)

    def place(self, grid: Grid, x: int, y: int, stone: int) -> Grid:
        """The grid with one more stone, which must go on a free cell. The other rows are shared."""
        board = self._board
        if not (0 < x <= board.width and 0 < y <= board.height):
            raise self.geometry.off_board(Point(x, y))
        row = grid[y]
        if row[x]:
            if row[x] == BLOCKED:
                raise NotAllowed(f"({x},{y}) is blocked")
            raise CellTaken(f"({x},{y}) is already taken")
        grid = grid.copy()
        row = grid[y] = row.copy()
        row[x] = stone
        return grid

    def winning_line(self, grid: Grid, x: int, y: int, black: int) -> WinningLine | None:
        """The first run through the stone at (x,y) that wins. `black` is Black's seat."""
        if not (self._is_flat and self._length > 1):
            return self._winning_line_anywhere(grid, Point(x, y), black)
        above, row, below, left, right = grid[y - 1], grid[y], grid[y + 1], x - 1, x + 1
        own = row[x]
        # Most moves touch no stone of their own in most directions; those need no scan.
        return (
            ((row[left] == own or row[right] == own) and self._run(grid, x, y, 0, black))
            or ((above[x] == own or below[x] == own) and self._run(grid, x, y, 1, black))
            or ((above[left] == own or below[right] == own) and self._run(grid, x, y, 2, black))
            or ((below[left] == own or above[right] == own) and self._run(grid, x, y, 3, black))
            or None
        )

    def begin(self, grid: Grid, seat: int, black: int) -> State:
        """The state of a game that starts with these stones. Raises BadPosition."""
        state = State(self.geometry, grid, seat, self.seats, black, {})
        for rule in self._having("begin"):
            state.memory[type(rule)] = rule.begin(state)
        wins = {each: win for each in range(self.seats) if (win := self._starting_win(state, each))}
        if wins and self.geometry.is_shared:
            raise BadPosition("the stones already make a line or a shape, which is nobody's")
        if len(wins) > 1:
            first, second, *_ = wins
            won = "have won" if self._wins else "have a winning line"
            raise BadPosition(f"both player {first + 1} and player {second + 1} {won}")
        for state.seat, win in wins.items():
            state.ending = self._revised(win)
        if not (state.ending or self._has_legal_point(state)):
            state.ending = FULL
        return state

    def empty_board(self, seat: int) -> State:
        """The state of a game that this seat begins on the empty board. Such games share it."""
        if seat not in self._empty_boards:
            self._empty_boards[seat] = self.begin(self.geometry.empty_grid(), seat, seat)
        return self._empty_boards[seat]

    def after(self, before: State, point: Point) -> State:
        """The state after the player to move takes a cell. Raises IllegalChoice.

        The steps are those of the language's definition. If the game ends, the state's seat stays
        that of the player who ended it.
        """
        (x, y), seat = point, before.seat
        # 1. The choice must be legal.
        grid = self.place(before.grid, x, y, seat + 1)
        for allows in self._allows:
            if not allows(before, point):
                raise NotAllowed(f"{point} {allows.__self__.why_not(before, point)}")
        # 2. The stone is placed, and the rules lift others.
        black, memory = before.black, before.memory
        if self._applies or self._turns:
            memory = memory.copy()
        state = State(self.geometry, grid, seat, self.seats, black, memory, (), None, before)
        for apply in self._applies:
            apply(state, point)
        # 3. It may win, 4. or else lose, 5. or else draw.
        if line := self.winning_line(grid, x, y, black):
            state.ending = self._revised(win_by(line))
            return state
        for wins in self._wins:
            if win := wins(state, point):
                state.ending = self._revised(win)
                return state
        for loses in self._losses:
            if loss := loses(state, point):
                state.ending = loss
                return state
        for draws in self._draws:
            if draw := draws(state):
                state.ending = draw
                return state
        following = (seat + 1) % self.seats
        for keeps_turn in self._turns:
            if keeps_turn(state):
                following = seat
        state.seat = following
        if not self._has_legal_point(state):
            state.seat, state.ending = seat, FULL
        return state

    def legal_points(self, state: State) -> Iterator[Point]:
        """The cells that the player to move may take, in no fixed order."""
        points: Iterator[Point]
        if self._candidates:
            points = iter(self._candidates[0](state))
        else:
            points = grids.points_holding(state.grid, FREE)
        for allows in self._allows:
            points = filter(partial(allows, state), points)
        return points

    def fouls(self, state: State) -> dict[Point, Foul]:
        """The free cells that would be a foul for the player to move."""
        return {at: foul for fouls in self._fouls for at, foul in fouls(state).items()}

    def markings(self, state: State, players: Sequence[Player]) -> Markings:
        """What a picture should show besides the stones."""
        markings = Markings(dict.fromkeys(state.lifted, "lifted"), [], [])
        for rule in self.rules:
            markings.cells.update(rule.marks(state))
            markings.regions.extend(rule.regions(state))
            markings.remarks.extend(filter(None, [rule.remark(state, players)]))
        return markings

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The board's symmetries that every rule survives, the identity first."""
        identity, *others = symmetries(self._board)
        kept = (each for each in others if all(r.survives(each, self.geometry) for r in self.rules))
        return identity, *kept

    def least_image(self, grid: Grid, state: State | None) -> tuple[bytes, Hashable]:
        """The stones and the memory in a form that is the same under every symmetry."""
        images = {each: grids.image(grid, each) for each in self.symmetries}
        least = min(images.values())
        ways = (each for each, image in images.items() if image == least)
        return least, state and frozenset(self.turned_memory(state, each) for each in ways)

    def turned_memory(self, state: State, symmetry: Symmetry) -> Hashable:
        """What the rules remember, as it is on the turned or mirrored board."""
        image = partial(symmetry.image, self._board)
        return tuple(rule.turned(state.memory[type(rule)], image) for rule in self._having("begin"))

    def _having(self, hook: str) -> list[Rule]:
        return [rule for rule in self.rules if getattr(type(rule), hook) is not getattr(Rule, hook)]

    def _hooks(self, hook: str) -> list[Any]:
        return [getattr(rule, hook) for rule in self._having(hook)]

    def _has_legal_point(self, state: State) -> bool:
        if self._may_refuse_all:
            return next(self.legal_points(state), None) is not None
        for row in state.grid:  # noqa: SIM110 (any() would take twice as long)
            if FREE in row:
                return True
        return False

    def _revised(self, win: Ending) -> Ending:
        for revise in self._revisions:
            win = revise(win)
        return win

    def _starting_win(self, state: State, seat: int) -> Ending | None:
        """The win that a seat would have if it had just placed one of its stones, lines first."""
        stones = list(grids.points_holding(state.grid, seat + 1))
        for x, y in stones:
            if line := self.winning_line(state.grid, x, y, state.black):
                return win_by(line)
        after = replace(state, seat=seat)
        return next((win for at in stones for wins in self._wins if (win := wins(after, at))), None)

    def _run(self, grid: Grid, x: int, y: int, direction: int, black: int) -> WinningLine | None:
        """The run in one direction of a flat board, if it wins. The border ends every run."""
        dx, dy = DIRECTIONS[direction]
        own = grid[y][x]
        while (before := grid[y - dy][x - dx]) == own:
            x -= dx
            y -= dy
        length = 1
        while (after := grid[y + length * dy][x + length * dx]) == own:
            length += 1
        if length < self._length:
            return None
        cells = tuple(Point(x + step * dx, y + step * dy) for step in range(length))
        return cells if self._is_line(Run(cells, (before, after)), own == black + 1) else None

    def _winning_line_anywhere(self, grid: Grid, point: Point, black: int) -> WinningLine | None:
        is_black = grid[point.y][point.x] == black + 1
        runs = self.geometry.runs(grid, point, self._length) if self._length else ()
        return next((run.cells for run in runs if self._is_line(run, is_black)), None)

    def _is_line(self, run: Run, is_black: bool) -> bool:
        return all(test(run, self._length, is_black) for test in self._line_tests)


def win_by(line: WinningLine) -> Ending:
    """The ending that a winning line gives, before any rule revises it."""
    ends = f"{line[0]} to {line[-1]}" if len(line) > 1 else str(line[0])
    return Ending("line", "win", f"made the line {ends}", line)
