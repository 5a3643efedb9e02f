"""Text on a terminal: its width, its style, and keeping users' text from steering it."""

from collections.abc import Callable
from typing import TypeAlias

from tttlang.textio.characters import REFUSED_CHARACTER

Paint: TypeAlias = Callable[[str, str], str]
"""Takes text and a style such as "bold red", and gives what to write."""


def plain(text: str, style: str) -> str:
    """Return the text without its style: the Paint for output that has no colour."""
    return text


def width(text: str) -> int:
    """Return how many columns the text takes on a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(printable(text))


def pad(text: str, columns: int) -> str:
    """Return the text with spaces after it, to fill so many columns."""
    return text + " " * (columns - width(text))


def printable(text: str) -> str:
    """Return the text with a mark in place of each character that a terminal would obey."""
    return REFUSED_CHARACTER.sub("\ufffd", text)


def printable_line(text: str) -> str:
    """Return a line of a file as `printable` does, but with its tabs, which are harmless."""
    return "\t".join(map(printable, text.split("\t")))


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 game" or "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
