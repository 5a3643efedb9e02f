"""Writes observations straight from the engine's board. Tests hold it equal to `planes`.

It is compiled, and knows no NumPy: its buffers are plain ones, so that it builds without that.
"""

from collections.abc import Callable

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.general.boards.board import BLOCKED, DRAW, FREE, GOING_ON, Board, rule_of
from tttlang.game import Game
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.turns import MoveLimit

_GOING_ON, _DRAW, _FREE, _BLOCKED = GOING_ON, DRAW, FREE, BLOCKED


# These loops are functions of their own so that the C compiler keeps their arrays in registers.
def _mark_bytes(stones: Numbers, stone: int, out: Numbers, start: int, cells: int) -> None:
    for cell in range(cells):
        out[start + cell] = stones[cell] == stone


def _mark(stones: Numbers, stone: int, out: Numbers, start: int, cells: int) -> None:
    for cell in range(cells):
        out[start + cell] = stones[cell] == stone


def _mark_listed(cells: Numbers, count: int, out: Numbers, start: int) -> None:
    for index in range(count):
        out[start + cells[index]] = 1


def _fill(number: int, out: Numbers, start: int, cells: int) -> None:
    for cell in range(cells):
        out[start + cell] = number


class Observer:
    """Shows the boards of one kind of game, each in its own row of the planes and the masks.

    Its seats are the board's. A *place* is a player's index in `game.players`.
    """

    def __init__(
        self, start: Game, planes: int, stand_in: Callable[[int, int], None] | None
    ) -> None:
        """`stand_in` is for rules that the board does not know. It writes a row for a place."""
        rules, self.stand_in = start.rules, stand_in
        self.cells, self.players = rules.board.width * rules.board.height, rules.seats
        self.row_size = planes * self.cells
        self.first_place = start.number_of(start.first_player) - 1
        self.black_place = start.number_of(start.black) - 1 if rules.rule == "renju" else -1
        self.is_variant, self.has_blocked = bool(rules.added), bool(rules.geometry.blocked)
        self.small_side = rules.geometry.small_board
        self.has_pairs = rule_of(rules, Captures) is not None
        self.has_ages = rule_of(rules, MaxStones) is not None
        self.has_limit = rule_of(rules, MoveLimit) is not None
        self.listed = zeros("i", self.cells)

    def aim(self, planes: Numbers, masks: Numbers) -> None:
        """Write to these from now on. A variant's planes are shorts, and all else is bytes."""
        self.masks = masks
        if self.is_variant:
            self.planes = planes
        else:
            self.plain_planes = planes

    def write(self, board: Board, seat: int, may_move: bool, row: int) -> None:
        """Write what a seat sees into a row of the planes and the masks."""
        cells, players, at = self.cells, self.players, row * self.row_size
        self.write_mask(board, may_move, self.masks, row * cells)
        if self.stand_in is not None:
            self.stand_in(row, (seat + self.first_place) % players)
            return
        for plane in range(players + 1 + self.has_blocked):
            stone = seat + plane if seat + plane < players else seat + plane - players
            if plane >= players:
                stone = _FREE if plane == players else _BLOCKED
            if self.is_variant:
                _mark(board.stones, stone, self.planes, at, cells)
            else:
                _mark_bytes(board.stones, stone, self.plain_planes, at, cells)
            at += cells
        if self.is_variant:
            self.write_memory(board, seat, at)

    def write_memory(self, board: Board, seat: int, at: int) -> None:
        """Write the planes of what the rules remember, in the order of their statements."""
        at = self.fill((seat + self.first_place) % self.players, at)
        if self.black_place >= 0:
            at = self.fill(self.black_place, at)
        if self.small_side:
            side, start, at = self.small_side, at, self.fill(0, at)
            for row in range(side if board.due >= 0 else 0):
                first = (board.due // side * side + row) * board.width + board.due % side * side
                _fill(1, self.planes, start + first, side)
        for turn in range(self.players if self.has_pairs else 0):
            at = self.fill(board.pairs[(seat + turn) % self.players], at)
        for turn in range(self.players if self.has_ages else 0):
            start, at = at, self.fill(0, at)
            for age in range(board.stones_by_age((seat + turn) % self.players, self.listed)):
                self.planes[start + self.listed[age]] = age + 1
        if self.has_limit:
            at = self.fill(board.move_limit - board.move_count, at)
        if board.has_turns:
            # `Game` does not count a choice that ends the game, unless by leaving no cell.
            is_full = board.outcome == _DRAW and board.move_count != board.move_limit
            is_counted = board.outcome == _GOING_ON or is_full
            self.fill(board.turn_left if is_counted else board.turns_left[board.move_count - 1], at)

    def fill(self, number: int, at: int) -> int:
        """Fill the plane that begins here with a number, and give where the next begins."""
        _fill(number, self.planes, at, self.cells)
        return at + self.cells

    def write_mask(self, board: Board, may_move: bool, out: Numbers, start: int) -> None:
        """Write 1 for each legal cell that is no foul or, if they all are, for each legal cell."""
        is_simple = board.allows_any_free_cell and board.mover != board.fouling_seat
        # No cell belongs to seat `players`, which leaves the mask empty.
        stone = _FREE if may_move and is_simple else self.players
        _mark_bytes(board.stones, stone, out, start, self.cells)
        if is_simple or not may_move:
            return
        count = board.legal_cells(self.listed, 0)
        if board.mover == board.fouling_seat:
            count = self.without_fouls(board, count)
        _mark_listed(self.listed, count, out, start)

    def without_fouls(self, board: Board, count: int) -> int:
        """Take the fouls out of listed[:count] unless they all are, and give how many are left."""
        kept = 0
        for index in range(count):
            if not board.is_foul(self.listed[index]):
                self.listed[kept] = self.listed[index]
                kept += 1
        return kept or count  # There is no passing, so Black may have to foul.
