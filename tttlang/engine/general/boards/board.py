"""The board on which a search plays under any rules. `from_game.board_of` makes one.

This class is the interface, with what all rules share: the stones, the turns and the move limit.
`MixedBoard`, `LiftingBoard`, `UltimateBoard` and `AskingBoard` add the rest.

Compiled methods cannot be called from Python. The last few methods here pass such calls on.
"""

from typing import TypeVar

from tttlang.engine.general.arrays import Numbers, zeros
from tttlang.engine.search import Budget, SplitMix
from tttlang.game import Rules
from tttlang.game.rules.base import Rule
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import Misere
from tttlang.game.rules.turns import MoveLimit, TurnLength

# An outcome is the winning seat, or one of these.
GOING_ON, DRAW = -1, 16
# A cell holds the seat of its stone, or one of these.
FREE, BLOCKED = 255, 254
NO_LIMIT = 1 << 30

_GOING_ON, _DRAW, _NO_LIMIT = GOING_ON, DRAW, NO_LIMIT
_ALL_BITS, _MIX_1, _MIX_2 = 0xFFFFFFFFFFFFFFFF, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_Rule = TypeVar("_Rule", bound=Rule)


def rule_of(rules: Rules, kind: type[_Rule]) -> _Rule | None:
    """The rule of this class, if the game has it."""
    for rule in rules.added:
        if isinstance(rule, kind):
            return rule
    return None


def most_moves(rules: Rules) -> int:
    """How many choices a game can have, at the most."""
    limit, captures = rule_of(rules, MoveLimit), rule_of(rules, Captures)
    if limit and rule_of(rules, MaxStones):
        return limit.limit
    # Each pair that is lifted without ending the game frees two cells.
    freed = 2 * (captures.pairs - 1) * rules.seats if captures else 0
    return min(rules.board.width * rules.board.height + freed, limit.limit if limit else NO_LIMIT)


