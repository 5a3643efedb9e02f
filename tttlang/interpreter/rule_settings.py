"""Collects the set-up statements that give a game's rules, and makes the Rules of them."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from tttlang.game import Board, Point, Rules
from tttlang.game.errors import BadRules, OffBoard
from tttlang.game.geometry import Geometry
from tttlang.game.rules import ALL_RULES, GOMOKU_BOARD, RULES, base
from tttlang.game.rules.board import Blocked, Layers
from tttlang.game.rules.shapes import MAX_SHAPES, Shapes
from tttlang.game.values import MAX_SIDE
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, Span
from tttlang.language.named_games import script_of
from tttlang.language.parser import statement_of

_NAMED_RULE = "RULE"
"""The subject of both RULE RENJU and RULE CARO, since a game has only one of them."""

# The games of a file mostly share their rules, and checking those costs more than ten moves do.
_cached_rules = lru_cache(maxsize=64)(Rules.given)


class _Given(NamedTuple):
    """A statement that is in force, and the place at which an error in it points."""

    statement: ast.WinLength | ast.AnyRule
    line: ast.Line
    span: Span


def subject_of(statement: ast.WinLength | ast.AnyRule) -> str:
    """What a statement is about: the name of its rule, or WIN_LENGTH."""
    match statement:
        case ast.Rule(_, word):
            return _NAMED_RULE if word in RULES else word.upper()
        case ast.NumberedRule(_, word):
            return word
        case ast.Blocked():
            return Blocked.name
    return Shapes.name if isinstance(statement, ast.WinShape) else "WIN_LENGTH"


class RuleSettings:
    """The board and the rules of one game, as far as its statements have given them."""

    def __init__(self, line: ast.Line, statement: ast.NewGame) -> None:
        """Begin with the GAME statement, and with the script of the game that it names."""
        self.board = _board(line, statement)
        self._opening, self._size, self._layers = line, statement.size, statement.layers
        # By subject, in the order of their lines. For those that add up, it is the first line.
        self._given: dict[str, _Given] = {}
        self._blocked: set[Point] = set()
        self._off_board: Diagnostic | None = None
        self._shapes: set[str] = set()
        for text in script_of(statement.name).splitlines() if statement.name else ():
            if isinstance(named := statement_of(text), ast.WinLength | ast.AnyRule):
                self.apply(line, named)

    def copy(self) -> RuleSettings:
        """A copy that can take further statements by itself."""
        clone = copy(self)
        clone._given = dict(self._given)
        clone._blocked, clone._shapes = set(self._blocked), set(self._shapes)
        return clone

    @property
    def has_length(self) -> bool:
        """Whether the win length was set, and is not merely the default."""
        return "WIN_LENGTH" in self._given

    def apply(self, line: ast.Line, statement: ast.WinLength | ast.AnyRule) -> ast.Line | None:
        """Take in a statement, and give the line of the user's that it overrides, if any."""
        subject, span = subject_of(statement), statement.keyword
        if isinstance(statement, ast.WinLength):
            span = statement.length.span
        given = _Given(statement, line, self._size if line is self._opening else span)
        match statement:
            case ast.WinLength(_, length) if length.value < 1:
                raise ScriptError(line.error("out-of-range", "a line is at least 1 long", span))
            case ast.NumberedRule(_, word, number, first):
                for each in filter(None, (number, first)):
                    if not 1 <= each.value <= base.MAX_NUMBER:
                        message = f"{word} takes 1 to {base.MAX_NUMBER:,}, not {each.value}"
                        raise ScriptError(line.error("out-of-range", message, each.span))
            case ast.Blocked() | ast.WinShape():
                self._add(line, statement)
                self._given.setdefault(subject, given)
                return None
        earlier = self._given.pop(subject, None)
        self._given[subject] = given
        return earlier.line if earlier and earlier.line is not self._opening else None

    def build(self, seats: int) -> Rules:
        """Make the rules. Raises ScriptError, at the line that is to blame."""
        try:
            rules = self._rules(seats)
        except BadRules as error:
            # A cell off the board comes before the lines that the other blocked cells cut.
            if not (self._off_board and error.code == "no-line-fits"):
                raise ScriptError(self._explain(error, seats)) from None
        if self._off_board:
            raise ScriptError(self._off_board)
        return rules

    def _add(self, line: ast.Line, statement: ast.Blocked | ast.WinShape) -> None:
        if isinstance(statement, ast.WinShape):
            shapes = Shapes.of(statement.shape.value).shapes
            if len(self._shapes | shapes) > MAX_SHAPES:
                message = f"a game has at most {MAX_SHAPES} shapes"
                raise ScriptError(line.error("too-large", message, statement.shape.span))
            self._shapes |= shapes
            return
        geometry = Geometry(self.board, None, self._layers)
        for cell in statement.cells:
            try:
                point = geometry.locate([], cell.unresolved) if cell.unresolved else cell.point
                if point not in self.board:
                    raise geometry.off_board(point)
                self._blocked.add(point)
            except OffBoard as error:
                self._off_board = self._off_board or line.error("off-board", str(error), cell.span)

    def _rules(self, seats: int, length: int | None = None) -> Rules:
        exact, rule = False, None
        added: list[base.Rule] = [Layers(self._layers)] if self._layers > 1 else []
        for statement, _, _ in self._given.values():
            match statement:
                case ast.WinLength(_, number, exact):
                    length = length or number.value
                case ast.Rule(_, word) if word in RULES:
                    rule = word
                case ast.Rule(_, word):
                    added.append(ALL_RULES[word.upper()]())
                case ast.NumberedRule(_, word, number, first):
                    numbers = (each.value for each in (number, first) if each)
                    added.append(ALL_RULES[word](*numbers))
                case ast.Blocked():
                    added.append(Blocked(frozenset(self._blocked)))
                case ast.WinShape():
                    added.append(Shapes(frozenset(self._shapes)))
        return _cached_rules(self.board, length, exact, rule, seats, tuple(added))

    def _explain(self, error: BadRules, seats: int) -> Diagnostic:
        """The error, at the latest of the lines that are at odds, or else at GAME."""
        aliases = {"EXACT": "WIN_LENGTH"} | {name.upper(): _NAMED_RULE for name in RULES}
        subjects = {aliases.get(name, name) for name in error.culprits}
        at_odds = [given for subject, given in self._given.items() if subject in subjects]
        _, line, span = at_odds[-1] if at_odds else (None, self._opening, self._size)
        named = self._given.get(_NAMED_RULE)
        help = None
        if error.culprits == ("WIN_LENGTH",) and error.code == "rule-conflict":
            is_own_line = line is not self._opening
            help = "leave this line out: the RULE sets the length" if is_own_line else None
        elif error.code == "no-line-fits" and named and isinstance(named.statement, ast.Rule):
            help = f"{named.statement.rule} needs a larger board, such as GAME {GOMOKU_BOARD}"
        elif error.code == "no-line-fits" and (self.has_length or not self._shapes):
            with suppress(BadRules):
                longest = self._rules(seats, length=1).geometry.longest_line
                help = f"WIN_LENGTH {longest} is the longest that fits" if longest else None
        return line.error(error.code, str(error), span, help)


def _board(line: ast.Line, statement: ast.NewGame) -> Board:
    width, layers = statement.width, statement.layers
    try:
        board = Board(width, statement.height)
        if not 1 <= width * layers <= MAX_SIDE:
            raise ValueError(f"{layers} layers of {width} columns are not 1 to {MAX_SIDE} columns")
    except ValueError as error:
        help = f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}"
        help += ", and its layers stand side by side" * (layers != 1)
        raise ScriptError(line.error("out-of-range", str(error), statement.size, help)) from None
    return Board(board.width * layers, board.height)
