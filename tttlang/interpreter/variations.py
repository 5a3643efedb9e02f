"""Grows a record's tree of moves, one statement at a time.

A plain game costs only its latest Game and a line number a move. Notes and variations are kept by
the number of their move, and Move objects are made only for a line of play that needs them.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.language import ast

_Variations = list[tuple[Move, ...]]


@dataclass
class _Note:
    lines: list[str] = field(default_factory=list)
    length: int = -1


@dataclass
class _Branch:
    """The main line, or one open variation."""

    base: int = 0
    """How many choices come before its first."""
    move_lines: list[int] = field(default_factory=list)
    notes: dict[int, _Note] = field(default_factory=dict)
    variations: dict[int, _Variations] = field(default_factory=dict)


@dataclass
class _Fork:
    """Where a variation left the branch around it."""

    line: ast.Line
    branch: _Branch
    game: Game
    siblings: _Variations
    slot: int


class Tree:
    def __init__(self) -> None:
        self._branch = _Branch()
        self._forks: list[_Fork] = []

    @classmethod
    def of(cls, record: Record) -> Tree:
        tree = cls()
        branch = tree._branch
        branch.move_lines += [0] * record.game.move_count
        notes = {0: record.note}
        for number, move in enumerate(record.moves if record.has_annotated_moves else (), 1):
            notes[number], branch.variations[number] = move.note, list(move.variations)
        branch.notes = {
            n: _Note([note], len(note)) for n, note in notes.items() if note is not None
        }
        return tree

    def copy(self) -> Tree:
        """Only while no variation is open."""
        assert not self._forks
        branch, twin = self._branch, Tree()
        twin._branch = _Branch(
            0,
            branch.move_lines.copy(),
            {n: replace(note, lines=note.lines.copy()) for n, note in branch.notes.items()},
            {n: lines.copy() for n, lines in branch.variations.items()},
        )
        return twin

    @property
    def depth(self) -> int:
        return len(self._forks)

    @property
    def innermost_opening(self) -> ast.Line:
        return self._forks[-1].line

    @property
    def move_lines(self) -> list[int]:
        """The line of source of each choice of this branch, or 0 where it has none."""
        return self._branch.move_lines

    def line_of(self, move: int) -> int:
        """Where the choice with this number was made, on the way to the present position."""
        branches = [self._branch, *(fork.branch for fork in reversed(self._forks))]
        branch = next(each for each in branches if each.base < move)
        return branch.move_lines[move - branch.base - 1]

    def note_length_with(self, text: str) -> int:
        return self._branch.notes.get(self._noted_move(), _Note()).length + 1 + len(text)

    def add_note(self, text: str) -> None:
        note = self._branch.notes.setdefault(self._noted_move(), _Note())
        note.lines.append(text)
        note.length += 1 + len(text)

    def cut_to(self, count: int) -> None:
        """Forget the main line's later choices, with their notes and variations."""
        branch = self._branch
        for move in range(count + 1, len(branch.move_lines) + 1):
            branch.notes.pop(move, None)
            branch.variations.pop(move, None)
        del branch.move_lines[count:]

    def open_variation(self, line: ast.Line, game: Game) -> Game:
        """Gives the position before the latest choice."""
        count = game.move_count
        if self._forks and count == self._branch.base + 1:
            # An alternative to an alternative is one more alternative to the move they replace.
            siblings = self._forks[-1].siblings
        else:
            siblings = self._branch.variations.setdefault(count, [])
        self._forks.append(_Fork(line, self._branch, game, siblings, len(siblings)))
        siblings.append(())  # Its place is taken now, so that the order is that of the lines.
        self._branch = _Branch(count - 1)
        return _without_resignation(game).undo()

    def close_variation(self, game: Game) -> Game:
        """Gives the game as it stood. A variation without a choice leaves no trace."""
        fork = self._forks.pop()
        fork.siblings[fork.slot] = _moves(self._branch, game)
        self._branch = fork.branch
        return fork.game

    def record(self, game: Game, tags: Mapping[str, str], number: int) -> Record:
        """The main line, with the variations that are closed."""
        branch = self._branch
        if self._forks:
            branch, game = self._forks[0].branch, self._forks[0].game
        is_annotated = branch.variations or branch.notes.keys() - {0}
        moves = _moves(branch, game) if is_annotated else None
        return Record(game, tags, number, note=_note_of(branch, 0), moves=moves)

    def _noted_move(self) -> int:
        made = len(self._branch.move_lines)
        return self._branch.base + (max(made, 1) if self._forks else made)


def _moves(branch: _Branch, game: Game) -> tuple[Move, ...]:
    game, moves = _without_resignation(game), []
    for number in range(game.move_count, branch.base, -1):
        game = game if number == game.move_count else game.undo()
        variations = tuple(filter(None, branch.variations.get(number, ())))
        moves.append(Move(game, _note_of(branch, number), variations))
    return tuple(reversed(moves))


def _note_of(branch: _Branch, move: int) -> str | None:
    return "\n".join(branch.notes[move].lines) if move in branch.notes else None


def _without_resignation(game: Game) -> Game:
    return game.undo() if game.outcome and game.outcome.resigned else game
