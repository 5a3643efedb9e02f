"""The statements of the language. Each knows where its parts stand in its line.

A statement prints as its source. Two that say the same are equal, wherever they stand.
"""

from dataclasses import MISSING, dataclass, field, fields
from operator import index
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from tttlang.game import Board, Point
from tttlang.game.cell_names import CellName, parse_cell
from tttlang.game.row_numbers import as_counted
from tttlang.game.values import column_letters
from tttlang.language.diagnostics import NOWHERE, Diagnostic, Fix, Span
from tttlang.language.named_games import find_name, size_of
from tttlang.language.quoting import format_sign, format_text
from tttlang.textio.decoding import MAX_LINE_LENGTH


@dataclass(frozen=True)
class Number:
    """A whole number."""

    value: int
    span: Span = field(compare=False)

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Text:
    """A word, a sign or a text, without its quotes and escapes."""

    value: str
    span: Span = field(compare=False)

    def __str__(self) -> str:
        return format_text(self.value)


@dataclass(frozen=True)
class Cell:
    """A cell, however it was spelt. It may be off the board."""

    point: Point
    span: Span = field(compare=False)
    unresolved: str | None = None
    """A spelling that only the game can turn into a point: a column alone, or "(x,y,z)".

    `point` then holds no more than the column, and the row if there is one.
    """

    def __str__(self) -> str:
        return self.unresolved or str(self.point)


class _StatementType(type):
    """Lets a statement be made by keywords alone, from plain values and without its spans."""

    def __call__(cls, *parts: Any, **named: Any) -> Any:
        return super().__call__(*parts, **(named if parts else _completed(cls, named)))


@dataclass(frozen=True)
class Statement(metaclass=_StatementType):
    """The base of every statement. `keyword` is the place of its first word.

    >>> print(PlayerChoice(player=1, cell="b2"))
    PLAYER_CHOICE 1 (2,2)
    """

    keyword: Span = field(compare=False)

    def __str__(self) -> str:
        """The statement as a line of a script, in its canonical spelling."""
        return type(self).__name__.upper()


class Setting(Statement):
    """A statement of the set-up."""


class Action(Statement):
    """A statement of play, which implies START."""


@dataclass(frozen=True)
class NewGame(Statement):
    """`GAME WxH`, `GAME WxHxD` or `GAME name`, which opens a game. `width` is one layer's."""

    width: int
    height: int
    size: Span = field(compare=False)
    layers: int = 1
    name: str | None = None

    def __str__(self) -> str:
        if self.name:
            return f"GAME {self.name}"
        return f"GAME {self.width}x{self.height}" + f"x{self.layers}" * (self.layers != 1)


@dataclass(frozen=True)
class Players(Setting):
    """`PLAYERS n`, which sets how many play."""

    number: Number

    def __str__(self) -> str:
        return f"PLAYERS {self.number}"


@dataclass(frozen=True)
class WinLength(Setting):
    """`WIN_LENGTH k [EXACT]`, which sets how many in a row win."""

    length: Number
    exact: bool

    def __str__(self) -> str:
        return f"WIN_LENGTH {self.length}" + " EXACT" * self.exact


@dataclass(frozen=True)
class Rule(Setting):
    """`RULE word`, which adds a rule such as renju or gravity. The word is in lower case."""

    rule: str

    def __str__(self) -> str:
        return f"RULE {self.rule.upper()}"


@dataclass(frozen=True)
class NumberedRule(Setting):
    """A rule that takes a number, such as `MOVE_LIMIT n` or `TURN_LENGTH n [FIRST m]`."""

    word: str
    number: Number
    first: Number | None = None

    def __str__(self) -> str:
        return f"{self.word} {self.number}" + (f" FIRST {self.first}" if self.first else "")


@dataclass(frozen=True)
class Blocked(Setting):
    """`BLOCKED cell...`, which takes cells out of the board."""

    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"BLOCKED {_listed(self.cells)}"


@dataclass(frozen=True)
class WinShape(Setting):
    """`WIN_SHAPE XX/X.`, which adds a shape that wins."""

    shape: Text

    def __str__(self) -> str:
        return f"WIN_SHAPE {self.shape.value}"


