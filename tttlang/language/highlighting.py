"""Finds the parts of a line that get a colour. The grammar decides, so no colour misleads."""

from typing import Literal, NamedTuple, TypeAlias

from tttlang.language.keywords import KEYWORDS
from tttlang.language.parser import scan

Kind: TypeAlias = Literal["keyword", "number", "string", "comment"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(KEYWORDS, "keyword"),
    **dict.fromkeys(
        ("NUMBER", "NEGATIVE", "SIZE", "CELL_NAME", "SHORT_CELL_NAME", "COLUMN"), "number"
    ),
    **dict.fromkeys(
        ("STRING", "TEXT", "SIGN", "KEY", "BOT_SPEC", "GAME_NAME", "SHAPE", "CODE"), "string"
    ),
    "COMMENT": "comment",
}


class Token(NamedTuple):
    """A part of a line that gets one colour: the characters `line[start:end]`."""

    kind: Kind
    start: int
    end: int


def tokens(line: str, *, in_shell: bool = False) -> list[Token]:
    """Find the coloured parts of a line. In a wrong line they end where it goes wrong."""
    return [
        Token(_KINDS[terminal], column - 1, column - 1 + length)
        for terminal, (column, length) in scan(line, in_shell=in_shell).tokens
        if terminal in _KINDS
    ]


def pieces(line: str, *, in_shell: bool = False) -> list[tuple[Kind | None, str]]:
    """The whole line, cut into its tokens and the plain text between them."""
    cut: list[tuple[Kind | None, str]] = []
    done = 0
    for kind, start, end in tokens(line, in_shell=in_shell):
        cut += [(None, line[done:start]), (kind, line[start:end])]
        done = end
    return [(kind, text) for kind, text in [*cut, (None, line[done:])] if text]
