"""The small values that a game is made of."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from tttlang.game.signs import DEFAULT_SIGNS, sign_fault
from tttlang.textio.characters import (
    REFUSED_CHARACTER,
    code_point,
)

MAX_SIDE = 100
MIN_PLAYERS = 2
MAX_PLAYERS = 16
GOMOKU_LENGTH = 5

MAX_NAME_LENGTH = 100

Foul: TypeAlias = Literal["overline", "double-four", "double-three"]


class Point(NamedTuple):
    """A cell: column, then row, both from 1, with (1,1) at the top left."""

    x: int
    y: int

    @classmethod
    def parse(cls, name: str) -> "Point":
        """The cell with a name such as "b2": the column's letters, then the row."""
        if not (parts := re.fullmatch(r"([A-Za-z]{1,20})([0-9]{1,20})", name.strip())):
            raise ValueError(f"{name[:40]!r} is not the name of a cell, such as 'b2'")
        return cls(column_number(parts[1]), int(parts[2]))

    @property
    def name(self) -> str:
        """The cell as "b2"."""
        return f"{column_letters(self.x)}{self.y}"

    def __str__(self) -> str:
        return f"({self.x},{self.y})"


@dataclass(frozen=True)
class Player:
    """Someone who plays: a name, and the one character or emoji that their cells show."""

    name: str
    sign: str

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and isinstance(self.sign, str)):
            raise TypeError("a player's name and sign are strings")
        if len(self.name) > MAX_NAME_LENGTH:
            raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters")
        if refused := REFUSED_CHARACTER.search(self.name):
            raise ValueError(f"a name cannot hold {code_point(refused[0])}")
        if fault := sign_fault(self.sign):
            raise ValueError(fault)

    def __str__(self) -> str:
        return f"{self.name} ({self.sign})"


class Choice(NamedTuple):
    """A player's stone on a cell."""

    player: Player
    point: Point


WinningLine: TypeAlias = tuple[Point, ...]


class Outcome(NamedTuple):
    """How a game ended.

    In a draw all three fields are None, and after a foul all but the winner.
    """

    winner: Player | None = None
    line: WinningLine | None = None
    resigned: Player | None = None


@dataclass(frozen=True)
class Board:
    """The size of a board: columns, then rows, each 1 to 100."""

    width: int
    height: int

    def __post_init__(self) -> None:
        for side in (self.width, self.height):
            if not isinstance(side, int) or isinstance(side, bool):
                raise TypeError(f"a side of the board is a whole number, not {side!r}")
            if not 1 <= side <= MAX_SIDE:
                raise ValueError(f"a side of the board is 1 to {MAX_SIDE}, not {side}")

    def __contains__(self, point: tuple[int, int]) -> bool:
        return 1 <= point[0] <= self.width and 1 <= point[1] <= self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def parse_size(text: str) -> Board:
    """The board that a size such as "7x6" or "15" names. Raises ValueError."""
    sides = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?\s*", text)
    if sides is None:
        raise ValueError("write a size as columns x rows, such as 15x15")
    return Board(int(sides[1]), int(sides[2] or sides[1]))


def centre(board: Board) -> Point:
    """The middle cell of the board or, where there are several, the top left one of them."""
    return Point((board.width + 1) // 2, (board.height + 1) // 2)


def default_name(number: int) -> str:
    """The name of a player who was given none."""
    return f"Player {number}"


@cache
def default_players(count: int = 2) -> tuple[Player, ...]:
    """So many players, with the default names and signs."""
    return tuple(Player(default_name(seat + 1), DEFAULT_SIGNS[seat]) for seat in range(count))


def column_letters(x: int) -> str:
    """The letters of a column: 1 is a, 26 is z, and 27 is aa."""
    letters = ""
    while x > 0:
        x, digit = divmod(x - 1, 26)
        letters = chr(ord("a") + digit) + letters
    return letters


def column_number(letters: str) -> int:
    """The number of the column that has these letters."""
    x = 0
    for letter in letters.lower():
        x = x * 26 + ord(letter) - ord("a") + 1
    return x


class NotebookPicture:
    """A base class that lets a notebook draw a value, with no extension loaded.

    `render.notebook` has a picture for each class that inherits this.
    """

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        # The one import that goes up the layers: it is IPython that calls this, from above.
        from tttlang.render.notebook import html

        return html(self)
