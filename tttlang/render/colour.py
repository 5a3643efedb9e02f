"""Colour, where the terminal can show it."""

import os
import sys
from functools import cache
from typing import TextIO

from tttlang.game.display import Paint, plain


def coloured(text: str, style: str) -> str:
    before, after = _codes(style)
    return f"{before}{text}{after}"


@cache
def _codes(style: str) -> tuple[str, str]:
    # Styles alone, without Rich's Console, which would add a quarter to the start-up time.
    from rich.style import Style

    before, after = Style.parse(style).render("|").split("|")
    return before, after


def painter(stream: TextIO) -> Paint:
    if os.environ.get("NO_COLOR"):
        return plain
    capable = stream.isatty() and os.environ.get("TERM") != "dumb"
    return coloured if capable or os.environ.get("FORCE_COLOR") else plain


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
