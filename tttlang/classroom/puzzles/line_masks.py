"""Counts stones in windows: the stretches of cells that are as long as a winning line.

It decides no game: it spares the solver hopeless positions, and tells threats from quiet moves.
It is sound only where stones stay, turns alternate and a line on a flat board wins.
A set of cells is a number with a bit for each, row by row.
"""

from functools import lru_cache

from tttlang.engine.general.boards.from_game import cell_of
from tttlang.game import Game, Point, Rules
from tttlang.game.grid import DIRECTIONS
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju


class WindowMasks:
    """The windows of a board, as sets of cells. `own` and `other` are the players' stones."""

    def __init__(self, rules: Rules) -> None:
        rules.require_only(Exact, Renju, Caro, by="counting in windows")
        board, length = rules.board, rules.win_length or 0
        self._rules = rules
        self._is_plain = not (rules.exact or rules.rule)
        self.points = Game.under(rules).free_points()
        bits = {point: 1 << cell for cell, point in enumerate(self.points)}
        self._all = list(
            {
                sum(bits[Point(x + step * dx, y + step * dy)] for step in range(length))
                for x, y in self.points
                for dx, dy in DIRECTIONS
                if (x + (length - 1) * dx, y + (length - 1) * dy) in board
            }
        )

    def has_surely_won(self, own: int) -> bool:
        """Whether these stones fill a window, under a rule by which that always wins."""
        return self._is_plain and any(own & window == window for window in self._all)

    def might_win_in(self, own: int, other: int, moves: int) -> bool:
        """Whether the mover's fastest win could take just so many moves. A no is certain."""
        needs = [(window & ~own).bit_count() for window in self._all if not window & other]
        if self._is_plain and moves > 1 and 1 in needs:
            return False
        # Under renju a single threat can win, because its block may be a foul.
        if self._rules.rule == "renju":
            return any(need <= moves for need in needs)
        # Erdős and Selfridge: the mover can be blocked while the sum of 2^-need is under a half.
        return sum(0.5**need for need in needs if need <= moves) >= 0.5

    def lacking(self, own: int, other: int, stones: int) -> list[Point]:
        """The free cells of the windows that lack just so many of the player's stones."""
        cells = 0
        for window in self._all:
            if not window & other and (window & ~own).bit_count() == stones:
                cells |= window & ~own
        return self.points_in(cells)

    def points_in(self, cells: int) -> list[Point]:
        """The points of a set of cells, row by row."""
        return [point for at, point in enumerate(self.points) if cells >> at & 1]


windows_of = lru_cache(maxsize=8)(WindowMasks)


def stones_of(game: Game) -> tuple[int, int]:
    """The cells of the player to move, and of the other."""
    cells = [0, 0]
    for point, player in game.stones().items():
        cells[player != game.to_move] |= 1 << cell_of(game, point)
    return cells[0], cells[1]
