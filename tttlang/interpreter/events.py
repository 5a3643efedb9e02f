"""The events by which the interpreter tells what happens. A Diagnostic is an event too."""

from dataclasses import dataclass
from typing import TypeAlias

from tttlang.game import Game, Player, Point, Record
from tttlang.language.ast import Line
from tttlang.language.diagnostics import Diagnostic


@dataclass(frozen=True)
class Opened:
    """A game's text begins, whether or not its first line is right."""

    number: int


@dataclass(frozen=True)
class _InGame:
    """An event during play. `game` is the position that it leaves."""

    game: Game


@dataclass(frozen=True)
class Started(_InGame):
    """The set-up is over, and play begins."""

    number: int


class Moved(_InGame):
    """A choice was made, by a statement or by a bot."""


class Undone(_InGame):
    """Choices were taken back."""


class Resigned(_InGame):
    """A player gave up."""


class VariationOpened(_InGame):
    """The latest choice is set aside, and the moves that follow are an alternative to it."""


class VariationClosed(_InGame):
    """The game stands again as it did before the variation."""


@dataclass(frozen=True)
class Refused(_InGame):
    """A statement was refused with the code that EXPECT ERROR named, and changed nothing."""

    code: str


class Thinking(_InGame):
    """A bot has begun to choose its move."""


class Shown(_InGame):
    """SHOW asked for the board."""


@dataclass(frozen=True)
class Hinted(_InGame):
    """HINT gave this move."""

    point: Point


@dataclass(frozen=True)
class Solved(_InGame):
    """SOLVE gave its answer. No winner means a draw, and no best move that the game is over."""

    winner: Player | None
    best: Point | None


@dataclass(frozen=True)
class Noted:
    """A line was added to a note."""

    text: str


@dataclass(frozen=True)
class Closed:
    """A game's text has ended without an error, whether or not it was played out."""

    record: Record
    opening_line: Line


@dataclass(frozen=True)
class Abandoned:
    """An error ended a game. `record` is as it stood, or None if play had not begun."""

    number: int
    record: Record | None
    variation: Game | None = None
    """The position, if the error was inside a variation."""


@dataclass(frozen=True)
class Omitted:
    """A record of another format held things that a game has no room for."""

    what: frozenset[str]


Output: TypeAlias = Shown | Hinted | Solved
Event: TypeAlias = (
    Opened
    | Started
    | Moved
    | Undone
    | Resigned
    | VariationOpened
    | VariationClosed
    | Refused
    | Thinking
    | Output
    | Noted
    | Closed
    | Abandoned
    | Omitted
    | Diagnostic
)
