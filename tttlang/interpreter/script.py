"""Runs a whole script: game after game, with an error abandoning only its own."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.interpreter.events import Abandoned, Closed, Event, Opened, ScriptError
from tttlang.interpreter.interpreter import Interpreter
from tttlang.interpreter.limits import DEFAULT_LIMITS, Limits
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, first_error
from tttlang.language.lines import MAX_LINE_LENGTH, text_lines
from tttlang.language.parser import parse_lines

_NO_GAME_HELP = "start with a line such as GAME 3x3"


class ScriptResult(NamedTuple):
    records: tuple[Record, ...]
    diagnostics: tuple[Diagnostic, ...]

    @property
    def games(self) -> tuple[Game, ...]:
        return tuple(record.game for record in self.records)

    @property
    def ok(self) -> bool:
        return first_error(self.diagnostics) is None

    @classmethod
    def of(cls, events: Iterable[Event]) -> "ScriptResult":
        kept = [event for event in events if isinstance(event, Closed | Diagnostic)]
        return cls(
            tuple(event.record for event in kept if isinstance(event, Closed)),
            tuple(event for event in kept if isinstance(event, Diagnostic)),
        )


def run(text: str, *, solve_time: float = DEFAULT_LIMITS.solve_time) -> ScriptResult:
    """Run a script's text. A fault in it gives a diagnostic, never an exception."""
    return ScriptResult.of(Runner(Limits(solve_time)).events(parse_lines(text_lines(text))))


class Runner:
    def __init__(self, limits: Limits = DEFAULT_LIMITS, games_before: int = 0) -> None:
        self._limits = limits
        self._current: Interpreter | None = None
        self._games = games_before
        self._seen_game = self._said_no_game = self._seen_error = False
        self._after_exit = self._said_after_exit = False

    def events(self, lines: Iterable[ast.Line | Diagnostic]) -> Iterator[Event]:
        for line in lines:
            if type(line) is not ast.Line:
                assert isinstance(line, Diagnostic)
                yield line
                continue
            try:
                # Nearly every line of a large file is a plain move, so those go straight through.
                statement, current = line.statement, self._current
                if type(statement) is ast.PlayerChoice and current and current.takes_plain_moves:
                    yield current.choose(line, statement)
                else:
                    yield from self._step(line)
            except ScriptError as error:
                yield from self._fail(error.diagnostic)
        yield from self._close()
        if not (self._seen_game or self._seen_error):
            yield Diagnostic("error", "no-game", "there is no game here", 1, help=_NO_GAME_HELP)

    def _step(self, line: ast.Line) -> Iterator[Event]:
        statement = line.statement
        assert statement is not None
        invalid = statement if isinstance(statement, ast.Invalid) else None
        if isinstance(statement, ast.NewGame) or (invalid and invalid.opens_game):
            yield from self._close()
            self._games += 1
            self._seen_game, self._after_exit = True, False
            yield Opened(self._games)

        if self._after_exit and len(line.text) <= MAX_LINE_LENGTH:
            if not self._said_after_exit:
                self._said_after_exit = True
                message = "the lines from here to the next GAME come after EXIT, and are skipped"
                span = statement.span if isinstance(statement, ast.Invalid) else statement.keyword
                yield line.warning("after-exit", message, span)
        elif isinstance(statement, ast.Invalid):
            raise ScriptError(line.error(*statement[:4]))
        elif isinstance(statement, ast.NewGame):
            self._current = Interpreter(line, statement, self._games, self._limits)
        elif isinstance(statement, ast.Placeholder):
            yield placeholder_warning(line, statement)
        elif not self._seen_game:
            if not self._said_no_game:
                self._said_no_game = True
                message = "this statement comes before any GAME"
                raise ScriptError(line.error("no-game", message, statement.keyword, _NO_GAME_HELP))
        elif isinstance(statement, ast.Bare) and statement.word == "EXIT":
            yield from self._close()
            self._after_exit, self._said_after_exit = True, False
        elif self._current:
            yield from self._current.execute(line)

    def _close(self) -> Iterator[Event]:
        if self._current:
            try:
                yield from self._current.close()
            except ScriptError as error:
                yield from self._fail(error.diagnostic)
            self._current = None

    def _fail(self, diagnostic: Diagnostic) -> Iterator[Event]:
        self._seen_error = True
        current, self._current = self._current, None
        if current:
            yield from current.setup.release_warnings()
        yield diagnostic
        if current:
            yield Abandoned(current.number, current.game, current.tags)


def placeholder_warning(line: ast.Line, statement: ast.Placeholder) -> Diagnostic:
    return line.warning("placeholder", "a line of dots is skipped", statement.keyword)
