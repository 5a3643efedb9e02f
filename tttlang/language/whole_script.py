"""Parses a whole script and keeps every line, for tools that need more than its statements."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError
from tttlang.language.parser import Parsed, parse_line
from tttlang.language.printer import INDENT, format_line
from tttlang.textio.decoding import MAX_LINE_LENGTH, text_lines

_parse_short_line = lru_cache(maxsize=20_000)(parse_line)


class _StoredLine:
    """Takes the fields of a line in a pickled Script, from when lines were no named tuples."""


@dataclass(frozen=True)
class Script:
    """A script as its lines, comments and blank ones included. It prints as its text.

    `parse` makes one of text, and `Script(statements)` of statements or of another script's lines.
    """

    lines: tuple[ast.Line, ...]

    def __init__(self, lines: Iterable[ast.Line | ast.Statement]) -> None:
        """Raises ScriptError or ValueError for a statement that no line of text could give."""
        given = list(lines)
        parsed = _valid_lines(list(map(_text_of, given)))
        for line, item in zip(parsed, given, strict=True):
            meant = item.statement if isinstance(item, ast.Line) else item
            if line.statement != meant and not line.skipped and meant is not None:
                raise ValueError(f"line {line.number}, {line.text!r}, would not read as {meant!r}")
        object.__setattr__(self, "lines", parsed)

    def __str__(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    @property
    def statements(self) -> tuple[ast.Statement, ...]:
        """The statements alone, in order."""
        return tuple(line.statement for line in self.lines if line.statement)

    def __setstate__(self, state: dict[str, tuple[ast.Line | _StoredLine, ...]]) -> None:
        lines = (x if isinstance(x, ast.Line) else ast.Line(**vars(x)) for x in state["lines"])
        object.__setattr__(self, "lines", tuple(lines))


def parse(text: str) -> Script:
    """The typed syntax tree of a script. Nothing is played, so an illegal move is no fault here.

    Raises ScriptError, with a diagnostic for each line that is no statement.
    """
    if not isinstance(text, str):
        raise TypeError(f"parse takes the text of a script, not {type(text).__name__}")
    texts = text_lines(text)
    script = object.__new__(Script)  # Its constructor would parse each line once more.
    object.__setattr__(script, "lines", _valid_lines(texts if texts[-1] else texts[:-1]))
    return script


def _valid_lines(texts: list[str]) -> tuple[ast.Line, ...]:
    lines = tuple(script_lines(texts))
    if errors := [error for line in lines if (error := line.syntax_error())]:
        raise ScriptError(*errors)
    return lines


def _text_of(item: ast.Line | ast.Statement) -> str:
    """A line keeps its own text, unless it has been given another statement."""
    if isinstance(item, ast.Statement):
        return str(item)
    if not isinstance(item, ast.Line):
        raise TypeError(f"a script is made of statements or lines, not {type(item).__name__}")
    if item.skipped or _parse_line(item.text).statement == item.statement:
        return item.text
    return INDENT * item.depth + format_line(item.statement, item.comment)


def _parse_line(text: str) -> Parsed:
    return _parse_short_line(text) if len(text) <= 80 else parse_line(text)


def script_lines(
    texts: Iterable[str], parse: Callable[[str], Parsed] = _parse_line
) -> Iterator[ast.Line]:
    """Parse every line, and note how deep it stands in variations and whether it follows EXIT."""
    depth, after_exit = 0, False
    for number, text in enumerate(texts, 1):
        statement, comment = parse(text)
        kind = type(statement)
        if ast.opens_game(statement):
            depth, after_exit = 0, False
        if after_exit and statement is not None and len(text) <= MAX_LINE_LENGTH:
            yield ast.Line(number, text, None, None, 0, True)
            continue
        if kind is ast.Exit:
            depth, after_exit = 0, True
        depth -= depth > 0 and kind is ast.EndVariation
        yield ast.Line(number, text, statement, comment, depth, False)
        depth += kind is ast.Variation