@dataclass(frozen=True)
class Row(Setting):
    """`ROW text`, a row of the starting position. `written` is the text with any quotes."""

    cells: Text
    written: str = field(compare=False)

    def __str__(self) -> str:
        return f"ROW {self.written or format_text(self.cells.value)}"


@dataclass(frozen=True)
class PlayerSign(Setting):
    """`PLAYER_SIGN p sign`, which sets what a player's cells show."""

    player: Number
    sign: Text

    def __str__(self) -> str:
        return f"PLAYER_SIGN {self.player} {format_sign(self.sign.value)}"


@dataclass(frozen=True)
class PlayerName(Setting):
    """`PLAYER_NAME p text`, which names a player."""

    player: Number
    name: Text

    def __str__(self) -> str:
        return f"PLAYER_NAME {self.player} {self.name}"


@dataclass(frozen=True)
class FirstPlayer(Setting):
    """`FIRST_PLAYER p`, which says who begins. No player stands for RANDOM."""

    player: Number | None

    def __str__(self) -> str:
        return f"FIRST_PLAYER {self.player or 'RANDOM'}"


@dataclass(frozen=True)
class Seed(Setting):
    """`SEED n`, which fixes the game's random draws."""

    seed: Number

    def __str__(self) -> str:
        return f"SEED {self.seed}"


class Start(Statement):
    """`START`, which ends the set-up."""


@dataclass(frozen=True)
class PlayerBot(Statement):
    """`PLAYER_BOT p spec`, which has a bot play for a player."""

    player: Number
    spec: Text

    def __str__(self) -> str:
        return f"PLAYER_BOT {self.player} {self.spec.value}"


@dataclass(frozen=True)
class Tag(Statement):
    """`TAG key text`, which keeps a fact with the game."""

    key: Text
    value: Text

    def __str__(self) -> str:
        return f"TAG {self.key.value} {self.value}"


@dataclass(frozen=True)
class Note(Statement):
    """`NOTE text`, which adds a line to the note of the latest choice."""

    text: Text

    def __str__(self) -> str:
        return f"NOTE {self.text}"


@dataclass(frozen=True)
class PlayerChoice(Action):
    """`PLAYER_CHOICE p cell`, by which a player takes a cell."""

    player: Number
    cell: Cell

    def __str__(self) -> str:
        return f"PLAYER_CHOICE {self.player} {self.cell}"


@dataclass(frozen=True)
class Undo(Action):
    """`UNDO [n]`, which takes choices back."""

    steps: Number | None

    def __str__(self) -> str:
        return f"UNDO {self.steps}" if self.steps else "UNDO"


@dataclass(frozen=True)
class Resign(Action):
    """`RESIGN p`, by which a player gives up."""

    player: Number

    def __str__(self) -> str:
        return f"RESIGN {self.player}"


class Variation(Action):
    """`VARIATION`, which begins an alternative to the latest choice."""


class EndVariation(Statement):
    """`END_VARIATION`, which returns to the game as it stood."""

    def __str__(self) -> str:
        return "END_VARIATION"


@dataclass(frozen=True)
class Expect(Action):
    """A claim about the result: `EXPECT [SOLVED] WINNER p [IN n]`, `DRAW` or `UNFINISHED`.

    `moves` is that n.
    """

    solved: bool
    status: Literal["won", "draw", "unfinished"]
    winner: Number | None
    claim: Span = field(compare=False)
    moves: Number | None = None

    def __str__(self) -> str:
        claim = f"WINNER {self.winner}" if self.winner else self.status.upper()
        return f"EXPECT {'SOLVED ' * self.solved}{claim}" + (
            f" IN {self.moves}" if self.moves else ""
        )


@dataclass(frozen=True)
class ExpectMoves(Action):
    """`EXPECT MOVES n`, the claim that so many choices lead here."""

    count: Number

    def __str__(self) -> str:
        return f"EXPECT MOVES {self.count}"


@dataclass(frozen=True)
class ExpectPerfect(Action):
    """`EXPECT PERFECT [p]`, the claim that every choice so far was a best one."""

    player: Number | None
    claim: Span = field(compare=False)

    def __str__(self) -> str:
        return f"EXPECT PERFECT {self.player}" if self.player else "EXPECT PERFECT"


@dataclass(frozen=True)
class ExpectTurn(Action):
    """`EXPECT TURN p`, the claim that the game goes on, and that a player is to move."""

    player: Number

    def __str__(self) -> str:
        return f"EXPECT TURN {self.player}"


