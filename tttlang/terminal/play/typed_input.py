"""What a line typed in `play` means, on a full screen or through a pipe."""

from collections.abc import Iterator

from tttlang.engine.interface import BotFailed
from tttlang.game import Game, Point
from tttlang.game.describe import foul_warning, sentence
from tttlang.interpreter.events import Event, Hinted, Moved, Noted, Undone
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, first_error
from tttlang.language.parser import parse_line
from tttlang.render.report import describe_advice, describe_move
from tttlang.session.series import Series
from tttlang.terminal.typed_cells import own_spelling, point_of
from tttlang.textio.display import printable

COMMANDS = ("undo", "hint", "resign", "quit")


def command_named(text: str, game: Game | None = None) -> str | None:
    """The command that the text names, or None.

    Its first letter will do, except in a game with gravity, where a letter is a column.
    """
    word = {"exit": "quit"}.get(text.strip().lower(), text.strip().lower())
    if word in ("help", "?"):
        return "help"
    if game and game.rules.geometry.has_gravity:
        return word if word in COMMANDS else None
    return next((name for name in COMMANDS if word in (name, name[0])), None)


def what_to_type(game: Game) -> str:
    """How a move is typed in this game, in a few words for a prompt."""
    return own_spelling(game) or "a cell such as b2"


def _spellings(game: Game, row_first: bool) -> str:
    """The same, where there is room to give the order of two numbers."""
    order = "row,column" if row_first else "column,row"
    return own_spelling(game) or f"b2, or {order} as in 2,2"


def describe_refusal(diagnostic: Diagnostic) -> str:
    """Why a move was refused, as one sentence with no line or code."""
    words = f"{diagnostic.message}: {diagnostic.help}" if diagnostic.help else diagnostic.message
    return printable(sentence(words))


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
        what = "column" if game.rules.geometry.has_gravity else "cell"
        raise ScriptError(*_refusal(f"that is not a {what}: type {_spellings(game, row_first)}"))
    cell = move.target
    is_numbers = not any(map(str.isalpha, text.partition("#")[0]))
    # (x,y,z) is always in the order that it has in a script.
    if row_first and is_numbers and isinstance(cell, ast.Cell) and not cell.unresolved:
        if (point := Point(cell.point.y, cell.point.x)) not in game.board:
            size = game.rules.geometry.size
            message = f"row {point.y}, column {point.x} is off the {size} board"
            raise ScriptError(*_refusal(message))
        move = ast.ShortMove(move.keyword, ast.Cell(point, cell.span))
    return move.as_counted_on(game.board), comment


class PlayInput:
    """Carries out the lines that a player types, and saves the series as it goes."""

    def __init__(self, series: Series, row_first: bool = False) -> None:
        self.series = series
        self._row_first = row_first
        self._warned_of: tuple[Game, Point] | None = None

    def command_in(self, text: str) -> str | None:
        """The command that the text names in the game that is being played, or None."""
        return command_named(text, self.series.session.game)

    def submit(self, text: str) -> Iterator[Event]:
        """Carry out a cell, or any command but quit, and then let the bots answer."""
        command = self.command_in(text)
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
        game = self.series.session.game
        how = _spellings(game, self._row_first)
        how = f"Type {how} to move" if own_spelling(game) else f"Type a cell to move: {how}"
        in_full = " Type them in full." * game.rules.geometry.has_gravity
        return (
            f"{how}. undo takes your move back, "
            f"hint suggests one, resign gives up, and quit leaves.{in_full}"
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
        game = session.game
        point = point_of(move.target, game) if isinstance(move.target, ast.Cell) else None
        if point and self._warned_of != (game, point) and (warning := foul_warning(game, point)):
            self._warned_of = game, point
            return _refusal(f"careful: {warning}. Choose it again to play it")
        return session.execute(ast.Line(0, text, move), comment)


def _refusal(message: str) -> Iterator[Diagnostic]:
    yield Diagnostic("error", "syntax", message, 0)
