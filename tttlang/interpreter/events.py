"""What the interpreter tells its observers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.values import Player, Point
from tttlang.language.ast import Line
from tttlang.language.diagnostics import Diagnostic


class Opened(NamedTuple):
    """A game's text begins, whether or not its first line is right."""

    number: int


class Started(NamedTuple):
    game: Game
    number: int


@dataclass(slots=True)
class Moved:
    # Not a NamedTuple like the rest, because this is made for every move and is cheaper.
    game: Game


class Undone(NamedTuple):
    game: Game


class Resigned(NamedTuple):
    game: Game


class Shown(NamedTuple):
    game: Game


class Thinking(NamedTuple):
    """A bot has begun to choose its move."""

    game: Game


class Hinted(NamedTuple):
    game: Game
    point: Point


class Solved(NamedTuple):
    game: Game
    winner: Player | None
    best: Point | None


class Closed(NamedTuple):
    """A game's text has ended without an error, whether or not it was played out."""

    record: Record
    opening_line: Line
    bots: Mapping[int, str]


class Abandoned(NamedTuple):
    """An error ended a game. `game` is as it stood, or None if play had not begun."""

    number: int
    game: Game | None
    tags: Mapping[str, str]


class Omitted(NamedTuple):
    """What another format's record holds that a game has no room for."""

    what: frozenset[str]


Event: TypeAlias = (
    Opened
    | Started
    | Moved
    | Undone
    | Resigned
    | Shown
    | Thinking
    | Hinted
    | Solved
    | Closed
    | Abandoned
    | Omitted
    | Diagnostic
)


class ScriptError(Exception):
    """A statement cannot be carried out."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic
