"""Writes what happens in a game into its script, by the smallest edit."""

from tttlang.formats.script_writer import script_lines
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE
from tttlang.language.parser import statement_of
from tttlang.language.printer import INDENT, format_line
from tttlang.session.document import Document, Entry
from tttlang.textio.decoding import MAX_LINE_LENGTH


class ScriptEditor:
    def __init__(self, document: Document) -> None:
        self.document = document

    def statement(
        self, statement: ast.Statement, comment: str | None = None, depth: int = 0
    ) -> None:
        if isinstance(statement, ast.Setting) and not isinstance(statement, ast.Row):
            # The later value stands, and the saved script should not warn of a change of mind.
            self.document.withdraw(
                lambda _, old: old.is_disposable and _subject(old.statement) == _subject(statement)
            )
        text = INDENT * depth + format_line(statement, comment)
        if len(text) > MAX_LINE_LENGTH:  # It fitted as typed, so it fits without the layout.
            self.comment(comment, 0)
            text = format_line(statement, None)
        self.document.add(self.document.entry(text, statement, comment is not None))

    def comment(self, comment: str | None, depth: int) -> None:
        if comment is not None:
            text = INDENT * depth + comment
            fitted = text if len(text) <= MAX_LINE_LENGTH else comment
            self.document.add(self.document.entry(fitted, None, has_comment=True))

    def choice(self, game: Game, comment: str | None = None, depth: int = 0) -> None:
        """The latest of the game's."""
        assert game.last_choice
        player, point = game.last_choice
        number, cell = ast.Number(game.number_of(player), NOWHERE), ast.Cell(point, NOWHERE)
        self.statement(ast.PlayerChoice(NOWHERE, number, cell), comment, depth)

    def record(self, record: Record) -> None:
        for text in script_lines(record):
            self.document.add(self.document.entry(text, statement_of(text)))

    def tag(self, key: str, value: str) -> None:
        self.statement(ast.Tag(NOWHERE, ast.Text(key, NOWHERE), ast.Text(value, NOWHERE)))

    def undo(self, steps: int, comment: str | None = None) -> None:
        """Plain moves that we wrote last are removed. Any other line stays, above an UNDO."""
        body = self.document.body
        while steps and _is_plain_step(body[-1]):
            body.pop()
            steps -= 1
        if steps:
            self.further_undo(steps, comment)
        else:
            self.comment(comment, 0)

    def further_undo(self, steps: int, comment: str | None = None) -> None:
        self.statement(
            ast.Undo(NOWHERE, ast.Number(steps, NOWHERE) if steps > 1 else None), comment
        )

    def close_variation(self, depth: int, is_empty: bool) -> None:
        if not is_empty:
            self.statement(ast.EndVariation(NOWHERE), None, depth)
            return
        # A variation with no choice cannot be closed, so it goes. Only its tags outlast it.
        body = self.document.body
        start = max(n for n, entry in enumerate(body) if isinstance(entry.statement, ast.Variation))
        self.document.withdraw(lambda n, entry: n >= start and type(entry.statement) is not ast.Tag)

    def remove_tag(self, key: str) -> bool:
        """False, with nothing changed, if a line of the user's own sets it."""
        if any(_sets(entry, key) and not entry.is_disposable for entry in self.document.body):
            return False
        self.document.withdraw(lambda _, entry: _sets(entry, key))
        return True

    def restore_tag(self, key: str, value: str) -> None:
        """Our own lines for it go. It is written anew unless the user's last line gives it."""
        self.document.withdraw(lambda _, entry: entry.is_disposable and _sets(entry, key))
        left = [entry.statement for entry in self.document.body if _sets(entry, key)]
        if not (left and isinstance(left[-1], ast.Tag) and left[-1].value.value == value):
            self.tag(key, value)


def _sets(entry: Entry, key: str) -> bool:
    return isinstance(entry.statement, ast.Tag) and entry.statement.key.value == key


def _is_plain_step(entry: Entry) -> bool:
    return entry.is_disposable and isinstance(entry.statement, ast.PlayerChoice | ast.Resign)


def _subject(setting: ast.Statement | None) -> tuple[type, int]:
    if isinstance(setting, ast.PlayerSign | ast.PlayerName):
        return type(setting), setting.player.value
    return type(setting), 0
