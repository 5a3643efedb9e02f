"""Text as a person at the prompt sees it: in lines that fit, and with no unseen line numbers."""

import re
import shutil

from tttlang.language.diagnostics import Diagnostic
from tttlang.textio.display import Paint, width

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_GUTTER = re.compile(r"  [0 ] \|")


def terminal_columns() -> int:
    """How many columns a line may take. The last is left free, since some terminals wrap at it."""
    return max(20, shutil.get_terminal_size().columns - 1)


def fitted(text: str, hanging: int = 0) -> str:
    """The text with its long lines broken between words, and their rest indented by `hanging`."""
    columns, lines = terminal_columns(), []
    for line in text.split("\n"):
        indent = line.removesuffix(line.lstrip(" "))
        first, *words = line.removeprefix(indent).split(" ")
        lines.append(indent + first)
        for word in words:
            if width(_COLOUR_CODE.sub("", f"{lines[-1]} {word}")) <= columns:
                lines[-1] += f" {word}"
            elif word:
                lines.append(indent + " " * hanging + word)
    return "\n".join(lines)


def fitted_diagnostic(diagnostic: Diagnostic, paint: Paint) -> str:
    """A diagnostic in lines that fit. One about a typed line, whose number is 0, names no place."""
    heading, *excerpt = diagnostic.painted(paint).split("\n")
    help = [fitted(excerpt.pop(), len("help: "))] if diagnostic.help else []
    if not diagnostic.line:
        heading = heading.partition(": ")[2]
        excerpt = [_GUTTER.sub("  |", row, count=1) for row in excerpt]
    return "\n".join([fitted(heading, 2), *excerpt, *help])
