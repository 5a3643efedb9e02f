"""The board for rules that no other knows. It asks the game's own `Rulebook`, with the GIL.

So a new rule is played, solved and counted by every search as soon as it is written, if slowly.
"""

from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from tttlang.engine.general.arrays import Numbers
from tttlang.engine.general.boards.board import (
    BLOCKED,
    DRAW,
    FREE,
    GOING_ON,
    Board,
    most_moves,
    rule_of,
)
from tttlang.engine.search import SplitMix
from tttlang.game import Game, Point, grid
from tttlang.game.errors import IllegalChoice
from tttlang.game.rules.base import MAX_NUMBER, State
from tttlang.game.rules.lifting import Captures
from tttlang.game.rules.turns import MoveLimit, TurnLength

# What a question costs, in the units of `Budget.spend`, besides 8 for each cell.
_EFFORT = 2000
_MOVES_BETWEEN_CHECKS = 16


class _Facts(NamedTuple):
    """All that a search may ask of one position, so that taking back runs no rule's code."""

    state: State
    outcome: int
    stones: bytes
    legal: dict[int, None]
    fouls: set[int]
    lifted: list[tuple[int, int]]
    key: int


class AskingBoard(Board):
    """A board for any rules at all.

    No error can pass through a search. So one that a rule or Ctrl-C raises here is given to
    `budget`, which halts the search, and the move counts as a draw.
    """

    def __init__(self, start: Game) -> None:
        rules = start.rules
        # An unknown rule may lift stones, and a game that it keeps going is drawn at this length.
        limit = rule_of(rules, MoveLimit)
        Board.__init__(self, rules, limit.limit if limit else most_moves(rules) + MAX_NUMBER)
        self.lifts = True
        self.rulebook, self.first = rules.rulebook, start.number_of(start.first_player) - 1
        seats = {stone + 1: self.seat_of(stone) for stone in range(self.players)}
        seats |= {grid.FREE: FREE, grid.BLOCKED: BLOCKED}
        self.seat_table = bytes([seats.get(value, BLOCKED) for value in range(256)])
        self.facts: _Facts = self.facts_of(start.state)
        self.line = [self.facts]
        self.show()

    def play(self, cell: int) -> int:
        """Make the move by the rulebook."""
        try:
            facts = self.facts_of(self.after(cell, self.mover))
        except BaseException as error:
            self.fail(error)
            facts = tuple.__new__(_Facts, (self.facts.state, DRAW, *self.facts[2:]))
        self.line.append(facts)
        self.end_move(cell, GOING_ON, True)
        self.show()
        return self.outcome

    def take_back(self) -> None:
        """Go back to the facts of the position before."""
        self.line.pop()
        self.forget_move()
        self.show()

    def is_legal(self, cell: int) -> bool:
        """Whether the rulebook listed the cell."""
        return cell in self.facts.legal

    def is_foul(self, cell: int) -> bool:
        """Whether the rulebook calls the cell a foul."""
        return cell in self.facts.fouls

    def legal_cells(self, out: Numbers, start: int) -> int:
        """They come row by row."""
        for index, cell in enumerate(self.facts.legal, start):
            out[index] = cell
        return len(self.facts.legal)

    def outcome_of(self, cell: int) -> int:
        """What `play` would give for this legal cell."""
        outcome = self.outcome_for(cell, self.mover)
        return DRAW if outcome == GOING_ON and self.move_count + 1 == self.max_moves else outcome

    def would_win(self, cell: int, seat: int) -> bool:
        """Whether the seat would win here. If the rules would refuse it the cell, it would not."""
        return self.outcome_for(cell, seat) == seat

    def turned_key(self, stones_key: int, symmetry: int) -> int:
        """A hash of the stones, the mover and what the rules remember. It is never turned."""
        return self.facts.key

    def lifted_count(self) -> int:
        """How many stones the latest move lifted."""
        return len(self.facts.lifted)

    def lifted_cell(self, index: int) -> int:
        """The cell of one of the stones that the latest move lifted."""
        return self.facts.lifted[index][0]

    def lifted_seat(self, index: int) -> int:
        """Whose stone that was."""
        return self.facts.lifted[index][1]

    def playout(self, rng: SplitMix) -> int:
        """The outcome of a random game. That may take long, so a halt cuts it short as a draw."""
        start = self.move_count
        while self.outcome == GOING_ON and not self.budget.halted:
            self.play(self.scratch[rng.below(self.legal_cells(self.scratch, 0))])
            if self.move_count % _MOVES_BETWEEN_CHECKS == 0:
                self.budget.check_clock()
        outcome = DRAW if self.outcome == GOING_ON else self.outcome
        self.return_to(start)
        return outcome

    def outcome_for(self, cell: int, seat: int) -> int:
        """The outcome if the seat took the cell now."""
        try:
            return self.outcome_in(self.after(cell, seat))
        except IllegalChoice:
            return GOING_ON
        except BaseException as error:
            self.fail(error)
            return DRAW

    def after(self, cell: int, seat: int) -> State:
        """The state after the seat takes the cell. The search's clock is looked at in good time."""
        self.budget.effort += _EFFORT + 8 * self.cells
        state = self.facts.state
        if seat != self.mover:
            state = replace(state, seat=(seat + self.first) % self.players)
        return self.rulebook.after(state, Point(cell % self.width + 1, cell // self.width + 1))

    def facts_of(self, state: State) -> _Facts:
        """The facts of the first position, or of one that follows the present one."""
        rows = [row[1 : self.width + 1] for row in state.grid[1 : self.height + 1]]
        stones = b"".join(rows).translate(self.seat_table)
        points = () if state.ending else self.rulebook.legal_points(state)
        legal = dict.fromkeys(sorted([self.cell_of(point) for point in points]))
        fouls = {self.cell_of(point) for point in self.rulebook.fouls(state)}
        cells = [self.cell_of(point) for point in state.lifted]
        before = self.facts.stones if cells else b""
        # A cell that was free can only have lost the stone that was just put there.
        lifted = [(at, self.mover if before[at] == FREE else before[at]) for at in cells]
        outcome = self.outcome_in(state)
        # Python's own hash would differ from run to run, and so would a search's nodes.
        rest = repr((state.seat, outcome, list(state.memory.values()))).encode()
        key = int.from_bytes(blake2b(stones + rest, digest_size=8).digest())
        return _Facts(state, outcome, stones, legal, fouls, lifted, key)

    def outcome_in(self, state: State) -> int:
        """The outcome of a state."""
        if state.ending is None:
            return GOING_ON
        seat = self.seat_of(state.seat)
        return {"win": seat, "loss": 1 - seat, "draw": DRAW}[state.ending.result]

    def show(self) -> None:
        """Copy the latest facts to where searches read them."""
        self.facts = facts = self.line[self.move_count]
        for cell, stone in enumerate(facts.stones):
            self.stones[cell] = stone
        self.free, self.outcome = facts.stones.count(FREE), facts.outcome
        if self.outcome == GOING_ON:
            self.mover = self.seat_of(facts.state.seat)
            self.turn_left = facts.state.memory.get(TurnLength, 1)
            if self.move_count == self.max_moves:
                self.outcome = DRAW
        self.fouling_seat = self.mover if facts.fouls else -1
        if pairs := facts.state.memory.get(Captures):
            for seat in range(self.players):
                self.pairs[seat] = pairs[(seat + self.first) % self.players]

    def fail(self, error: BaseException) -> None:
        """Halt the search, which then raises the error."""
        self.budget.error, self.budget.halted = error, True

    def seat_of(self, seat: int) -> int:
        """The engine's seat for one of the rulebook's, which count by the players' numbers."""
        return (seat + self.players - self.first) % self.players

    def cell_of(self, point: Point) -> int:
        """The engine's number for a point."""
        return (point.y - 1) * self.width + point.x - 1
