"""Follows a script's games with no engine, so nothing here can start a bot or the solver."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tttlang.game import Game, Record
from tttlang.game.values import MIN_PLAYERS
from tttlang.interpreter.events import Closed, Event, Started
from tttlang.interpreter.interpreter import Interpreter
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, Diagnostic, ScriptError
from tttlang.language.parser import statement_of


class Checked(NamedTuple):
    """A script's diagnostics, and the records of its games."""

    diagnostics: list[Diagnostic]
    records: dict[int, Record]
    """The games that could be followed to their end, by the number of their GAME line."""


class GameAtLine(NamedTuple):
    """How a game stands at some line."""

    game: Game | None = None
    """The last position that is known."""
    players: int = MIN_PLAYERS
    doubt: str | None = None
    """Why the game cannot be followed beyond that position."""


def check(lines: Iterable[ast.Line]) -> Checked:
    """Run a script's lines, and return its diagnostics and records."""
    checked = Checked([], {})
    for event in _events(ScriptRunner(None, move_events=False), _statements(lines)):
        if isinstance(event, Diagnostic):
            checked.diagnostics.append(event)
        elif isinstance(event, Closed):
            checked.records[event.opening_line.number] = event.record
    return checked


def game_after(lines: Sequence[ast.Line], count: int) -> GameAtLine:
    """Return how the game stands after `count` lines, taking an open set-up as complete."""
    rows = range(count - 1, -1, -1)
    first = next((row for row in rows if ast.opens_game(lines[row].statement)), None)
    if first is None:
        return GameAtLine()
    runner = ScriptRunner(None, move_events=False)

    def statements() -> Iterator[ast.Line]:
        yield from _statements(lines[first:count])
        if runner.latest and runner.latest.game is None:
            yield ast.Line(count, "", ast.Start(NOWHERE))

    events = _events(runner, statements(), leave_open=True)
    errors = [each for each in events if isinstance(each, Diagnostic) and each.severity == "error"]
    latest = runner.latest
    doubt = _doubt(latest) if latest else None
    if errors and not doubt:
        doubt = f"The game stops at the error on line {errors[0].line}."
    if latest is None:
        return GameAtLine(doubt=doubt)
    game = latest.game
    if game is None:
        with suppress(ScriptError):
            game = latest.setup.build()
    return GameAtLine(game, latest.setup.player_count, doubt)


def is_before_play(lines: Sequence[ast.Line], row: int) -> bool:
    """Whether a game's set-up is still open after this row."""
    for at in range(row, -1, -1):
        if ends_setup(lines[at].statement):
            return isinstance(lines[at].statement, ast.NewGame)
    return False


def expected_error(lines: Sequence[ast.Line], row: int) -> str | None:
    """The code with which this row must be refused, if the statement before it is EXPECT ERROR."""
    before = next(filter(None, (lines[at].statement for at in range(row - 1, -1, -1))), None)
    return before.code.value if isinstance(before, ast.ExpectError) else None


def ends_setup(statement: ast.Statement | None) -> bool:
    """Whether no set-up can be followed past this statement."""
    return isinstance(statement, ast.Action | ast.Start | ast.Exit | ast.NewGame | ast.Invalid)


def _statements(lines: Iterable[ast.Line]) -> Iterator[ast.Line]:
    for line in lines:
        if line.statement:
            yield line
        elif line.skipped:
            # The warning about text after EXIT points at its keyword, which only parsing finds.
            yield ast.Line(line.number, line.text, statement_of(line.text))


def _events(
    runner: ScriptRunner, lines: Iterable[ast.Line], leave_open: bool = False
) -> Iterator[Event]:
    for event in runner.events(lines, leave_open):
        # Otherwise errors would come and go with the draw at each key that is pressed.
        if isinstance(event, Started) and runner.latest and _is_left_to_chance(runner.latest):
            runner.stop_following()
        yield event


def _is_left_to_chance(interpreter: Interpreter) -> bool:
    first = interpreter.setup.find(ast.FirstPlayer)
    return bool(first and first[1].player is None and not interpreter.setup.find(ast.Seed))


def _doubt(interpreter: Interpreter) -> str | None:
    unchecked = "so the game is followed no further than this."
    if _is_left_to_chance(interpreter):
        return f"Without SEED, who moves first changes from run to run, {unchecked}"
    if (game := interpreter.game) and interpreter.due_bot:
        return f"A bot moves next, for {game.to_move}. An editor never runs one, {unchecked}"
    return None
