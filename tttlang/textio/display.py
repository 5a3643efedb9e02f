"""Text on a terminal: its width, its style, and keeping users' text from steering it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from tttlang.textio.characters import REFUSED_CHARACTER

if TYPE_CHECKING:
    pass

Paint: TypeAlias = Callable[[str, str], str]
"""Takes text and a style such as "bold red", and gives what to write."""


def plain(text: str, style: str) -> str:
    return text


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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
