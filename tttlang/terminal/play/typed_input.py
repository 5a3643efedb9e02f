"""What a line typed in `play` means, on a full screen or through a pipe."""

from collections.abc import Iterator

from tttlang.engine.interface import BotFailed
from tttlang.game import Game, Point
from tttlang.game.describe import foul_warning
from tttlang.interpreter.events import Event, Hinted, Moved, Noted, Undone
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, first_error
from tttlang.language.parser import parse_line
from tttlang.render.report import describe_advice, describe_move
from tttlang.session.series import Series
from tttlang.textio.display import printable

COMMANDS = ("undo", "hint", "resign", "quit")


def command_named(text: str) -> str | None:
    """The command that the text names, in full or by its first letter, or None."""
    word = {"exit": "quit"}.get(text.strip().lower(), text.strip().lower())
    if word in ("help", "?"):
        return "help"
    return next((name for name in COMMANDS if word in (name, name[0])), None)


def describe_refusal(diagnostic: Diagnostic) -> str:
    """Why a move was refused, as one sentence with no line or code."""
    words = f"{diagnostic.message}: {diagnostic.help}" if diagnostic.help else diagnostic.message
    return printable(f"{words[0].upper()}{words[1:]}.")


def describe_event(event: Event) -> str | None:
    """What to tell the player about an event, or None if it needs no words."""
    match event:
        case Diagnostic():
            return describe_refusal(event)
        case Moved(game):
            return describe_move(game)
        case Undone():
            return "Taken back."
        case Hinted():
            return describe_advice(event)
        case Noted(text):
            return text
    return None


def typed_move(text: str, game: Game, row_first: bool) -> tuple[ast.ShortMove, str | None]:
    """The move, and any comment after it. Raises ScriptError."""
    move, comment = parse_line(text, in_shell=True)
    is_column = text.partition("#")[0].strip().isalpha()
    if not isinstance(move, ast.ShortMove) or (is_column and not game.rules.geometry.has_gravity):
        order = "row,column" if row_first else "column,row"
        raise ScriptError(*_refusal(f"that is not a cell: type b2, or {order} as in 2,2"))
    cell = move.target
    is_numbers = not any(map(str.isalpha, text.partition("#")[0]))
    if row_first and is_numbers and isinstance(cell, ast.Cell):
        if (point := Point(cell.point.y, cell.point.x)) not in game.board:
            message = f"row {point.y}, column {point.x} is off the {game.board} board"
            raise ScriptError(*_refusal(message))
        move = ast.ShortMove(move.keyword, ast.Cell(point, cell.span))
    return move, comment


class PlayInput:
    """Carries out the lines that a player types, and saves the series as it goes."""

    def __init__(self, series: Series, row_first: bool = False) -> None:
        self.series = series
        self._row_first = row_first
        self._warned_of: tuple[Game, Point] | None = None

    def submit(self, text: str) -> Iterator[Event]:
        """Carry out a cell, or any command but quit, and then let the bots answer."""
        command = command_named(text)
        if command == "help":
            yield Noted(self._help())
            return
        new_events = list(self.series.saving(self._carry_out(command, text)))
        yield from new_events
        if command != "hint" and not first_error(
            e for e in new_events if isinstance(e, Diagnostic)
        ):
            yield from self.let_bots_move()

    def let_bots_move(self) -> Iterator[Event]:
        """Play the bots' moves until a person is to move or the game ends."""
        session = self.series.session
        try:
            yield from self.series.saving(session.let_bots_move())
        except BotFailed as error:
            yield from _refusal(f"{session.game.to_move} did not move: {error}")

    def _help(self) -> str:
        """The help text, short enough for the two lines that the full screen has for it."""
        order = "row,column" if self._row_first else "column,row"
        return (
            f"Type a cell to move: b2, or {order} as in 2,2. undo takes your move back, "
            "hint suggests one, resign gives up, and quit leaves."
        )

    def _carry_out(self, command: str | None, text: str) -> Iterator[Event]:
        session = self.series.session
        if command == "undo":
            return session.undo()
        if command == "hint":
            return session.hint()
        if command == "resign":
            player = session.person_to_resign()
            return session.resign(player) if player else _refusal("only bots are playing")
        try:
            move, comment = typed_move(text, session.game, self._row_first)
        except ScriptError as error:
            return iter(error.diagnostics)
        if isinstance(move.target, ast.Cell):
            game, point = session.game, move.target.point
            if self._warned_of != (game, point) and (warning := foul_warning(game, point)):
                self._warned_of = game, point
                return _refusal(f"careful: {warning}. Choose it again to play it")
        return session.execute(ast.Line(0, text, move), comment)


def _refusal(message: str) -> Iterator[Diagnostic]:
    yield Diagnostic("error", "syntax", message, 0)
