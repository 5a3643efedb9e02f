"""The small values that a game is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from tttlang.game.text import (
    DEFAULT_SIGNS,
    MAX_NAME_LENGTH,
    REFUSED_CHARACTER,
    code_point,
    sign_fault,
)

MAX_SIDE = 100
MIN_PLAYERS = 2
MAX_PLAYERS = 16


class Point(NamedTuple):
    """A cell: column, then row, both from 1, with (1,1) at the top left."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x},{self.y})"


@dataclass(frozen=True)
class Player:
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
    player: Player
    point: Point


@dataclass(frozen=True)
class Board:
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


def centre(board: Board) -> Point:
    return Point((board.width + 1) // 2, (board.height + 1) // 2)


def default_name(number: int) -> str:
    return f"Player {number}"


def default_players(count: int = 2) -> tuple[Player, ...]:
    return tuple(Player(default_name(seat + 1), DEFAULT_SIGNS[seat]) for seat in range(count))


def column_letters(x: int) -> str:
    """1 is a, 26 is z, 27 is aa."""
    letters = ""
    while x > 0:
        x, digit = divmod(x - 1, 26)
        letters = chr(ord("a") + digit) + letters
    return letters


def column_number(letters: str) -> int:
    x = 0
    for letter in letters.lower():
        x = x * 26 + ord(letter) - ord("a") + 1
    return x


def cell_name(point: Point) -> str:
    return f"{column_letters(point.x)}{point.y}"
