"""The statements of the language. Each knows where its parts stand in its line."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tttlang.game import rules
from tttlang.game.values import Point
from tttlang.language.diagnostics import Diagnostic, Fix, Span


@dataclass(frozen=True)
class Number:
    """A whole number."""

    value: int
    span: Span


@dataclass(frozen=True)
class Text:
    """A word, a sign or a text, without its quotes and escapes."""

    value: str
    span: Span


@dataclass(frozen=True)
class Cell:
    """A cell, however it was spelt. It may be off the board."""

    point: Point
    span: Span


@dataclass(frozen=True)
class Statement:
    """What every statement has: the place of its first word."""

    keyword: Span


class Setting(Statement):
    """A statement of the set-up."""


class Action(Statement):
    """A statement of play, which implies START."""


@dataclass(frozen=True)
class NewGame(Statement):
    """GAME WxH"""

    width: int
    height: int
    size: Span


@dataclass(frozen=True)
class Players(Setting):
    """PLAYERS n"""

    number: Number


@dataclass(frozen=True)
class WinLength(Setting):
    """WIN_LENGTH k [EXACT]"""

    length: Number
    exact: bool


@dataclass(frozen=True)
class Rule(Setting):
    """RULE RENJU, or RULE CARO"""

    rule: rules.Rule


@dataclass(frozen=True)
class Row(Setting):
    """ROW text. `written` is that text with its quotes, if it has any."""

    cells: Text
    written: str


@dataclass(frozen=True)
class PlayerSign(Setting):
    """PLAYER_SIGN p sign"""

    player: Number
    sign: Text


@dataclass(frozen=True)
class PlayerName(Setting):
    """PLAYER_NAME p text"""

    player: Number
    name: Text


@dataclass(frozen=True)
class FirstPlayer(Setting):
    """FIRST_PLAYER p. No player stands for RANDOM."""

    player: Number | None


@dataclass(frozen=True)
class Seed(Setting):
    """SEED n"""

    seed: Number


class Start(Statement):
    """START"""


@dataclass(frozen=True)
class PlayerBot(Statement):
    """PLAYER_BOT p spec"""

    player: Number
    spec: Text


@dataclass(frozen=True)
class Tag(Statement):
    """TAG key text"""

    key: Text
    value: Text


@dataclass(frozen=True)
class Note(Statement):
    """NOTE text"""

    text: Text


@dataclass(frozen=True)
class PlayerChoice(Action):
    """PLAYER_CHOICE p cell"""

    player: Number
    cell: Cell


@dataclass(frozen=True)
class Undo(Action):
    """UNDO [n]"""

    steps: Number | None


@dataclass(frozen=True)
class Resign(Action):
    """RESIGN p"""

    player: Number


class Variation(Action):
    """VARIATION"""


class EndVariation(Statement):
    """END_VARIATION"""


@dataclass(frozen=True)
class Expect(Action):
    """EXPECT [SOLVED] WINNER p [IN n], DRAW or UNFINISHED. `moves` is that n."""

    solved: bool
    status: Literal["won", "draw", "unfinished"]
    winner: Number | None
    claim: Span
    moves: Number | None = None


@dataclass(frozen=True)
class ExpectMoves(Action):
    """EXPECT MOVES n"""

    count: Number


@dataclass(frozen=True)
class ExpectPerfect(Action):
    """EXPECT PERFECT [p]"""

    player: Number | None
    claim: Span


class Show(Action):
    """SHOW"""


class Hint(Action):
    """HINT"""


class Solve(Action):
    """SOLVE"""


class Exit(Statement):
    """EXIT"""


class Placeholder(Statement):
    """A line of dots."""


@dataclass(frozen=True)
class Invalid(Statement):
    """A line that is no statement, kept so that the lines after it are still read.

    Its `keyword` is the culprit.
    """

    code: Literal["syntax", "too-large"]
    message: str
    help: str | None = None
    opens_game: bool = False
    help_in_variation: str | None = None
    fix: Fix | None = None


@dataclass(frozen=True)
class ShellCommand(Statement):
    """A command that only the shell has."""

    word: Literal["HELP", "SAVE", "LOAD", "REDO", "LIST"]
    argument: Text | None = None


@dataclass(frozen=True)
class ShortMove(Action):
    """The shell's move for whoever is to play: a cell, or a number-pad digit."""

    target: Cell | Number


Claim: TypeAlias = Expect | ExpectMoves | ExpectPerfect


class Line(NamedTuple):
    """One line of a script. It has no statement if it is blank, only a comment, or after EXIT.

    Running a script needs only the first three fields, and leaves the others at their defaults.
    """

    number: int
    text: str
    statement: Statement | None
    comment: str | None = None
    depth: int = 0
    """How many variations it stands in."""
    skipped: bool = False
    """Whether it is text after EXIT."""

    def error(self, code: str, message: str, span: Span, help: str | None = None) -> Diagnostic:
        """An error that points at this part of the line."""
        return Diagnostic("error", code, message, self.number, *span, help, self.text)

    def warning(self, code: str, message: str, span: Span, help: str | None = None) -> Diagnostic:
        """A warning that points at this part of the line."""
        return Diagnostic("warning", code, message, self.number, *span, help, self.text)

    def syntax_error(self) -> Diagnostic | None:
        """The error that says why the line is no statement, if it is meant as one."""
        if not isinstance(invalid := self.statement, Invalid):
            return None
        help = (self.depth > 0 and invalid.help_in_variation) or invalid.help
        error = self.error(invalid.code, invalid.message, invalid.keyword, help)
        return error.with_fix(invalid.fix)


def opens_game(statement: Statement | None) -> bool:
    """A GAME line closes the game before it even if the line is wrong."""
    return type(statement) is NewGame or (type(statement) is Invalid and statement.opens_game)
