"""Follows a board's windows move by move, and so knows who threatens what, and where."""

from tttlang.engine.general.arrays import zeros
from tttlang.engine.general.boards.board import FREE, GOING_ON, Board, rule_of
from tttlang.engine.general.lookahead.patterns import CAPTURE, DEAD, FORCING, THREAT
from tttlang.engine.general.lookahead.windows import Windows
from tttlang.game import Rules
from tttlang.game.rules.lifting import Captures

_FREE, _GOING_ON, _DEAD = FREE, GOING_ON, DEAD
_THREATS, _FORCINGS, _CAPTURES, _CAPTURE = 1023 * THREAT, 1023 * FORCING, 1023 * CAPTURE, CAPTURE
_MOST_WINDOWS_TO_FILL = 16


class Tallies:
    """Plays on a board, and keeps the sums of its windows' prices up to date.

    Whatever it keeps for both sides is at 2 * index + side.
    """

    def __init__(self, rules: Rules, board: Board, windows: Windows) -> None:
        self.board, self.windows, self.seat = board, windows, board.mover
        captures = rule_of(rules, Captures)
        self.winning_pairs = captures.pairs if captures else 0
        self.tells_rivals_apart = board.players > 2 and not rules.geometry.is_shared
        # A window's code is its state, unless it holds the stones of two rivals.
        self.codes, self.states = zeros("i", windows.count), zeros("i", windows.count)
        self.tallies = zeros("q", 2 * board.cells)
        self.worths = zeros("q", 2 * max(1, rules.geometry.small_board**2))
        self.threats, self.forcings, self.captures = zeros("i", 2), zeros("i", 2), zeros("i", 2)
        self.legal = zeros("i", board.cells + 1)
        self.marks, self.mark, self.winning_cell = zeros("q", board.cells), 0, -1
        self.count_stones()

    def count_stones(self) -> None:
        """Bring every window from nothing to its state on the board."""
        for window in range(self.windows.count):
            code = self.windows.empties[window]
            for member in range(self.windows.starts[window], self.windows.starts[window + 1]):
                stone = self.board.stones[self.windows.members[member]]
                if stone != _FREE:
                    code += self.windows.steps[2 * member + (stone != self.seat)]
            self.codes[window] = code
            first = self.windows.members[self.windows.starts[window]]
            self.reprice(window, self.windows.groups[first])

    def play(self, cell: int) -> int:
        """Make a move, and give the outcome. The windows do not follow one that ends the game."""
        side = self.board.mover != self.seat
        if self.board.play(cell) == _GOING_ON:
            self.change(cell, side, 1)
            for index in range(self.board.lifted_count()):
                side = self.board.lifted_seat(index) != self.seat
                self.change(self.board.lifted_cell(index), side, -1)
        return self.board.outcome

    def take_back(self, cell: int) -> None:
        """Undo the latest move, which was on this cell."""
        if self.board.outcome != _GOING_ON:
            self.board.take_back()
            return
        lifted = self.board.lifted_count()
        for index in range(lifted):
            self.legal[index] = self.board.lifted_cell(index)
        self.board.take_back()
        self.change(cell, self.board.mover != self.seat, -1)
        for index in range(lifted):
            self.change(self.legal[index], self.board.stones[self.legal[index]] != self.seat, 1)

    def change(self, cell: int, side: int, sign: int) -> None:
        """Add a side's stone to the windows of its cell or, with a sign of -1, remove it."""
        at, end = self.windows.link_starts[cell], self.windows.link_starts[cell + 1]
        group = self.windows.groups[cell]
        while at < end:
            window = self.windows.links[at]
            self.codes[window] += sign * self.windows.links[at + 1 + side]
            self.reprice(window, group)
            at += 3

    def reprice(self, window: int, group: int) -> None:
        """Move a window to the state that its code names, and correct all the sums."""
        state = self.codes[window]
        if self.tells_rivals_apart and self.has_two_rivals(window):
            state = _DEAD
        old, new = 2 * self.states[window], 2 * state
        self.states[window] = state
        ours = self.windows.tallies[new] - self.windows.tallies[old]
        theirs = self.windows.tallies[new + 1] - self.windows.tallies[old + 1]
        if not (ours or theirs):
            return
        for side in range(2):
            was, now = self.windows.tallies[old + side], self.windows.tallies[new + side]
            gain = self.windows.worths[new + side] - self.windows.worths[old + side]
            self.worths[2 * group + side] += gain
            if (was | now) & (_THREATS | _FORCINGS | _CAPTURES):
                self.threats[side] += (now & _THREATS != 0) - (was & _THREATS != 0)
                self.forcings[side] += (now & _FORCINGS != 0) - (was & _FORCINGS != 0)
                self.captures[side] += (now & _CAPTURES != 0) - (was & _CAPTURES != 0)
        for member in range(self.windows.starts[window], self.windows.starts[window + 1]):
            at = 2 * self.windows.members[member]
            self.tallies[at] += ours
            self.tallies[at + 1] += theirs

    def has_two_rivals(self, window: int) -> bool:
        """Whether the window holds stones of two different seats of side 1."""
        rival = _FREE
        for member in range(self.windows.starts[window], self.windows.starts[window + 1]):
            stone = self.board.stones[self.windows.members[member]]
            if stone != _FREE and stone != self.seat:
                if rival != _FREE and stone != rival:
                    return True
                rival = stone
        return False

    def pairs_of(self, side: int) -> int:
        """The most pairs that a seat of the side has captured."""
        most = 0
        for seat in range(self.board.players):
            if (seat != self.seat) == side:
                most = max(most, self.board.pairs[seat])
        return most

    def may_threaten(self, side: int) -> bool:
        """False if it is plain, without a look at any cell, that the side threatens nothing."""
        if self.threats[side]:
            return True
        captures = self.captures[side]
        return captures > 0 and captures + self.pairs_of(side) >= self.winning_pairs

    def is_threat(self, cell: int, side: int) -> bool:
        """Whether a turn of the side that takes this free cell looks able to win."""
        tally = self.tallies[2 * cell + side]
        if tally & _CAPTURES and not tally & _THREATS:
            return (tally & _CAPTURES) // _CAPTURE + self.pairs_of(side) >= self.winning_pairs
        return tally & _THREATS != 0

    def is_threatened(self, side: int) -> bool:
        """Whether the only rival looks able to win in their turn."""
        if self.board.players == 2 and self.may_threaten(1 - side):
            for index in range(self.board.legal_cells(self.legal, 0)):
                if self.is_threat(self.legal[index], 1 - side):
                    return True
        return False

    def choices_to_win(self, side: int) -> int:
        """In how many choices of this turn a threat wins, from `winning_cell` on, or 0."""
        if not self.may_threaten(side):
            return 0
        fewest, tries = self.board.turn_left + 1, _MOST_WINDOWS_TO_FILL
        for index in range(self.board.legal_cells(self.legal, 0)):
            cell = self.legal[index]
            if not self.is_threat(cell, side):
                continue
            if self.board.outcome_of(cell) == self.board.mover:
                self.winning_cell = cell
                return 1
            at, end = self.windows.link_starts[cell], self.windows.link_starts[cell + 1]
            self.board.budget.effort += end - at
            while fewest > 2 and tries and at < end:
                window = self.windows.links[at]
                if 1 < self.windows.needs[2 * self.states[window] + side] < fewest:
                    choices, tries = self.choices_to_fill(window, cell), tries - 1
                    if 0 < choices < fewest:
                        fewest, self.winning_cell = choices, cell
                at += 3
        return fewest if fewest <= self.board.turn_left else 0

    def choices_to_fill(self, window: int, cell: int) -> int:
        """How many choices of this turn win by filling a window from this cell on, or 0."""
        mover, before = self.board.mover, self.board.move_count
        while cell >= 0 and self.board.play(cell) == _GOING_ON and self.board.mover == mover:
            cell = -1
            for member in range(self.windows.starts[window], self.windows.starts[window + 1]):
                if self.board.is_legal(self.windows.members[member]):
                    cell = self.windows.members[member]
        choices = self.board.move_count - before
        self.board.budget.effort += 100 * choices
        is_won = self.board.outcome == mover
        while self.board.move_count > before:
            self.board.take_back()
        return choices if is_won else 0

    def mark_sequels(self, side: int) -> None:
        """Mark the cells that would make a threat together with the mover's latest stone.

        An attack is followed only while each threat builds on the one before.
        """
        self.mark += 1
        move = self.board.move_count - 1
        while move > 0 and self.board.movers[move] != self.board.mover:
            move -= 1
        cell = self.board.played[move]
        at = self.windows.link_starts[cell]
        while at < self.windows.link_starts[cell + 1]:
            window = self.windows.links[at]
            if self.windows.tallies[2 * self.states[window] + side] & _FORCINGS:
                for member in range(self.windows.starts[window], self.windows.starts[window + 1]):
                    self.marks[self.windows.members[member]] = self.mark
            at += 3
