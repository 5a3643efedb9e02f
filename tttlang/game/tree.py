"""The tree of moves: building one, and walking the finished one.

A `Branch` is a line of play that is still being read or edited. Scripts, other programs' records
and the editor all build their trees of it. Finished, it becomes the immutable `Move`s of a Record.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Self, TypeVar

from tttlang.game.game import Game
from tttlang.game.record import Move, Record

_Entry = TypeVar("_Entry")


@dataclass(eq=False)
class Branch(Generic[_Entry]):
    """The main line or one variation, under construction.

    Its notes and variations go by the number of their move within it, from 1, so a move that has
    neither costs only its entry in `moves`.
    """

    depth: int = 0
    """How many branches lie above it. The main line has none."""
    replaces: tuple[Self, int] | None = None
    """The branch and the number of the move to which this variation is an alternative."""
    moves: list[_Entry] = field(default_factory=list)
    """What the builder keeps of each move, such as its cell or its line in a script."""
    notes: dict[int, str] = field(default_factory=dict)
    """The main line keeps the note on the whole game under 0."""
    variations: dict[int, list[Self]] = field(default_factory=dict)
    finished: tuple[Move, ...] = ()
    """What `finish` last made of it."""

    @property
    def has_annotated_moves(self) -> bool:
        """Whether any move has a note or a variation."""
        return bool(self.variations or self.notes.keys() - {0})

    def add_note(self, number: int, text: str) -> None:
        """Add a line to the note on a move."""
        self.notes[number] = f"{self.notes[number]}\n{text}" if number in self.notes else text

    def add_variation(self, number: int) -> Self:
        """Begin an alternative to a move, and return it.

        An alternative to a variation's first move is one more alternative to the move that both
        replace, so that all the moves from one position stand side by side.
        """
        branch, number = self.replaces if self.replaces and number == 1 else (self, number)
        return branch.nest_variation(number)

    def nest_variation(self, number: int) -> Self:
        """Begin a variation directly below a move, for a source that gives a Record's shape."""
        variation = type(self)(self.depth + 1, (self, number))
        self.variations.setdefault(number, []).append(variation)
        return variation

    def alternatives(self, number: int) -> list[Self]:
        """The variations that replace a move, less those that have no move of their own."""
        return [each for each in self.variations.get(number, ()) if each.moves]

    def cut_to(self, count: int) -> None:
        """Keep only so many moves, and drop the others with their notes and variations."""
        for number in range(count + 1, len(self.moves) + 1):
            self.notes.pop(number, None)
            self.variations.pop(number, None)
        del self.moves[count:]

    def finish(self, games: Iterable[Game]) -> tuple[Move, ...]:
        """Make the branch into Moves, given the game after each.

        A variation that has not been finished is left out.
        """
        moves = []
        for number, game in enumerate(games, 1):
            lines = [each.finished for each in self.variations.get(number, ()) if each.finished]
            moves.append(Move(game, self.notes.get(number), tuple(lines)))
        self.finished = tuple(moves)
        return self.finished


class NumberedLine(NamedTuple):
    """A line of a record's moves, with the numbers that `walk` gives to positions."""

    moves: tuple[Move, ...]
    first: int
    """The position after its first move. Those after the other moves count up from it."""
    before: int
    """The position in which its first move is made. The start of the game is 0."""


def walk(record: Record) -> Iterator[NumberedLine]:
    """Visit the main line and then every variation, each later than the line that it leaves."""
    lines, unused = [NumberedLine(record.moves, 1, 0)], 1 + len(record.moves)
    for line in lines:  # The list grows as variations are met.
        yield line
        before = line.before
        for number, move in enumerate(line.moves, line.first):
            for variation in move.variations:
                lines.append(NumberedLine(variation, unused, before))
                unused += len(variation)
            before = number


def all_notes(record: Record) -> dict[int, str]:
    """Every note of a record, by the number that `walk` gives to its position."""
    notes = {0: record.note}
    for line in walk(record) if record.has_annotated_moves else ():
        notes |= enumerate((move.note for move in line.moves), line.first)
    return {number: note for number, note in notes.items() if note is not None}
