"""Writes what happens in a game into its script, by the smallest edit."""

import re

from tttlang.formats.script_writer import script_lines
from tttlang.game import Game, Record
from tttlang.interpreter.rule_settings import subject_of
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE
from tttlang.language.parser import statement_of
from tttlang.language.printer import INDENT, format_line
from tttlang.session.document import Document, Entry
from tttlang.textio.decoding import MAX_LINE_LENGTH

_ADDS_UP = ast.Row | ast.Blocked | ast.WinShape
_SET_ASIDE = "# until the moves are as before, check "
_SET_ASIDE_LINE = re.compile(rf'\s*TAG (\w+) ""\s+{_SET_ASIDE}(\w+)\s*')


class ScriptEditor:
    """Adds the lines for each step of play to a document, and removes those that it undoes."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def statement(
        self, statement: ast.Statement, comment: str | None = None, depth: int = 0
    ) -> None:
        """Add a statement, indented for `depth` open variations."""
        if isinstance(statement, ast.Setting) and not isinstance(statement, _ADDS_UP):
            # The later value stands, and the saved script should not warn of a change of mind.
            subject = _subject(statement)
            start = self.document.last_index(lambda s: _subject(s) == subject or ast.opens_game(s))
            self.document.withdraw(
                lambda old: old.is_disposable and _subject(old.statement) == subject, start
            )
        text = INDENT * depth + format_line(statement, comment)
        if len(text) > MAX_LINE_LENGTH:  # It fitted as typed, so it fits without the layout.
            self.comment(comment, 0)
            text = format_line(statement, None)
        self.document.add(self.document.entry(text, statement, comment is not None))

    def comment(self, comment: str | None, depth: int) -> None:
        """Add a comment on a line of its own, if there is one."""
        if comment is not None:
            text = INDENT * depth + comment
            text = text if len(text) <= MAX_LINE_LENGTH else comment
            self.document.add(self.document.entry(text, None, has_comment=True))

    def choice(
        self, game: Game, comment: str | None = None, depth: int = 0, spelling: str | None = None
    ) -> None:
        """Add the game's latest choice, with its cell in this `spelling` if the user gave one."""
        assert game.last_choice
        player, point = game.last_choice
        number = ast.Number(game.number_of(player), NOWHERE)
        cell = ast.Cell(point, NOWHERE, spelling)
        self.statement(ast.PlayerChoice(NOWHERE, number, cell), comment, depth)

    def record(self, record: Record) -> None:
        """Add a whole game."""
        for text in script_lines(record):
            self.document.add(self.document.entry(text, statement_of(text)))

    def first_player(self, game: Game, must_be_named: bool = False) -> None:
        """Write who begins in place of RANDOM, or on a line of its own if that `must_be_named`."""
        document = self.document
        named = ast.FirstPlayer(NOWHERE, ast.Number(game.number_of(game.first_player), NOWHERE))
        for index in range(document.last_index(ast.opens_game), len(document.body)):
            entry = document.body[index]
            if isinstance(entry.statement, ast.FirstPlayer) and entry.statement.player is None:
                later = document.body[index + 1 :]
                document.replace_from(index, [document.restated(entry, named), *later])
        if must_be_named:
            self.statement(named)

    def tag(self, key: str, value: str, comment: str | None = None) -> None:
        """Add a TAG line."""
        self.statement(ast.Tag(NOWHERE, ast.Text(key, NOWHERE), ast.Text(value, NOWHERE)), comment)

    def set_tag_aside(self, key: str, checksum: str) -> None:
        """Empty a tag by a line that says, with their checksum, which moves it was true of."""
        self.tag(key, "", _SET_ASIDE + checksum)

    def tags_set_aside(self) -> tuple[dict[str, str], str]:
        """The earlier values of the tags that `set_tag_aside` emptied, and its checksum."""
        values: dict[str, str] = {}
        checksums: dict[str, str] = {}
        for entry in self.document.body:
            if isinstance(tag := entry.statement, ast.Tag):
                if found := _SET_ASIDE_LINE.fullmatch(entry.raw):
                    checksums[found[1]] = found[2]
                elif tag.value.value:
                    values[tag.key.value] = tag.value.value
        aside = {key: values[key] for key in checksums if key in values}
        return aside, next(iter(checksums.values()), "")

    def undo(self, steps: int, comment: str | None = None) -> None:
        """Take steps back by removing the plain moves that we wrote last, or else with an UNDO."""
        body = self.document.body
        while steps and _ends_with_plain_step(body):
            self.document.replace_from(len(body) - 1, [])
            steps -= 1
        if steps:
            self.undo_line(steps, comment)
        else:
            self.comment(comment, 0)

    def undo_line(self, steps: int, comment: str | None = None) -> None:
        """Add an UNDO line."""
        self.statement(
            ast.Undo(NOWHERE, ast.Number(steps, NOWHERE) if steps > 1 else None), comment
        )

    def close_variation(self, depth: int, is_empty: bool) -> None:
        """End the innermost open variation."""
        if not is_empty:
            self.statement(ast.EndVariation(NOWHERE), None, depth)
            return
        # A variation with no choice cannot be closed, so it goes. Only its tags outlast it.
        start = self.document.last_index(lambda statement: isinstance(statement, ast.Variation))
        self.document.withdraw(lambda entry: type(entry.statement) is not ast.Tag, start)

    def remove_tag(self, key: str) -> bool:
        """Remove a tag's lines, or change nothing and return False if one is the user's own."""
        if any(_sets(entry, key) and not entry.is_disposable for entry in self.document.body):
            return False
        self.document.withdraw(lambda entry: _sets(entry, key))
        return True

    def restore_tag(self, key: str, value: str) -> None:
        """Give a tag its old value by removing our lines for it, and adding one only if need be."""
        for index, entry in reversed([*enumerate(self.document.body)]):
            if _sets(entry, key) and (entry.is_disposable or _SET_ASIDE_LINE.fullmatch(entry.raw)):
                self.document.replace_from(index, self.document.body[index + 1 :])
        left = [entry.statement for entry in self.document.body if _sets(entry, key)]
        if not (left and isinstance(left[-1], ast.Tag) and left[-1].value.value == value):
            self.tag(key, value)


def _sets(entry: Entry, key: str) -> bool:
    return isinstance(entry.statement, ast.Tag) and entry.statement.key.value == key


def _ends_with_plain_step(body: list[Entry]) -> bool:
    """Whether the last line is a move or a resignation of ours, and was not a refused one."""
    if not (
        body[-1].is_disposable and isinstance(body[-1].statement, ast.PlayerChoice | ast.Resign)
    ):
        return False
    return not isinstance(body[-2].statement, ast.ExpectError)  # We write the two together.


def _subject(setting: ast.Statement | None) -> object:
    """What a set-up statement sets. A later one with an equal subject overrides it."""
    if isinstance(setting, ast.WinLength | ast.AnyRule):
        return subject_of(setting)
    if isinstance(setting, ast.PlayerSign | ast.PlayerName):
        return type(setting), setting.player.value
    return type(setting)
