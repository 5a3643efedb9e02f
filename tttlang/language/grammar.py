"""Loads grammar/tttlang.lark into Lark."""

from functools import cache
from pathlib import Path

from lark import Lark, UnexpectedInput


@cache
def lark_parser(in_shell: bool) -> Lark:
    """Lark's parser for one line of a script, or of the shell."""
    # The grammar is installed inside the package, but in a checkout it stands beside it.
    package = Path(__file__).parent.parent
    home = package if (package / "grammar").is_dir() else package.parent
    grammar = (home / "grammar" / "tttlang.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start="shell_line" if in_shell else "line")


def parses(text: str) -> bool:
    """Whether the grammar takes the line, whose spaces are plain."""
    try:
        lark_parser(False).parse(text)
    except UnexpectedInput:
        return False
    return True
