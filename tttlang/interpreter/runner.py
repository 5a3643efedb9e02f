"""Runs a whole script: game after game, with an error abandoning only its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tttlang.engine.interface import NewEngine
from tttlang.game import Player
from tttlang.interpreter.events import Abandoned, Event, Moved, Opened
from tttlang.interpreter.interpreter import Interpreter
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError
from tttlang.textio.decoding import MAX_LINE_LENGTH

_NO_GAME_HELP = "start with a line such as GAME 3x3"


class ScriptRunner:
    """Runs the lines of a script, and hands those of each game to an Interpreter of its own.

    Without an engine it only checks: nothing is solved, and a game in which a bot is to move is
    checked for syntax alone from there on, and gets no Closed event.
    """

    def __init__(
        self, new_engine: NewEngine | None, games_before: int = 0, move_events: bool = True
    ) -> None:
        """Begin a run. `move_events` asks for a Moved after each choice, which costs time."""
        self._new_engine = new_engine
        self._move_events = move_events
        self.latest: Interpreter | None = None
        """The interpreter of the last game that was opened."""
        self._current: Interpreter | None = None
        self._games = games_before
        self._depth = 0
        self._players: tuple[Player, ...] = ()
        self._seen_game = self._said_no_game = self._seen_error = False
        self._after_exit = self._said_after_exit = self._at_dots = False

    def events(
        self, lines: Iterable[ast.Line | Diagnostic], leave_open: bool = False
    ) -> Iterator[Event]:
        """Run the lines, and give the events and diagnostics as they happen.

        With `leave_open`, the end of the lines does not end the last game.
        """
        # Nearly every line of a large file is a move in a game that has started and has no bots.
        # Those go straight to its interpreter, `without_bots`.
        without_bots: Interpreter | None = None
        for line in lines:
            if type(line) is not ast.Line:
                assert isinstance(line, Diagnostic)
                yield line
                continue
            try:
                statement = line.statement
                if without_bots and type(statement) is ast.PlayerChoice:
                    game = without_bots.choose(line, statement)
                    if self._move_events:
                        yield Moved(game)
                    continue
                yield from self._step(line)
            except ScriptError as error:
                yield from self._fail(error)
            current = self._current
            is_plain = current and current.game and not (current.bots or current.expected_error)
            without_bots = current if is_plain and not self._at_dots else None
        if not leave_open:
            yield from self._close()
        if not (self._seen_game or self._seen_error):
            yield Diagnostic("error", "no-game", "there is no game here", 1, help=_NO_GAME_HELP)

    def stop_following(self) -> None:
        """Check the rest of the present game for syntax alone."""
        self._current = None

    def _step(self, line: ast.Line) -> Iterator[Event]:
        statement = line.statement
        assert statement is not None
        follows_dots, self._at_dots = self._at_dots, isinstance(statement, ast.Placeholder)
        if self._current and isinstance(statement, ast.Invalid):
            self._current.expected_error = None  # A typo is the only error that its line gives.
        if ast.opens_game(statement):
            yield from self._close()
            self._games += 1
            self._players = ()
            self._seen_game, self._after_exit, self._depth = True, False, 0
            yield Opened(self._games)
        # Counted here too, because an abandoned game's syntax errors still need the right help.
        self._depth += (type(statement) is ast.Variation) - (type(statement) is ast.EndVariation)

        if self._after_exit and len(line.text) <= MAX_LINE_LENGTH:
            if not self._said_after_exit:
                self._said_after_exit = True
                message = "the lines from here to the next GAME come after EXIT, and are skipped"
                yield line.warning("after-exit", message, statement.keyword)
        elif error := line._replace(depth=self._depth).syntax_error():
            raise ScriptError(self._with_players_named(line, error))
        elif isinstance(statement, ast.NewGame):
            self._current = Interpreter(line, statement, self._games, self._new_engine)
            self.latest = self._current
        elif isinstance(statement, ast.Placeholder):
            if not follows_dots:
                yield placeholder_warning(line, statement)
        elif not self._seen_game:
            if not self._said_no_game:
                self._said_no_game = True
                message = "this statement comes before any GAME"
                raise ScriptError(line.error("no-game", message, statement.keyword, _NO_GAME_HELP))
        elif isinstance(statement, ast.Exit):
            yield from self._close()
            self._after_exit, self._said_after_exit = True, False
        elif self._current:
            yield from self._current.imply_start(statement)
            yield from self._let_bots_move()
            if self._current:
                yield from self._current.execute(line)
                yield from self._let_bots_move()

    def _with_players_named(self, line: ast.Line, error: Diagnostic) -> Diagnostic:
        """Improve the help for a line that calls a player by sign or name, which are known here."""
        from tttlang.language.quick_fixes import suggest_player_number

        due = None
        if error.code != "syntax" or error.fix or not suggest_player_number(line.text):
            return error
        # Such a line would end the set-up. After an error in the set-up, nobody is known.
        latest = self.latest if self.latest and self.latest.number == self._games else None
        if latest and (self._current or latest.game):
            with suppress(ScriptError):
                game = latest.game or latest.setup.build()
                self._players = game.players
                due = game.number_of(game.to_move) if self._current and game.to_move else None
        meant = suggest_player_number(line.text, self._players, due)
        return error._replace(help=meant.help).with_fix(meant.fix) if meant else error

    def _let_bots_move(self) -> Iterator[Event]:
        if self._current and self._current.bots:
            yield from self._current.let_bots_move()
            if self._current.due_bot:
                self._current = None

    def _close(self) -> Iterator[Event]:
        try:
            if self._current:
                yield from self._current.start()
                yield from self._let_bots_move()
            if self._current:
                yield self._current.close()
        except ScriptError as error:
            yield from self._fail(error)
        self._current = None

    def _fail(self, error: ScriptError) -> Iterator[Event]:
        self._seen_error = True
        current, self._current = self._current, None
        if current:
            yield from current.setup.release_warnings()
        yield from error.diagnostics
        if current:
            record = current.record() if current.game else None
            yield Abandoned(current.number, record, current.game if current.tree.depth else None)


def placeholder_warning(line: ast.Line, statement: ast.Placeholder) -> Diagnostic:
    """The warning for a line of dots."""
    return line.warning("placeholder", "a line of dots is skipped", statement.keyword)
