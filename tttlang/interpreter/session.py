"""The interpreter as a person uses it: an error changes nothing, and the game goes on."""

from collections.abc import Iterable, Iterator

from tttlang.game.game import Game
from tttlang.interpreter.events import Event, Opened, ScriptError, Started, Thinking
from tttlang.interpreter.interpreter import Interpreter
from tttlang.interpreter.limits import DEFAULT_LIMITS, Limits
from tttlang.interpreter.script import placeholder_warning
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Span
from tttlang.language.parser import parse_lines

_NOWHERE = Span(1, 1)
_CLASSIC = ast.NewGame(_NOWHERE, 3, 3, _NOWHERE)


class Session:
    def __init__(self, limits: Limits = DEFAULT_LIMITS) -> None:
        self.limits = limits
        self.current: Interpreter | None = None

    def preview(self) -> Game | None:
        """The game as the next move would find it, or None if its set-up does not hold."""
        try:
            return (self.current or self._classic()).record().game
        except ScriptError:
            return None

    def execute(self, line: ast.Line) -> Iterator[Event]:
        try:
            yield from self._execute(line)
        except ScriptError as error:
            yield error.diagnostic

    def restore(self, script: Iterable[str]) -> None:
        """Carry out lines that the user did not type. No help points at them, and no bot moves."""
        for line in parse_lines(script):
            if isinstance(line, ast.Line):
                for event in self.execute(line._replace(number=0)):
                    if isinstance(event, Thinking):
                        break

    def let_bots_move(self) -> Iterator[Event]:
        return self.current.let_bots_move() if self.current else iter(())

    def _classic(self) -> Interpreter:
        return Interpreter(ast.Line(0, "", _CLASSIC), _CLASSIC, 1, self.limits)

    def _execute(self, line: ast.Line) -> Iterator[Event]:
        statement = line.statement
        if isinstance(statement, ast.Invalid):
            raise ScriptError(line.error(*statement[:4]))
        if isinstance(statement, ast.Placeholder):
            yield placeholder_warning(line, statement)
        elif isinstance(statement, ast.NewGame):
            self.current = Interpreter(line, statement, 1, self.limits)
            yield Opened(1)
        elif self.current and self.current.game:
            yield from self.current.execute(line)
        elif statement is not None:
            yield from self._in_set_up(line)

    def _in_set_up(self, line: ast.Line) -> Iterator[Event]:
        # A statement that fails after implying START must leave the set-up open, so it is tried
        # on a copy, and the start is announced only once something has come of it.
        trial = self.current.copy() if self.current else self._classic()
        held: list[Event] = []
        for event in trial.execute(line):
            held.append(event)
            if not isinstance(event, Started | Diagnostic):
                self.current = trial
                yield from held
                held.clear()
        self.current = trial
        yield from held
        yield from trial.setup.release_warnings()
