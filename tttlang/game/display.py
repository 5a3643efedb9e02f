"""Text on a terminal: its width, its style, and keeping users' text from steering it."""

from collections.abc import Callable
from typing import TypeAlias

from tttlang.game.text import REFUSED_CHARACTER

Paint: TypeAlias = Callable[[str, str], str]
"""Takes text and a style such as "bold red", and gives what to write."""

_SEAT_COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")


def plain(text: str, style: str) -> str:
    return text


def seat_style(seat: int) -> str:
    shade = "bright_" if seat // len(_SEAT_COLOURS) % 2 == 0 else ""
    return f"bold {shade}{_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}"


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(printable(text))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def printable(text: str) -> str:
    """The text with a mark in place of each character that a terminal would obey."""
    return REFUSED_CHARACTER.sub("\ufffd", text)


def printable_line(text: str) -> str:
    """As `printable`, for a line of a file, whose tabs are harmless."""
    return "\t".join(map(printable, text.split("\t")))
