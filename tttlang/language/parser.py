"""The parser, which turns each line of a script into a statement by way of the Lark grammar."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token, Tree, UnexpectedInput, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from tttlang.language import ast, ast_builder
from tttlang.language.diagnostics import Diagnostic, Span, encoding_warning
from tttlang.language.grammar import lark_parser
from tttlang.textio.characters import PLAIN_SPACES
from tttlang.textio.decoding import MAX_LINE_LENGTH, LineReader

# Lark takes some 40 µs a line, but the lines of real files repeat, so they are cached.
_CACHED_LINES = 20_000
_CACHED_LENGTH = 80
_cache: dict[str, ast.Statement] = {}


class Parsed(NamedTuple):
    """What one line holds: a statement, a comment, both or neither."""

    statement: ast.Statement | None
    comment: str | None = None


class Prefix(NamedTuple):
    """The grammar's terminals in a line so far, and those that may come next."""

    tokens: list[tuple[str, Span]]
    expected: set[str]


def parse_line(text: str, *, in_shell: bool = False) -> Parsed:
    """Parse one line. A wrong line gives an Invalid statement, never an exception."""
    plain = text[: MAX_LINE_LENGTH + 1].translate(PLAIN_SPACES)
    if len(text) > MAX_LINE_LENGTH:
        message = f"a line has at most {MAX_LINE_LENGTH:,} characters"
        return _refused(ast.Invalid(Span(1, 1), "too-large", message), plain)
    if plain.lstrip(" ").startswith("#"):  # The grammar would say the same, at ten times the cost.
        return Parsed(None, text[plain.index("#") : len(plain.rstrip(" "))])
    try:
        children: list[Any] = lark_parser(in_shell).parse(plain).children
        tree, comment = children
        return Parsed(
            tree and ast_builder.build(tree.data, tree.children, text),
            comment and text[comment.start_pos : comment.start_pos + len(comment.rstrip(" "))],
        )
    except ast_builder.BadValue as error:
        return _refused(error.invalid, plain)
    except UnexpectedInput as error:
        from tttlang.language.syntax_errors import explain

        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(plain) if at_end else error.pos_in_stream or 0
        return Parsed(explain(plain, position, _accepted(error.interactive_parser), in_shell))


def parse_tree(text: str) -> Tree[Token] | None:
    """Lark's own tree for one line, or None if the grammar does not take it."""
    if len(text) > MAX_LINE_LENGTH:
        return None
    try:
        return lark_parser(False).parse(text.translate(PLAIN_SPACES))
    except UnexpectedInput:
        return None


def parse_shell_line(text: str) -> ast.Statement | None:
    """Parse a line of the shell, which may also be a command or a short move."""
    return parse_line(text, in_shell=True).statement


def scan(text: str, *, in_shell: bool = False) -> Prefix:
    """Read as much of a half-typed line as makes sense."""
    parser = lark_parser(in_shell).parse_interactive(text[:MAX_LINE_LENGTH].translate(PLAIN_SPACES))
    tokens = []
    try:
        for token in parser.iter_parse():
            tokens.append((token.type, ast_builder.span_of(token)))
    except UnexpectedInput:
        return Prefix(tokens, set())
    return Prefix(tokens, _accepted(parser))


def _refused(invalid: ast.Invalid, plain: str) -> Parsed:
    return Parsed(replace(invalid, opens_game=bool(re.match(r" *(?ai:GAME)\b", plain))))


_accepted_by_stack: dict[tuple[Any, ...], set[str]] = {}


def _accepted(parser: InteractiveParser) -> set[str]:
    # accepts() tries every terminal on a copy of the parser, which is too slow for each line.
    state = parser.parser_state
    key = (state.parse_conf.start, *state.state_stack)
    if key not in _accepted_by_stack:
        _accepted_by_stack[key] = parser.accepts()  # type: ignore[no-untyped-call]
    return _accepted_by_stack[key]


def parse_lines(texts: Iterable[str]) -> Iterator[ast.Line | Diagnostic]:
    """Parse a script's lines as they come, and give those that hold a statement.

    The warning about a file's encoding comes among them, at the line that it is about.
    """
    reader = texts if isinstance(texts, LineReader) else None
    cached = _cache.get
    new_line = tuple.__new__  # Line() costs three times as much, for every move.
    for number, text in enumerate(texts, 1):
        if reader and number == reader.first_legacy_line:
            yield encoding_warning(number, text)
        statement = cached(text) or _statement(text)
        if statement is not None:
            yield new_line(ast.Line, (number, text, statement, None, 0, False))


def statement_of(text: str) -> ast.Statement | None:
    """The statement on a line, from the cache of parsed lines if it is there."""
    return _cache.get(text) or _statement(text)


def _statement(text: str) -> ast.Statement | None:
    code, hash_mark, _ = text.partition("#")
    if len(text) <= MAX_LINE_LENGTH:
        if not code.strip(" "):
            return None
        if hash_mark:
            # After a whole choice a # can only start a comment, so what it says cannot matter.
            choice = statement_of(code)
            if type(choice) is ast.PlayerChoice:
                return choice
    statement = parse_line(text).statement
    if statement is not None and len(text) <= _CACHED_LENGTH:
        if len(_cache) >= _CACHED_LINES:
            _cache.clear()
        _cache[text] = statement
    return statement
