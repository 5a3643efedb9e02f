"""Writes whole lines of a script: a statement with its comment."""

from tttlang.language import ast
from tttlang.language.quoting import quoted
from tttlang.textio.characters import PLAIN_SPACES

INDENT = "  "


def format_line(statement: ast.Statement | None, comment: str | None) -> str:
    """Write a line that has a statement, a comment, both or neither."""
    if statement is None or comment is None:
        return str(statement) if statement else comment or ""
    code = str(statement)
    # After bare text only "# " starts a comment, so "#note" needs the text quoted.
    if comment.translate(PLAIN_SPACES)[1:2] not in ("", " "):
        match statement:
            case ast.Note(text=text) | ast.Tag(value=text) | ast.PlayerName(name=text):
                code = code.removesuffix(str(text)) + quoted(text.value)
    return f"{code}  {comment}"


def keyword_of(statement: ast.Statement) -> str:
    """The word that the statement begins with."""
    return str(statement).split()[0]
