"""The shell, apart from its prompt: takes lines, and prints what comes of them."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO

import tttlang
from tttlang.files import reason
from tttlang.formats.assumptions import Assumptions
from tttlang.formats.reading import pick, read_events
from tttlang.formats.saving import lost_words, save
from tttlang.formats.script import bot_lines, last_choice_line, script_lines, tag_line
from tttlang.formats.transcript import CannotHold
from tttlang.game.diagram import board_text
from tttlang.game.display import printable
from tttlang.game.game import Game
from tttlang.interpreter import events
from tttlang.interpreter.limits import Limits
from tttlang.interpreter.session import Session
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Unreadable, first_error
from tttlang.language.lines import LineReader, encoding_warning
from tttlang.language.parser import parse_shell_line
from tttlang.language.printer import spell
from tttlang.render.colour import painter
from tttlang.render.diagnostics import diagnostic_text
from tttlang.render.report import (
    advice_words,
    move_words,
    result_text,
    title_line,
)
from tttlang.terminal.help import BANNER, help_text
from tttlang.terminal.journal import Journal, unsaved_games

_SOURCE = "<stdin>"


class Shell:
    def __init__(self, assumed: Assumptions, limits: Limits) -> None:
        self.session = Session(limits)
        self.journal = Journal()
        self.failed = self.finished = False
        self.confirm: Callable[[str], bool] | None = None
        """Asks the user a question. Piped input has nobody to ask."""
        self._assumed = assumed
        self._paint = painter(sys.stdout)
        self._lines = 0

    def greet(self) -> None:
        print(f"{self._paint(f'tttlang {tttlang.__version__}', 'bold')}\n{BANNER}")

    def take_all(self, lines: LineReader) -> None:
        for number, text in enumerate(lines, 1):
            if number == lines.first_legacy_line:
                self._diagnose(encoding_warning(number, text))
            self.take(text)
            sys.stdout.flush()
            if self.finished:
                return

    def take(self, text: str) -> None:
        self._lines += 1
        statement = parse_shell_line(text)
        line = ast.Line(self._lines, text, statement)
        match statement:
            case None:
                pass
            case ast.Bare(_, "EXIT"):
                self.finished = True
            case ast.ShellCommand(_, "HELP", topic):
                if answer := help_text(topic.value if topic else None):
                    print(answer)
                elif topic:
                    message = "there is no such keyword"
                    self._diagnose(line.error("syntax", message, topic.span, "HELP lists them"))
            case ast.ShellCommand(_, word, ast.Text(name, span)):
                try:
                    (self._save if word == "SAVE" else self._load)(os.path.expanduser(name))
                except (OSError, ValueError, Unreadable, CannotHold) as error:
                    message = f"cannot {word.lower()} {name}: {reason(error)}"
                    self._diagnose(line.error("file", message, span))
            case _:
                self._observe(self.session.execute(line), statement)

    def show(self) -> None:
        if game := self.session.preview():
            print(f"\n{title_line(game, self._paint)}")
            self._draw(game)

    def resume(self) -> bool:
        for path in unsaved_games()[::-1]:
            session = Session(self.session.limits)
            try:
                session.restore(path.read_text("utf-8").split("\n"))
            except (OSError, ValueError):
                continue
            if session.current:
                self.session, self.journal.path = session, path
                self._go_on()
                return True
        return False

    def load_stream(self, stream: BinaryIO, source: str) -> bool:
        picked = pick(read_events(stream, source, self._assumed, self.session.limits), None)
        for diagnostic in picked.diagnostics[:100]:
            self._diagnose(diagnostic, source)
        if picked.closed is None or first_error(picked.diagnostics):
            return False
        session = Session(self.session.limits)
        session.restore([*script_lines(picked.closed.record), *bot_lines(picked.closed.bots)])
        self.session = session
        self.journal.leave()
        which = f"game {picked.games_seen}, the last of " if picked.games_seen > 1 else ""
        print(f"Loaded {which}{printable(source)}.")
        self._go_on()
        return True

    def _go_on(self) -> None:
        self.show()
        self._observe(self.session.let_bots_move(), None)

    def _load(self, path: str) -> None:
        with open(path, "rb") as stream:
            self.load_stream(stream, path)

    def _save(self, path: str) -> None:
        if self.session.current is None:
            raise ValueError("there is no game yet")
        try:
            record = self.session.current.record()
        except events.ScriptError as error:
            self._diagnose(error.diagnostic)
            return
        if os.path.isfile(path):
            if self.confirm is None:
                raise ValueError("the file exists, and piped input cannot be asked to replace it")
            if not self.confirm(f"{printable(path)} exists. Replace it? [y/N] "):
                print("Not saved.")
                return
        lost = save(record, path)
        print(f"Saved {printable(path)}{f'; {lost_words(lost)}' if lost else ''}.")
        if not (lost or path.lower().endswith((".svg", ".html"))):
            self.journal.discard()

    def _observe(self, happenings: Iterator[events.Event], statement: ast.Statement | None) -> None:
        failed = False
        for event in happenings:
            # On disk first, so that whatever the user has seen can be resumed.
            match event:
                case Diagnostic():
                    failed |= event.severity == "error"
                    self._diagnose(event)
                case events.Opened():
                    self.journal.leave()
                case events.Started(game):
                    print(title_line(game, self._paint))
                    if isinstance(statement, ast.Bare) and statement.word == "START":
                        self._draw(game)
                case events.Moved(game):
                    # With bots seated, their lines must stay last, or they would move again.
                    has_bots = self.session.current and self.session.current.bots
                    if has_bots or not self.journal.append(last_choice_line(game)):
                        self._keep()
                    print(move_words(game))
                    self._draw(game)
                case events.Undone(game) | events.Resigned(game):
                    self._keep()
                    self._draw(game)
                case events.Shown(game):
                    self._draw(game)
                case events.Hinted() | events.Solved():
                    print(advice_words(event))
        if (
            isinstance(statement, ast.NewGame | ast.Setting | ast.Tag | ast.PlayerBot)
            and not failed
        ):
            self._keep()

    def _keep(self) -> None:
        self.journal.rewrite(self._script())

    def _script(self) -> Iterator[str]:
        current = self.session.current
        assert current is not None
        if current.game:
            yield from script_lines(current.record())
            yield from bot_lines(current.bots)
        else:
            yield from (spell(statement) for statement in current.setup.statements())
            yield from (tag_line(key, value) for key, value in current.tags.items())

    def _draw(self, game: Game) -> None:
        print(board_text(game, self._paint))
        if game.outcome:
            print(result_text(game, {}, self._paint))
            if self.confirm:
                print(f"SAVE game.ttt keeps it, UNDO goes back, GAME {game.board} starts another.")

    def _diagnose(self, diagnostic: Diagnostic, source: str = _SOURCE) -> None:
        self.failed |= diagnostic.severity == "error"
        sys.stdout.flush()
        print(diagnostic_text(source, diagnostic, painter(sys.stderr)), file=sys.stderr)
