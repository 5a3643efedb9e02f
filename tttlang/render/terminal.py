"""Colour, width, and keeping users' text from steering the terminal."""

import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TextIO, TypeAlias

from tttlang.game.text import REFUSED_CHARACTER

Paint: TypeAlias = Callable[[str, str], str]
"""Takes text and a Rich style, and gives what to write."""

_SEAT_COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")


def plain(text: str, style: str) -> str:
    return text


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


def seat_style(seat: int) -> str:
    shade = "bright_" if seat // len(_SEAT_COLOURS) % 2 == 0 else ""
    return f"bold {shade}{_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}"


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def printable(text: str) -> str:
    """The text with a mark in place of each character that a terminal would obey."""
    return REFUSED_CHARACTER.sub("\ufffd", text)
