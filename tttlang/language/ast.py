"""The statements of the language. Each knows where its parts stand in its line."""

from typing import Literal, NamedTuple, TypeAlias

from tttlang.game.values import Point
from tttlang.language.diagnostics import Diagnostic, Span


class Number(NamedTuple):
    value: int
    span: Span


class Text(NamedTuple):
    value: str
    span: Span


class Cell(NamedTuple):
    point: Point
    span: Span


class NewGame(NamedTuple):
    keyword: Span
    width: int
    height: int
    size: Span


class Players(NamedTuple):
    keyword: Span
    number: Number


class WinLength(NamedTuple):
    keyword: Span
    length: Number
    exact: bool


class PlayerSign(NamedTuple):
    keyword: Span
    player: Number
    sign: Text


class PlayerName(NamedTuple):
    keyword: Span
    player: Number
    name: Text


class FirstPlayer(NamedTuple):
    keyword: Span
    player: Number | None
    """None stands for RANDOM."""


class Seed(NamedTuple):
    keyword: Span
    seed: Number


class PlayerBot(NamedTuple):
    keyword: Span
    player: Number
    spec: Text


class PlayerChoice(NamedTuple):
    keyword: Span
    player: Number
    cell: Cell


class Undo(NamedTuple):
    keyword: Span
    steps: Number | None


class Resign(NamedTuple):
    keyword: Span
    player: Number


class Expect(NamedTuple):
    keyword: Span
    solved: bool
    status: Literal["won", "draw", "unfinished"]
    winner: Number | None
    claim: Span


class Tag(NamedTuple):
    keyword: Span
    key: Text
    value: Text


class Bare(NamedTuple):
    """A statement that is its keyword alone."""

    keyword: Span
    word: Literal["START", "SHOW", "HINT", "SOLVE", "EXIT"]


class Placeholder(NamedTuple):
    keyword: Span


class Invalid(NamedTuple):
    """Stands for a line that is no statement, so that the lines after it are still read."""

    code: Literal["syntax", "too-large"]
    message: str
    span: Span
    help: str | None = None
    opens_game: bool = False


class ShellCommand(NamedTuple):
    keyword: Span
    word: Literal["HELP", "SAVE", "LOAD"]
    argument: Text | None


class ShortMove(NamedTuple):
    """The shell's move for whoever is to play: a cell, or a number-pad digit."""

    keyword: Span
    target: Cell | Number


Setting: TypeAlias = Players | WinLength | PlayerSign | PlayerName | FirstPlayer | Seed
Action: TypeAlias = PlayerChoice | ShortMove | Undo | Resign | Expect | Bare
Statement: TypeAlias = (
    NewGame | Setting | Action | PlayerBot | Tag | Placeholder | Invalid | ShellCommand
)


class Line(NamedTuple):
    number: int
    text: str
    statement: Statement | None
    """None where the line is blank or only a comment."""

    def error(self, code: str, message: str, span: Span, help: str | None = None) -> Diagnostic:
        return Diagnostic("error", code, message, self.number, *span, help, self.text)

    def warning(self, code: str, message: str, span: Span, help: str | None = None) -> Diagnostic:
        return Diagnostic("warning", code, message, self.number, *span, help, self.text)