@dataclass(frozen=True)
class ExpectCell(Action):
    """`EXPECT CELL cell p`, the claim that a player's stone is on a cell. No player is FREE."""

    cell: Cell
    player: Number | None

    def __str__(self) -> str:
        return f"EXPECT CELL {self.cell} {self.player or 'FREE'}"


@dataclass(frozen=True)
class ExpectBest(Action):
    """`EXPECT BEST cell...`, the claim that these are all the best choices."""

    cells: tuple[Cell, ...]
    claim: Span = field(compare=False)

    def __str__(self) -> str:
        return f"EXPECT BEST {_listed(self.cells)}"


@dataclass(frozen=True)
class ExpectError(Action):
    """`EXPECT ERROR code`, the claim that the next statement is refused with that code."""

    code: Text

    def __str__(self) -> str:
        return f"EXPECT ERROR {self.code.value}"


class Show(Action):
    """`SHOW`, which draws the board."""


class Hint(Action):
    """`HINT`, which asks the engine for a move."""


class Solve(Action):
    """`SOLVE`, which asks who wins with perfect play."""


class Exit(Statement):
    """`EXIT`, which ends the game's text."""


class Placeholder(Statement):
    """A line of dots, which is skipped with a warning."""

    def __str__(self) -> str:
        return "..."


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

    def as_counted_on(self, board: Board) -> "ShortMove":
        """The move that a person means by this one, who counts rows as the board's ruler does."""
        cell = self.target
        if isinstance(cell, Number) or (point := as_counted(cell.point, board)) == cell.point:
            return self
        in_layer = cell.unresolved and f"({point.x},{point.y},{parse_cell(cell.unresolved).layer})"
        return ShortMove(self.keyword, Cell(point, cell.span, in_layer))


AnyRule: TypeAlias = Rule | NumberedRule | Blocked | WinShape
Claim: TypeAlias = (
    Expect | ExpectMoves | ExpectPerfect | ExpectTurn | ExpectCell | ExpectBest | ExpectError
)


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
    """Whether the statement begins a new game, as a GAME line does even if it is wrong."""
    return type(statement) is NewGame or (type(statement) is Invalid and statement.opens_game)


def _listed(cells: tuple[Cell, ...]) -> str:
    """A list of cells, by their shorter names if the line would otherwise grow too long."""
    text = " ".join(map(str, cells))
    if len(text) < MAX_LINE_LENGTH - len("EXPECT BEST "):
        return text
    return " ".join(str(x) if x.unresolved or min(x.point) < 1 else x.point.name for x in cells)


def _completed(kind: Any, named: dict[str, Any]) -> dict[str, Any]:
    """A statement's arguments, each of its field's type, with those that go without saying."""
    parts = dict(named)
    if kind is NewGame and (name := find_name(named.get("name") or "")):
        parts |= dict(zip(("width", "height", "layers"), size_of(name), strict=False), name=name)
    if kind is Expect and named.get("winner") is not None:
        parts.setdefault("status", "won")
    if kind is Row and isinstance(named.get("cells"), str):
        parts["written"] = format_text(named["cells"])
    for each in fields(kind):
        types = get_args(each.type) or (each.type,)
        if each.name in parts:
            parts[each.name] = _part(parts[each.name], types)
        elif each.default is MISSING and (usual := types[-1]) in _LEFT_OUT:
            parts[each.name] = _LEFT_OUT[usual]
    return parts


_LEFT_OUT = {Span: NOWHERE, bool: False, type(None): None}


def _part(value: Any, types: tuple[Any, ...]) -> Any:
    """A plain number, string or point as the node that a statement holds."""
    if value is None or isinstance(value, Number | Text | Cell):
        return value
    if types[-1] is ...:
        return tuple(_part(each, types[:1]) for each in value)
    if types[0] is Number:
        return Number(index(value), NOWHERE)
    if types[0] is Text:
        return Text(str(value), NOWHERE)
    if types[0] is not Cell:
        return value
    x, y, layer = parse_cell(value) if isinstance(value, str) else CellName(*map(index, value))
    if y is None:
        return Cell(Point(x, 0), NOWHERE, column_letters(x))
    return Cell(Point(x, y), NOWHERE, None if layer is None else f"({x},{y},{layer})")
