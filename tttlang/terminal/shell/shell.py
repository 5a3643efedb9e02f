"""The shell, apart from its prompt: takes lines, and prints what comes of them."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress

import tttlang
from tttlang.engine.interface import NewEngine
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import describe_losses
from tttlang.formats.script_writer import setup_lines
from tttlang.formats.writer import CannotHold
from tttlang.game import Game
from tttlang.game.describe import foul_warning, with_named_cells
from tttlang.interpreter import events
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, ScriptError, encoding_warning
from tttlang.language.named_games import NAMES
from tttlang.language.parser import parse_line, statement_of
from tttlang.render.board_text import board_lines, legend_lines
from tttlang.render.colour import is_interactive, painter
from tttlang.render.report import (
    describe_advice,
    describe_move,
    describe_variation,
    note_text,
    result_text,
    title_line,
)
from tttlang.render.review import note_as_shown
from tttlang.session.document import Document
from tttlang.session.journal import Journal
from tttlang.session.session import Session
from tttlang.session.storage import Storage, WouldReplace, load, load_document
from tttlang.terminal.shell.help import COLUMNS, banner, help_text
from tttlang.terminal.shell.wrapping import fitted, terminal_columns
from tttlang.terminal.typed_cells import own_spelling, point_of
from tttlang.textio.decoding import LineReader, decode
from tttlang.textio.display import counted, printable, printable_line
from tttlang.textio.errors import Unreadable, reason

_SOURCE = "<stdin>"
_SHOWN_DIAGNOSTICS = 100
_MOVES = ast.PlayerChoice | ast.ShortMove


class Shell:
    """Carries out typed lines in a session, prints the results, and keeps the journal."""

    def __init__(
        self, options: ReadOptions, new_engine: NewEngine, report: Callable[[Diagnostic], None]
    ) -> None:
        self.journal = Journal()
        self.failed = self.finished = False
        self._has_prompt = is_interactive()
        self._errors: list[Diagnostic] = []
        self.confirm: Callable[[str], bool] | None = None
        """Asks the user a question. Piped input has nobody to ask."""
        self.unsaved_notice = "This game is not saved."
        self._storage = Storage(Session(new_engine))
        self._options, self._new_engine, self._report = options, new_engine, report
        self._paint = painter(sys.stdout)
        self._lines = 0
        self._spelling: str | None = None
        self._journal_has_failed = False

    @property
    def session(self) -> Session:
        """The game being played, which LOAD replaces."""
        return self._storage.session

    def greet(self, game: Game | None) -> None:
        """Print the version, and the banner for the game that the shell opens with, if any."""
        self._say(f"{self._paint(f'tttlang {tttlang.__version__}', 'bold')}\n{banner(game)}")

    def take_all(self, lines: LineReader) -> None:
        """Carry out piped lines, until they end or one is EXIT."""
        for number, text in enumerate(lines, 1):
            if number == lines.first_legacy_line:
                self._diagnose(encoding_warning(number, text))
            self.take(text)
            sys.stdout.flush()
            if self.finished:
                break
        self._print_events(self.session.end_expectation())

    def take_typed(self, text: str) -> None:
        """Carry out a line from the prompt, and answer one that would otherwise pass in silence."""
        before = self.session.preview()
        self.take(text)
        statement, game = statement_of(text), self.session.preview()
        if self._errors or not game:
            return
        is_other_board = not before or (before.rules, before.position) != (
            game.rules,
            game.position,
        )
        if ast.opens_game(statement) or (isinstance(statement, ast.Setting) and is_other_board):
            self.show()
        elif isinstance(statement, ast.Claim) and not self.session.expectation:
            self._say("The claim holds.")

    def take_pasted(self, lines: Iterable[str], echo: Callable[[str], None]) -> None:
        """Carry out pasted lines, each after `echo` has shown it as if it had been typed.

        The first error may have scrolled away, and caused the others, so it is given again.
        """
        first, failures, has_scrolled = None, 0, False
        for text in filter(str.strip, lines):
            echo(text)
            self.take(text)
            has_scrolled = first is not None
            if self._errors:
                first, failures = first or self._errors[0], failures + 1
            if self.finished:
                break
        if first and has_scrolled:
            self._say(
                "\nOne of the pasted lines failed, and changed nothing:"
                if failures == 1
                else f"\n{failures} of the pasted lines failed, and changed nothing. The first:"
            )
            self._report(first)

    def take(self, text: str) -> None:
        """Carry out one line, and let the bots answer it."""
        # A prompt shows no line numbers, so its lines are all 0, which no message cites.
        self._lines += not self._has_prompt
        self._errors.clear()
        statement, comment = parse_line(text, in_shell=True)
        if isinstance(statement, ast.ShortMove) and (game := self.session.preview()):
            statement = statement.as_counted_on(game.board)
        line = ast.Line(self._lines, text, statement)
        if isinstance(statement, ast.ShellCommand):
            if comment and statement.word != "LOAD":  # LOAD leaves this script behind.
                self._print_events(self.session.execute(ast.Line(line.number, text, None), comment))
            self._command(line, statement)
        elif isinstance(statement, ast.Exit) or text.partition("#")[0].strip().upper() == "QUIT":
            self.finished = True
        elif self._confirm_foul(statement):
            has_failed = self._print_events(self.session.execute(line, comment), statement)
            if not has_failed and isinstance(statement, _WAKES_BOTS):
                self._print_events(self.session.let_bots_move())

    def show(self) -> None:
        """Print the title and the board, unless the set-up has an error."""
        if game := self.session.preview():
            self._say(f"\n{title_line(game, self._paint)}")
            self._draw(game)

    def explain_spelling(self) -> None:
        """Say how moves are typed, once the rules have brought a way that has not been said."""
        game = self.session.preview()
        spelling = own_spelling(game) if game else None
        if spelling and spelling != self._spelling:
            self._say(f"To move in this game, type {spelling}.")
        self._spelling = spelling

    def set_up(self, game: Game) -> None:
        """Open a game as if its set-up had been typed, so that more can follow."""
        for text in setup_lines(game):
            if not isinstance(statement := statement_of(text), ast.FirstPlayer):
                list(self.session.execute(ast.Line(0, text, statement)))
        self._storage = Storage(self.session)
        self.show()

    def resume(self) -> bool:
        """Go on from the latest unsaved script, and return whether there was one."""
        for data in self.journal.candidates():
            with suppress(Unreadable):
                document = Document.at_game(*decode(data))
                if session := load_document(document, self._new_engine, leave_open=True).session:
                    self._storage = Storage(session)
                    self._storage.forget_saved()
                    self._go_on()
                    return True
        return False

    def load(self, data: bytes, source: str) -> bool:
        """Go on from a file's last game, or report its errors and return False."""
        loaded = load(data, source, self._new_engine, self._options)
        for diagnostic in loaded.diagnostics[:_SHOWN_DIAGNOSTICS]:
            self._diagnose(diagnostic, source)
        if loaded.session is None:
            return False
        self.leave()
        self._storage = Storage(loaded.session, source if loaded.is_script else None, data)
        which = f"game {loaded.games}, the last of " if loaded.games > 1 else ""
        left = loaded.omitted | ({"the other games"} if which and not loaded.is_script else set())
        self._say(
            f"Loaded {which}{printable(source)}{f'; {describe_losses(set(left))}' if left else ''}."
        )
        self._go_on()
        return True

    def leave(self) -> None:
        """Put the script aside, whole, where it can be resumed if it is not saved."""
        self._print_events(self.session.end_expectation())
        self.session.close_variations()
        self._update_journal()
        if self.journal.file and self.confirm:
            self._say(self.unsaved_notice)
        self.journal.leave()

    def _go_on(self) -> None:
        self.show()
        if (game := self.session.preview()) and not self.session.depth:
            record = self.session.record
            note = record.moves[-1].note if record.has_annotated_moves else None
            if text := note if game.move_count else record.note:
                self._say(note_text(note_as_shown(text, game.board), self._paint))
        self._print_events(self.session.let_bots_move())

    def _confirm_foul(self, statement: ast.Statement | None) -> bool:
        """Warn of a foul, and return whether to go ahead. Piped lines cannot be asked, and do."""
        cell = getattr(statement, "cell", None) or getattr(statement, "target", None)
        will_play = isinstance(cell, ast.Cell) and isinstance(statement, _MOVES)
        game = self.session.preview() if will_play and not self.session.expectation else None
        point = point_of(cell, game) if game and cell else None
        warning = foul_warning(game, point) if game and point else None
        if warning and self.confirm:
            return self.confirm(f"{warning}. Play it? [y/N] ")
        if warning:
            self._say(f"Warning: {warning}.")
        return True

    def _command(self, line: ast.Line, command: ast.ShellCommand) -> None:
        argument = command.argument
        if command.word == "LIST":
            print("\n".join(map(printable_line, self.session.settled_document().texts())))
        elif command.word == "REDO":
            if game := self.session.redo():
                self._update_journal()
                self._draw(game)
            else:
                help = "REDO must follow UNDO, with no other statement between them"
                message = "there is nothing to redo"
                self._diagnose(line.error("nothing-to-undo", message, command.keyword, help))
        elif command.word == "HELP":
            if answer := help_text(argument.value if argument else None, self._columns):
                self._say(answer)
            elif argument:
                message, help = "there is no such keyword or game", "HELP and HELP games list them"
                self._diagnose(line.error("syntax", message, argument.span, help))
        elif argument:
            try:
                action = self._save if command.word == "SAVE" else self._load
                action(os.path.expanduser(argument.value))
            except ScriptError as error:
                self._print_events(error.diagnostics)
            except (OSError, ValueError, Unreadable, CannotHold, WouldReplace) as error:
                message = f"cannot {command.word.lower()} {argument.value}: {reason(error)}"
                self._diagnose(line.error("file", message, argument.span))

    def _load(self, path: str) -> None:
        if os.path.isfile(script := _as_script(path)):
            path = script
        with open(path, "rb") as stream:
            self.load(stream.read(), path)

    def _save(self, path: str) -> None:
        if not self.session.has_game:
            raise ValueError("there is no game yet")
        if self._has_prompt:
            path = _as_script(path)
        name, confirm, has_declined = printable(path), self.confirm, False

        def may_replace(why: str) -> bool:
            nonlocal has_declined
            has_declined = not (confirm and confirm(f"{name}: {why}. Replace it? [y/N] "))
            return not has_declined

        if self.session.depth:
            self.session.close_variations()
            self._print_events([events.VariationClosed(self.session.game)])
        try:
            lost = self._storage.save(path, may_replace, self._options)
        except WouldReplace as error:
            if not has_declined:  # Another writer came while the question was open.
                raise
            if confirm is None:
                raise WouldReplace(
                    f"{error}, and piped input cannot be asked to replace it"
                ) from None
            self._say("Not saved.")
            return
        games = self.session.document.games if self._storage.path == path else 1
        count = f", with {counted(games, 'game')}" if games > 1 else ""
        self._say(f"Saved {name}{count}{f'; {describe_losses(lost)}' if lost else ''}.")
        if self.session.expectation:
            self._say("The EXPECT ERROR is not in it, because its statement has not come yet.")
        self._update_journal()

    def _print_events(
        self, steps: Iterable[events.Event], statement: ast.Statement | None = None
    ) -> bool:
        """Print each event, and return whether one was an error."""
        has_failed = False
        for event in steps:
            self._update_journal()  # First, so that whatever the user has seen can be resumed.
            match event:
                case Diagnostic():
                    has_failed |= event.severity == "error"
                    self._diagnose(event)
                case events.Started(game):
                    self._say(title_line(game, self._paint))
                    if isinstance(statement, ast.Start):
                        self._draw(game)
                case events.Moved(game):
                    self._say(describe_move(game))
                    self._draw(game)
                case events.VariationOpened(game) | events.VariationClosed(game):
                    self._say(describe_variation(event))
                    self._draw(game)
                case events.Undone(game) | events.Resigned(game) | events.Shown(game):
                    self._draw(game)
                case events.Refused(_, code):
                    self._say(f"Refused with {code}, as expected.")
                case events.Hinted() | events.Solved():
                    self._say(describe_advice(event))
        self._update_journal()
        return has_failed

    def _update_journal(self) -> None:
        try:
            if self._storage.is_saved:
                self.journal.discard()
            elif self.session.has_game:
                self.journal.keep(self.session.document)
        except OSError as error:
            if not self._journal_has_failed:
                why = printable(f"cannot write {error.filename}: {reason(error)}")
                print(f"ttt: this game cannot be resumed later: {why}", file=sys.stderr)
            self._journal_has_failed = True

    def _draw(self, game: Game) -> None:
        print("\n".join(board_lines(game, self._paint)))
        for text in legend_lines(game, self._paint):
            self._say(text)
        if game.outcome:
            self._say(with_named_cells(game, result_text(game, {}, self._paint)))
            if self._has_prompt and not self.session.depth:
                self._say(f"SAVE game.ttt keeps it, UNDO goes back, {_how_to_play_again(game)}.")

    def _diagnose(self, diagnostic: Diagnostic, source: str = _SOURCE) -> None:
        if self._has_prompt and source is _SOURCE:
            diagnostic = diagnostic._replace(line=0)  # It may blame a line of a loaded set-up.
        diagnostic = diagnostic.in_source(source)
        if diagnostic.severity == "error":
            self.failed = True
            self._errors.append(diagnostic)
        self._report(diagnostic)

    @property
    def _columns(self) -> int:
        return min(terminal_columns(), COLUMNS) if self._has_prompt else COLUMNS

    def _say(self, text: str) -> None:
        print(fitted(text) if self._has_prompt else text)


def _as_script(path: str) -> str:
    """The path with .ttt added, unless it has an extension or is the name of a file as it is."""
    name = os.path.basename(path)
    is_file = os.path.exists(path) and not os.path.isdir(path)
    return f"{path}.ttt" if name and "." not in name and not is_file else path


def _how_to_play_again(game: Game) -> str:
    if not game.variant:
        return f"GAME {game.board} starts another"
    name = next((name for name in NAMES if Game(variant=name).rules == game.rules), None)
    return f"GAME {name} starts another" if name else "LIST shows its set-up"


# After an interrupted search the bot waits, so that the user can look or change seats first.
_WAKES_BOTS = (
    ast.PlayerChoice
    | ast.ShortMove
    | ast.Undo
    | ast.Start
    | ast.PlayerBot
    | ast.Tag
    | ast.EndVariation
)
