"""Follows a script into and out of its variations, while it builds the game's tree of moves.

A plain game costs only its latest Game and a line number for each move. Move objects are made only
for a line of play that needs them.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tttlang.game import Game, Move, Record
from tttlang.game.tree import Branch
from tttlang.language import ast


class _Fork(NamedTuple):
    """An open VARIATION: its line, and the branch and game that END_VARIATION returns to."""

    line: ast.Line
    branch: Branch[int]
    game: Game


class ScriptTree:
    """The moves, notes and variations of a script's game so far, and which variations are open."""

    def __init__(self) -> None:
        self._branch: Branch[int] = Branch()
        """The branch that the next choice joins. It keeps each choice's line number."""
        self._forks: list[_Fork] = []

    @classmethod
    def of(cls, record: Record) -> ScriptTree:
        """Make a tree that stands at the end of a record's main line, with no line numbers."""
        tree = cls()
        tree.move_lines.extend([0] * record.game.move_count)
        if record.note is not None:
            tree._branch.add_note(0, record.note)
        for number, move in enumerate(record.moves if record.has_annotated_moves else (), 1):
            if move.note is not None:
                tree._branch.add_note(number, move.note)
            for line in move.variations:
                tree._branch.add_variation(number).finished = line
        return tree

    def copy(self) -> ScriptTree:
        """Make a tree that can grow apart from this one. No variation may be open."""
        assert not self._forks
        main, twin = self._branch, ScriptTree()
        # A closed variation never changes, so the two trees share those.
        variations = {number: each.copy() for number, each in main.variations.items()}
        twin._branch = Branch(moves=[*main.moves], notes={**main.notes}, variations=variations)
        return twin

    @property
    def depth(self) -> int:
        """How many variations are open."""
        return len(self._forks)

    @property
    def innermost_opening(self) -> ast.Line:
        """The VARIATION line that the next END_VARIATION would close."""
        return self._forks[-1].line

    @property
    def move_lines(self) -> list[int]:
        """The line number of each choice of the present branch, or 0 where it has none.

        The interpreter adds a choice to the tree by appending to this list.
        """
        return self._branch.moves

    def line_of(self, move: int) -> int:
        """The line number of one of the choices that led to the present position, or 0."""
        branch = self._branch
        for fork in reversed(self._forks):
            if move >= fork.game.move_count:
                return branch.moves[move - fork.game.move_count]
            branch = fork.branch
        return branch.moves[move - 1]

    def note_length_with(self, text: str) -> int:
        """How long the present note would be with this line added."""
        note = self._branch.notes.get(self._noted_move())
        return len(text) if note is None else len(note) + 1 + len(text)

    def add_note(self, text: str) -> None:
        """Add a line to the note on the latest choice or, before the first, on the game."""
        self._branch.add_note(self._noted_move(), text)

    def cut_to(self, count: int) -> None:
        """Forget the main line's later choices, with their notes and variations."""
        self._branch.cut_to(count)

    def open_variation(self, line: ast.Line, game: Game) -> Game:
        """Begin an alternative to the latest choice, and return the position before that choice."""
        self._forks.append(_Fork(line, self._branch, game))
        self._branch = self._branch.add_variation(len(self.move_lines))
        return _without_resignation(game).undo()

    def close_variation(self, game: Game) -> Game:
        """End the innermost variation, and return the game as it stood before it.

        A variation without a choice leaves no trace.
        """
        _finish(self._branch, game)
        _, self._branch, game = self._forks.pop()
        return game

    def record(self, game: Game, tags: Mapping[str, str], number: int) -> Record:
        """Make a Record of the main line, with the variations that are closed."""
        main = self._branch
        if self._forks:
            _, main, game = self._forks[0]
        moves = _finish(main, game) if main.has_annotated_moves else None
        return Record(game, tags, number, note=main.notes.get(0), moves=moves)

    def _noted_move(self) -> int:
        # A note at the head of a variation is about its first move.
        made = len(self.move_lines)
        return max(made, 1) if self._forks else made


def _finish(branch: Branch[int], end: Game) -> tuple[Move, ...]:
    """Finish a branch. Only its last game was kept, so the others are found by undoing."""
    games: list[Game] = []
    for _ in branch.moves:
        games.append(games[-1].undo() if games else _without_resignation(end))
    return branch.finish(reversed(games))


def _without_resignation(game: Game) -> Game:
    return game.undo() if game.outcome and game.outcome.resigned else game