class Board:
    """A position that can be played on and taken back, as far as the start of its game."""

    def __init__(self, rules: Rules, max_moves: int) -> None:
        self.width, self.height, self.players = rules.board.width, rules.board.height, rules.seats
        self.cells = self.width * self.height
        # One more cell, which is blocked, stands for all that lie past an edge.
        stones = bytearray([FREE]) * self.cells + bytearray([BLOCKED])
        for x, y in rules.geometry.blocked:
            stones[(y - 1) * self.width + x - 1] = BLOCKED
        self.stones, self.free = stones, stones.count(FREE)
        self.mover = self.move_count = 0
        self.outcome = GOING_ON
        self.max_moves = max_moves
        limit, turns = rule_of(rules, MoveLimit), rule_of(rules, TurnLength)
        self.move_limit = limit.limit if limit else NO_LIMIT
        self.has_turns = turns is not None
        self.turn_length = turns.length if turns else 1
        self.turn_left = turns.first or turns.length if turns else 1
        self.is_misere = rule_of(rules, Misere) is not None
        self.allows_any_free_cell = self.lifts = False
        self.fouling_seat = -1
        self.stones_key = 0
        self.pairs = zeros("i", self.players)
        self.owners = bytearray([FREE] * max(1, rules.geometry.small_board**2))
        self.due = -1
        self.played, self.movers = zeros("h", max_moves + 1), zeros("B", max_moves + 1)
        self.turns_left = zeros("h", max_moves + 1)
        self.scratch = zeros("i", self.cells + 1)
        self.budget = Budget()

    def set_up(self, cell: int, seat: int) -> None:
        """Add a stone of the starting position. They must come row by row, before any move."""
        raise NotImplementedError

    def play(self, cell: int) -> int:
        """The mover takes a legal cell of an unfinished game. Gives the new `outcome`."""
        return _GOING_ON

    def take_back(self) -> None:
        """Undo the latest move."""

    def is_legal(self, cell: int) -> bool:
        """Whether the mover may take the cell, if the game is unfinished. A foul is legal."""
        return False

    def is_foul(self, cell: int) -> bool:
        """Whether the mover would foul on this legal cell. Only `fouling_seat` can."""
        return False

    def legal_cells(self, out: Numbers, start: int) -> int:
        """Write the legal cells of an unfinished game from out[start] on, and give their number.

        It needs room for `cells` of them. Their order depends only on the position.
        """
        return 0

    def outcome_of(self, cell: int) -> int:
        """What `play` would give for this legal cell."""
        outcome = self.play(cell)
        self.take_back()
        return outcome

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat would win by a stone on this free cell, if it could play there now."""
        return False

    def key(self) -> int:
        """A 64-bit hash of all that `Game.key` holds."""
        return self.turned_key(self.stones_key, 0)

    def turned_key(self, stones_key: int, symmetry: int) -> int:
        """The key of the position as it is under a symmetry, given that of its stones there.

        The symmetry is its place in `game.symmetry.symmetries`, and the rules must survive it.
        """
        return self.key_with_turn(stones_key)

    def lifted_count(self) -> int:
        """How many stones the latest move lifted."""
        return 0

    def lifted_cell(self, index: int) -> int:
        """The cell of one of the stones that the latest move lifted."""
        return -1

    def lifted_seat(self, index: int) -> int:
        """Whose stone that was."""
        return -1

    def stones_by_age(self, seat: int, out: Numbers) -> int:
        """Where stones vanish, write the seat's cells, the oldest first, and give their number."""
        return 0

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game from here. The position stays as it is."""
        start = self.move_count
        while self.outcome == _GOING_ON:
            self.play(self.scratch[rng.below(self.legal_cells(self.scratch, 0))])
        outcome = self.outcome
        self.return_to(start)
        return outcome

    def shuffling_playout(self, rng: SplitMix, cells: Numbers, count: int) -> int:
        """A quicker `playout` of an unfinished game that `allows_any_free_cell` and never `lifts`.

        cells[:count] must hold every free cell, and may hold others. It shuffles them.
        """
        return self.playout(rng)

    def return_to(self, move_count: int) -> None:
        """Take moves back until there are only so many."""
        while self.move_count > move_count:
            self.take_back()

    def end_move(self, cell: int, outcome: int, has_legal_cell: bool) -> int:
        """Record a move, and pass the turn on. A game that it did not decide may now be drawn."""
        count = self.move_count
        self.played[count], self.movers[count] = cell, self.mover
        if self.has_turns:
            self.turns_left[count] = self.turn_left
        self.move_count = count + 1
        self.turn_left -= 1
        if self.turn_left == 0:
            self.turn_left = self.turn_length
            self.mover = self.mover + 1 if self.mover + 1 < self.players else 0
        if outcome == _GOING_ON and (count + 1 == self.move_limit or not has_legal_cell):
            outcome = _DRAW
        self.outcome = outcome
        return outcome

    def forget_move(self) -> int:
        """Undo `end_move`, and give the move's cell."""
        self.move_count = count = self.move_count - 1
        self.mover = self.movers[count]
        if self.has_turns:
            self.turn_left = self.turns_left[count]
        self.outcome = _GOING_ON
        return self.played[count]

    def key_with_turn(self, key: int) -> int:
        """A key with the mover mixed in, and the choices left in the turn and in the game."""
        counted = self.move_count if self.move_limit != _NO_LIMIT else 0
        key = self.mixed(key, self.turn_left << 10 | (self.outcome + 1) << 5 | self.mover)
        return self.mixed(key, counted) if counted else key

    def turned(self, cell: int, symmetry: int) -> int:
        """The cell to which a symmetry takes this one."""
        if symmetry == 0:
            return cell
        x, y = cell % self.width, cell // self.width
        x = self.width - 1 - x if symmetry & 1 else x
        y = self.height - 1 - y if symmetry & 2 else y
        return x * self.width + y if symmetry & 4 else y * self.width + x

    def mixed(self, key: int, number: int) -> int:
        """A key that depends on every bit of an earlier key and of a number."""
        key = (key + (number + 1) * _MIX_2) & _ALL_BITS
        key = ((key ^ (key >> 30)) * _MIX_1) & _ALL_BITS
        key = ((key ^ (key >> 27)) * _MIX_2) & _ALL_BITS
        return key ^ (key >> 31)

    def push(self, cell: int) -> int:
        """`play`, for Python. Raises ValueError if the move is not legal."""
        if not self.allows(cell):
            raise ValueError(f"cell {cell} cannot be played")
        return self.play(cell)

    def pop(self) -> None:
        """`take_back`, for Python. Raises ValueError at the start of the game."""
        if not self.move_count:
            raise ValueError("there is no move to take back")
        self.take_back()

    def allows(self, cell: int) -> bool:
        """`is_legal`, for Python. A finished game allows nothing."""
        return self.outcome == GOING_ON and 0 <= cell < self.cells and self.is_legal(cell)

    def legal(self) -> list[int]:
        """`legal_cells`, for Python. A finished game has none."""
        count = self.legal_cells(self.scratch, 0) if self.outcome == GOING_ON else 0
        return [self.scratch[index] for index in range(count)]

    def outcomes(self) -> dict[int, int]:
        """`outcome_of` each legal cell, for Python."""
        return {cell: self.outcome_of(cell) for cell in self.legal()}

    def winning_cells(self, seat: int) -> list[int]:
        """The legal cells on which the seat `would_win`, for Python."""
        return [cell for cell in self.legal() if self.would_win(cell, seat)]

    def position_key(self) -> int:
        """`key`, for Python."""
        return self.key()

    def lifted(self) -> dict[int, int]:
        """The cells that the latest move emptied, each with its stone's seat, for Python."""
        return {self.lifted_cell(n): self.lifted_seat(n) for n in range(self.lifted_count())}

    def random_outcome(self, rng: SplitMix) -> int:
        """`playout`, for Python."""
        return self.playout(rng)
