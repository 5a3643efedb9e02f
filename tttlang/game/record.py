"""A game as it is kept: with its tags, its notes and its variations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from tttlang.game.game import Game
from tttlang.game.values import Choice, NotebookPicture
from tttlang.textio.characters import REFUSED_CHARACTER, code_point


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """One choice of a record. `game` is the position after it.

    Each of `variations` is a line of moves that could have been played instead of this one.
    """

    game: Game
    note: str | None = None
    variations: tuple[tuple[Move, ...], ...] = ()

    def __post_init__(self) -> None:
        if not self.game.move_count:
            raise ValueError("a move needs the game after it, and this game has no choice")
        _check_note(self.note)
        if self.variations:
            object.__setattr__(self, "variations", tuple(map(tuple, self.variations)))
            before = _before(self.game)
            for line in self.variations:
                if not line or not _follows(before, line):
                    raise ValueError(
                        "a variation's first move replaces this one, and the rest follow"
                    )

    @property
    def choice(self) -> Choice:
        """Who took which cell."""
        choice = self.game.last_choice
        assert choice is not None
        return choice

    def __eq__(self, other: object) -> bool:
        # The games are left out: comparing each would cost the square of the line's length.
        return isinstance(other, Move) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<Move {self.game.move_count}: {self.choice.player} takes {self.choice.point.name}>"

    def _key(self) -> tuple[object, ...]:
        return self.game.move_count, self.choice, self.note, self.variations


class _Fields(NamedTuple):
    game: Game
    tags: Mapping[str, str]
    number: int = 1


class Record(_Fields, NotebookPicture):
    """A game with its tags, its number among the games of its file, and its tree of moves.

    `game` is the end of the main line. A record unpacks as `game, tags, number`.
    """

    note: str | None = None
    """The note on the game as a whole."""
    _tree: tuple[Move, ...] | None = None

    def __new__(
        cls,
        game: Game,
        tags: Mapping[str, str] | None = None,
        number: int = 1,
        *,
        note: str | None = None,
        moves: Iterable[Move] | None = None,
    ) -> Self:
        """Make a record. `moves` is needed only to give the main line notes or variations."""
        record = super().__new__(cls, game, {} if tags is None else tags, number)
        record.note = _check_note(note)
        if moves is not None:
            tree = tuple(moves)
            if tuple(move.choice for move in tree) != game.choices:
                raise ValueError("the moves are not those of the game")
            if any(move.note is not None or move.variations for move in tree):
                record._tree = tree
        return record

    @property
    def has_annotated_moves(self) -> bool:
        """Whether any move has a note or a variation."""
        return self._tree is not None

    @cached_property
    def start(self) -> Game:
        """The game before its first choice."""
        return self.game.restart()

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The main line. For a plain game it is made only when it is asked for."""
        if self._tree is not None:
            return self._tree
        game, line = self.start, []
        for choice in self.game.choices:
            game = game.play(choice.point)
            line.append(Move(game))
        return tuple(line)

    def _replace(self, /, **changes: Any) -> Self:
        """Copy the record with other fields.

        With another game, it keeps the notes and variations of the moves that the two share.
        """
        game, tags, number = super()._replace(**changes)
        moves = None
        if self._tree is not None:
            kept, plain = 0, Record(game).moves
            shared = self._tree if game.restart() == self.start else ()
            while kept < min(len(shared), len(plain)) and shared[kept].choice == plain[kept].choice:
                kept += 1
            moves = self._tree[:kept] + plain[kept:]
        return type(self)(game, tags, number, note=self.note, moves=moves)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Record) and (self.note, self._tree) != (other.note, other._tree):
            return False
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        # Each move's game would be pickled with its whole history, so only the cells are.
        return _unpickled, (*self, self.note, self._tree and _packed(self._tree))


def _check_note(note: str | None) -> str | None:
    if note is not None and (refused := REFUSED_CHARACTER.search(note.replace("\n", ""))):
        raise ValueError(f"a note cannot hold {code_point(refused[0])}")
    return note


def _before(game: Game) -> Game:
    """The position before a game's last choice, also if a resignation followed that choice."""
    earlier = game.undo()
    return earlier.undo() if earlier.move_count == game.move_count else earlier


def _follows(game: Game, line: tuple[Move, ...]) -> bool:
    """Whether each move of the line is made in the position that the one before it left."""
    for move in line:
        if _before(move.game).key != game.key:
            return False
        game = move.game
    return True


def _packed(line: tuple[Move, ...]) -> list[Any]:
    return [(move.choice.point, move.note, list(map(_packed, move.variations))) for move in line]


def _unpacked(game: Game, packed: list[Any]) -> tuple[Move, ...]:
    line = []
    for point, note, variations in packed:
        others = tuple(_unpacked(game, each) for each in variations)
        game = game.play(point)
        line.append(Move(game, note, others))
    return tuple(line)


def _unpickled(
    game: Game, tags: Mapping[str, str], number: int, note: str | None, packed: list[Any] | None
) -> Record:
    """Rebuild a record. Stored pickles name this function, so it must keep its name and module."""
    moves = _unpacked(game.restart(), packed) if packed else None
    return Record(game, tags, number, note=note, moves=moves)
