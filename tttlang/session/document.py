"""The script that a session edits. Whatever it is not told to change stays byte for byte.

before   the games above, with their comments
body     the game being played, line by line; new lines go at its end
tail     its EXIT and the text after that, or the blank lines that end it
after    the games below
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tttlang.language import ast
from tttlang.language.parser import parse_line, statement_of
from tttlang.language.printer import format_line
from tttlang.textio.decoding import BOM, Encoding, raw_lines

# The indentation, comment and ending around a statement that holds no #.
_AROUND_STATEMENT = re.compile(r"(\ufeff?\s*)[^#\r\n]*(#[^\r\n]*)?([\r\n]*)")


def game_spans(raw: str, encoding: Encoding) -> list[tuple[int, int]]:
    """Where each game's text starts and ends."""
    # A game's text starts after the last statement above, so its heading comments go with it.
    starts: list[int] = []
    offset = statements_end = 0
    for line in raw_lines(raw):
        offset += len(line)
        if statement := statement_of(encoding.read(line)):
            if ast.opens_game(statement):
                starts.append(statements_end if starts else 0)
            statements_end = offset
    return list(pairwise([*starts, len(raw)]))


@dataclass(frozen=True)
class Entry:
    """One line of the game being played."""

    raw: str
    statement: ast.Statement | None
    is_disposable: bool = False
    """Whether the session wrote it, with no comment of the user's, and so may remove it."""


@dataclass
class Document:
    encoding: Encoding = field(default_factory=Encoding)
    before: str = ""
    body: list[Entry] = field(default_factory=list)
    tail: str = ""
    after: str = ""
    number: int = 1
    """Which of the games the body is."""
    games: int = 1

    @classmethod
    def at_game(cls, raw: str, encoding: Encoding, number: int | None = None) -> Document:
        """With None, or a number past the end, the last game."""
        games = game_spans(raw, encoding)
        spans = games or [(0, len(raw))]
        number = min(number or len(spans), len(spans))
        start, end = spans[number - 1]

        lines = [
            Entry(line, statement_of(encoding.read(line))) for line in raw_lines(raw[start:end])
        ]
        opening = next((n for n, line in enumerate(lines) if ast.opens_game(line.statement)), 0)
        exits = (n for n in range(opening, len(lines)) if isinstance(lines[n].statement, ast.Exit))
        cut = next(exits, len(lines))
        while cut and not encoding.read(lines[cut - 1].raw).strip():
            cut -= 1
        tail = "".join(line.raw for line in lines[cut:])
        return cls(encoding, raw[:start], lines[:cut], tail, raw[end:], number, len(games))

    def copy(self) -> Document:
        return replace(self, body=self.body.copy())

    def raw(self) -> str:
        return self.before + self.raw_game() + self.after

    def raw_game(self) -> str:
        return "".join([entry.raw for entry in self.body]) + self.tail

    def texts(self, raw: str | None = None) -> Iterator[str]:
        """The lines as people read them: all, or those of a part."""
        return map(self.encoding.read, raw_lines(self.raw() if raw is None else raw))

    def has_comments(self) -> bool:
        texts = (self.encoding.read(entry.raw) for entry in self.body if "#" in entry.raw)
        return any(parse_line(text).comment for text in texts)

    def entry(self, text: str, statement: ast.Statement | None, has_comment: bool = False) -> Entry:
        return Entry(self.encoding.write(text), statement, not has_comment)

    def add(self, entry: Entry) -> None:
        if self.body and not self.body[-1].raw.endswith(("\n", "\r")):
            self.body[-1] = replace(self.body[-1], raw=self.body[-1].raw + self.encoding.newline)
        self.body.append(entry)

    def restated(self, entry: Entry, statement: ast.Statement) -> Entry:
        """The line with another statement in it, and its own indentation and comment."""
        parts = _AROUND_STATEMENT.fullmatch(entry.raw)
        assert parts
        indent, comment, ending = parts.groups()
        return replace(
            entry, raw=indent + format_line(statement, comment) + ending, statement=statement
        )

    def withdraw(self, is_unwanted: Callable[[int, Entry], bool]) -> None:
        """Take statements out. A line that holds words of the user's becomes a comment."""
        kept = []
        for index, entry in enumerate(self.body):
            if not (entry.statement and is_unwanted(index, entry)):
                kept.append(entry)
            elif not entry.is_disposable or isinstance(entry.statement, ast.Note):
                kept.append(Entry(f"# {entry.raw.removeprefix(BOM)}", None))
        self.body = kept

    def followed_by(self, entries: Iterable[Entry]) -> Document:
        """The document with one more game at its end, and standing at that game."""
        raw, newline = self.raw(), self.encoding.newline
        if raw not in ("", BOM):
            raw += "" if raw.endswith(("\n", "\r")) else newline
            raw += "" if raw.endswith(2 * newline) else newline
        games = self.games + 1
        return Document(self.encoding, raw, list(entries), number=games, games=games)

    def with_game_of(self, other: Document) -> Document:
        """The other's game after this document's own, and stored as they are."""

        def moved(raw: str) -> str:
            if other.encoding.codec == self.encoding.codec:
                return raw.removeprefix(BOM).rstrip("\r\n") + self.encoding.newline
            return self.encoding.write(other.encoding.read(raw))

        joined = self.followed_by(replace(entry, raw=moved(entry.raw)) for entry in other.body)
        joined.tail = "".join(map(moved, raw_lines(other.tail)))
        is_legacy = self.encoding.is_legacy or other.encoding.is_legacy
        joined.encoding = replace(
            self.encoding, is_legacy=is_legacy and self.encoding.codec == "utf-8"
        )
        return joined
