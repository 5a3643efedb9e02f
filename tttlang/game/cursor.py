"""Walks back and forth through a record, and into and out of its variations."""

from tttlang.game.game import Game
from tttlang.game.record import Move, Record


class Cursor:
    """A position in a record's tree of moves, for a replay to move about."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.line = record.moves
        """The moves from the start to the end of the line that the cursor is on."""
        self.count = 0
        """How many of those moves have been made."""
        # For each variation that was entered: the line it left, the move it replaces, and which.
        self._forks: list[tuple[tuple[Move, ...], int, int]] = []

    @property
    def depth(self) -> int:
        """How many variations deep the cursor is."""
        return len(self._forks)

    @property
    def branch_start(self) -> int:
        """The number of the first move of the variation that the cursor is in, or 0."""
        return self._forks[-1][1] if self._forks else 0

    @property
    def main_moves(self) -> int:
        """How many moves of `line` are the main line's."""
        return self._forks[0][1] - 1 if self._forks else len(self.line)

    @property
    def at_end(self) -> bool:
        """Whether this is the end of the main line."""
        return not self._forks and self.count == len(self.line)

    @property
    def move(self) -> Move | None:
        """The move that led to this position, or None at the start."""
        return self.line[self.count - 1] if self.count else None

    @property
    def game(self) -> Game:
        """The game at this position."""
        if self.at_end:
            return self.record.game  # Only this one has the resignation.
        return self.move.game if self.move else self.record.start

    @property
    def note(self) -> str | None:
        """The note on the latest move or, at the start, on the game."""
        return self.move.note if self.move else self.record.note

    def alternatives(self) -> tuple[tuple[Move, ...], ...]:
        """The variations that replace the latest move, and have not been visited on the way."""
        if self._forks and self.count == self.branch_start:
            line, count, which = self._forks[-1]
            return line[count - 1].variations[which + 1 :]
        return self.move.variations if self.move else ()

    def go(self, count: int) -> Game:
        """Go to the position after so many moves. Going back before a variation leaves it."""
        while self._forks and count < self.branch_start:
            self.leave()
        self.count = max(0, min(count, len(self.line)))
        return self.game

    def enter(self) -> None:
        """Go to the next alternative to the latest move, and after the last back to that move."""
        which = 0
        if self._forks and self.count == self.branch_start:
            which = self._forks[-1][2] + 1
            self.leave()
        if self.move and which < len(self.move.variations):
            self._forks.append((self.line, self.count, which))
            self.line = self.line[: self.count - 1] + self.move.variations[which]

    def leave(self) -> None:
        """Go back to the move that this variation replaces."""
        if self._forks:
            self.line, self.count, _ = self._forks.pop()
