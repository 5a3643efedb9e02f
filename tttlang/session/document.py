"""The script that a session edits. Whatever it is not told to change stays byte for byte.

above    the games above, with their comments, line by line
body     the game being played, line by line; new lines go at its end
tail     its EXIT and the text after that, or the blank lines that end it
after    the games below
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from tttlang.game.describe import move_name, respelt
from tttlang.language import ast
from tttlang.language.parser import parse_line, statement_of
from tttlang.language.printer import format_line
from tttlang.language.split import raw_games
from tttlang.textio.decoding import BOM, Encoding, raw_lines

# The indentation, comment and ending around a statement that holds no #.
_AROUND_STATEMENT = re.compile(r"(\ufeff?\s*)[^#\r\n]*(#[^\r\n]*)?([\r\n]*)")
_CHOICE = re.compile(r"^ *PLAYER_CHOICE \d+ \(\d+,\d+\)", re.MULTILINE)


def with_cell_names(script: str) -> str:
    """Lines that we wrote, with the cell of each move spelt as its name."""
    return _CHOICE.sub(lambda found: respelt(found[0], move_name), script)


@dataclass(frozen=True)
class Entry:
    """One line of the game being played."""

    raw: str
    statement: ast.Statement | None
    is_disposable: bool = False
    """Whether the session wrote it, with no comment of the user's, and so may remove it."""

    def commented_out(self) -> Entry:
        """Return the line as a comment. A tag is about the whole game, so it stays."""
        if self.statement is None or isinstance(self.statement, ast.Tag):
            return self
        code = self.raw.lstrip(" \t")
        return Entry(f"{self.raw.removesuffix(code)}# {code}", None)


@dataclass
class Document:
    """A script as raw text, opened at one of its games."""

    encoding: Encoding = field(default_factory=Encoding)
    above: list[str] = field(default_factory=list)
    body: list[Entry] = field(default_factory=list)
    tail: str = ""
    after: str = ""
    number: int = 1
    """Which of the games the body is."""
    games: int = 1
    names_cells: bool = False
    """Whether a new move's cell is written as a board's rulers name it: b2, and not (2,2)."""
    unchanged: int = field(default=0, init=False, compare=False)
    """How many first lines are as they were when the journal last set this."""

    @classmethod
    def at_game(cls, raw: str, encoding: Encoding, number: int | None = None) -> Document:
        """Open a script at the game with this number, or else at its last."""
        games = raw_games(raw, encoding)
        parts = games or [list(raw_lines(raw))]
        number = min(number or len(parts), len(parts))
        lines = [Entry(line, statement_of(encoding.read(line))) for line in parts[number - 1]]
        opening = next((n for n, line in enumerate(lines) if ast.opens_game(line.statement)), 0)
        exits = (n for n in range(opening, len(lines)) if isinstance(lines[n].statement, ast.Exit))
        cut = next(exits, len(lines))
        while cut and not encoding.read(lines[cut - 1].raw).strip():
            cut -= 1
        tail = "".join(line.raw for line in lines[cut:])
        above, after = list(chain(*parts[: number - 1])), "".join(chain(*parts[number:]))
        return cls(encoding, above, lines[:cut], tail, after, number, len(games))

    @property
    def before(self) -> str:
        """The raw text of the games above."""
        return "".join(self.above)

    @property
    def line_count(self) -> int:
        """How many lines there are down to the end of the body."""
        return len(self.above) + len(self.body)

    def copy(self) -> Document:
        """Return a document that can be edited apart from this one."""
        return replace(self, above=self.above.copy(), body=self.body.copy())

    def raw(self) -> str:
        """Return the whole script's raw text."""
        return self.before + self.raw_game() + self.after

    def raw_game(self) -> str:
        """Return the raw text of the game being played."""
        return "".join([entry.raw for entry in self.body]) + self.tail

    def texts(self, raw: str | None = None) -> Iterator[str]:
        """Return the lines as people read them: all, or those of a part of the raw text."""
        return map(self.encoding.read, raw_lines(self.raw() if raw is None else raw))

    def has_comments(self) -> bool:
        """Return whether the game being played has any comment."""
        texts = (self.encoding.read(entry.raw) for entry in self.body if "#" in entry.raw)
        return any(parse_line(text).comment for text in texts)

    def entry(self, text: str, statement: ast.Statement | None, has_comment: bool = False) -> Entry:
        """Return a new line for this document, stored as its others are."""
        if self.names_cells:
            text = with_cell_names(text)
        return Entry(self.encoding.write(text), statement, not has_comment)

    def add(self, entry: Entry) -> None:
        """Add a line at the end of the body."""
        if self.body and (last := self.body[-1]).raw != self.encoding.ended(last.raw):
            self.replace_from(
                len(self.body) - 1, [replace(last, raw=self.encoding.ended(last.raw))]
            )
        self.body.append(entry)

    def replace_from(self, index: int, entries: Iterable[Entry]) -> None:
        """Replace the body's lines from this index on. Every edit but adding a line comes here."""
        self.body[index:] = entries
        self.unchanged = min(self.unchanged, len(self.above) + index)

    def last_index(self, kind: Callable[[ast.Statement | None], bool]) -> int:
        """Return the index in the body of the last statement of a kind, or 0 if there is none."""
        return next((n for n in reversed(range(len(self.body))) if kind(self.body[n].statement)), 0)

    def restated(self, entry: Entry, statement: ast.Statement) -> Entry:
        """Return the line with another statement in it, and its own indentation and comment."""
        parts = _AROUND_STATEMENT.fullmatch(entry.raw)
        assert parts
        indent, comment, ending = parts.groups()
        return replace(
            entry, raw=indent + format_line(statement, comment) + ending, statement=statement
        )

    def withdraw(self, is_unwanted: Callable[[Entry], bool], start: int = 0) -> None:
        """Take statements out, from `start` on. One with words of the user's becomes a comment."""
        for index in reversed(range(start, len(self.body))):
            entry = self.body[index]
            if entry.statement and is_unwanted(entry):
                has_words = not entry.is_disposable or isinstance(entry.statement, ast.Note)
                comment = Entry(f"# {entry.raw.removeprefix(BOM)}", None)
                self.replace_from(index, [comment] * has_words + self.body[index + 1 :])

    def open_next_game(self) -> None:
        """Leave all the text above, and stand at a new game, with no lines yet, at the end."""
        lines, newline = self.above, self.encoding.newline
        lines += [*(entry.raw for entry in self.body), *raw_lines(self.tail + self.after)]
        if lines not in ([], [BOM]):
            if lines[-1] != self.encoding.ended(lines[-1]):
                lines[-1] += newline
                self.unchanged = 0
            if not "".join(lines[-2:]).endswith(2 * newline):
                lines.append(newline)
        self.body, self.tail, self.after = [], "", ""
        self.number = self.games = self.games + 1

    def with_game_of(self, other: Document) -> Document:
        """Return this script with the other's game after it, stored as this one is."""

        def moved(raw: str) -> str:
            if other.encoding.codec == self.encoding.codec:
                return raw.removeprefix(BOM).rstrip("\r\n") + self.encoding.newline
            return self.encoding.write(other.encoding.read(raw))

        joined = self.copy()
        joined.open_next_game()
        joined.body = [replace(entry, raw=moved(entry.raw)) for entry in other.body]
        joined.tail = "".join(map(moved, raw_lines(other.tail)))
        is_legacy = self.encoding.is_legacy or other.encoding.is_legacy
        joined.encoding = replace(
            self.encoding, is_legacy=is_legacy and self.encoding.codec == "utf-8"
        )
        return joined
