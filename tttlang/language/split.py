"""Splits a script's lines into its games, without running them or changing a line."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tttlang.language import ast
from tttlang.language.parser import statement_of
from tttlang.textio.decoding import Encoding, raw_lines

_Line = TypeVar("_Line")


@dataclass
class Section(Generic[_Line]):
    """The lines of one game, or those that stand before a script's first game."""

    start: int
    """How many lines stand above it."""
    lines: list[_Line]
    is_last: bool = False


def split_games(
    lines: Iterable[_Line],
    statement_in: Callable[[_Line], ast.Statement | None],
    heading_length: Callable[[list[_Line]], int] = len,
) -> Iterator[Section[_Line]]:
    """Give what stands before the first game, which may be nothing, and then each game.

    The comments and blank lines above a GAME line are that game's heading. `heading_length` may
    leave the earlier of them to the game above. Only one game is held at a time.
    """
    section, statements_end = Section[_Line](0, []), 0
    for line in lines:
        statement = statement_in(line)
        if ast.opens_game(statement):
            cut = len(section.lines) - heading_length(section.lines[statements_end:])
            yield Section(section.start, section.lines[:cut])
            section = Section(section.start + cut, section.lines[cut:])
        section.lines.append(line)
        if statement:
            statements_end = len(section.lines)
    yield Section(section.start, section.lines, is_last=True)


def raw_games(raw: str, encoding: Encoding) -> list[list[str]]:
    """Return the raw lines of each game. The first has all that stands before it too."""
    before, *games = split_games(raw_lines(raw), lambda line: statement_of(encoding.read(line)))
    if games:
        games[0].lines[:0] = before.lines
    return [game.lines for game in games]
