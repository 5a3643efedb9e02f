"""A game as another format tells it, before anyone has checked its moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tttlang.game.text import MAX_NAME_LENGTH, REFUSED_CHARACTER
from tttlang.game.values import Board, Point
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Span
from tttlang.language.lines import MAX_LINE_LENGTH
from tttlang.language.printer import spell

MAX_RECORD_LINE = 10_000_000
# One more than the largest board holds, so that a record cut here still fails on a move.
MAX_MOVES = 10_001
GOMOKU_LENGTH = 5
GOMOKU_BOARD = Board(15, 15)


class Place(NamedTuple):
    number: int
    text: str
    span: Span

    @classmethod
    def whole_line(cls, number: int, text: str) -> "Place":
        return cls(number, text, Span(1, max(1, len(text))))

    def line(self, statement: ast.Statement) -> ast.Line:
        return ast.Line(self.number, self.text, statement)

    def error(self, message: str, help: str | None = None, code: str = "bad-record") -> Diagnostic:
        return Diagnostic("error", code, message, self.number, *self.span, help, self.text)


class BadRecord(Exception):
    def __init__(self, place: Place, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = place.error(message, help)


class CannotHold(Exception):
    """A format has no way to tell this game."""


class Move(NamedTuple):
    player: int
    point: Point
    place: Place


@dataclass
class Transcript:
    place: Place
    size: tuple[int, int] | None = None
    rule: tuple[int, bool] | None = None
    """The win length and whether it is exact, where the record states them."""
    usual_length: int = GOMOKU_LENGTH
    variant: str = ""
    """A league's or a rule's name, which only hints at the rule."""
    player_count: int = 2
    first_player: int = 1
    names: dict[int, str] = field(default_factory=dict)
    signs: dict[int, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    resigned: int | None = None
    claim: tuple[Literal["won", "draw", "unfinished"], int | None] | None = None
    """A status and winner that the moves must bear out."""
    omitted: set[str] = field(default_factory=set)
    """What the record holds that a game has no room for."""
    fault: Diagnostic | None = None
    """Why the record could not be read past the moves so far."""

    def add_move(self, point: Point, place: Place, player: int | None = None) -> None:
        if player is None:
            player = (self.first_player - 1 + len(self.moves)) % 2 + 1
        if len(self.moves) < MAX_MOVES:
            self.moves.append(Move(player, point, place))

    def lines(self, size: tuple[int, int], rule: tuple[int, bool]) -> Iterator[ast.Line]:
        """The statements that play this game, each placed where the record says it."""
        span = self.place.span

        def number(value: int) -> ast.Number:
            return ast.Number(value, span)

        def text(value: str) -> ast.Text:
            return ast.Text(_as_one_line(value), span)

        head: list[ast.Statement] = [
            ast.NewGame(span, *size, span),
            ast.Players(span, number(self.player_count)),
            ast.WinLength(span, number(rule[0]), rule[1]),
            ast.FirstPlayer(span, number(self.first_player)),
        ]
        head += [ast.PlayerSign(span, number(p), ast.Text(s, span)) for p, s in self.signs.items()]
        for player, name in self.names.items():
            if len(name) > MAX_NAME_LENGTH:
                message = f"a name has at most {MAX_NAME_LENGTH} characters"
                head.append(ast.Invalid(span, "too-large", message))
            else:
                head.append(ast.PlayerName(span, number(player), text(name)))
        for key, value in self.tags.items():
            word = re.sub(r'[\s#"“”„]', "_", key) or "_"
            tag = ast.Tag(span, text(word), text(value))
            if len(spell(tag)) <= MAX_LINE_LENGTH:
                head.append(tag)
            else:
                self.omitted.add(f"tags over {MAX_LINE_LENGTH:,} characters")
        yield from map(self.place.line, head)
        for player, point, place in self.moves:
            at = place.span
            yield place.line(ast.PlayerChoice(at, ast.Number(player, at), ast.Cell(point, at)))
        if self.resigned is not None:
            yield self.place.line(ast.Resign(span, number(self.resigned)))
        if self.claim:
            status, winner = self.claim
            claimed = None if winner is None else number(winner)
            yield self.place.line(ast.Expect(span, False, status, claimed, span))


def _as_one_line(text: str) -> str:
    return REFUSED_CHARACTER.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
