"""Text on a terminal: its width, its style, and keeping users' text from steering it."""

from collections.abc import Callable, Container, Iterator, Sequence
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


def table_lines(rows: Sequence[Sequence[str]], numbers: Container[int]) -> Iterator[str]:
    """Lay out rows in columns. Those of `numbers`, counted from 0, are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            text.rjust(widths[at]) if at in numbers else pad(text, widths[at])
            for at, text in enumerate(row)
        )


def printable(text: str) -> str:
    """Return the text with a mark in place of each character that a terminal would obey."""
    return REFUSED_CHARACTER.sub("\ufffd", text)


def printable_line(text: str) -> str:
    """Return a line of a file as `printable` does, but with its tabs, which are harmless."""
    return "\t".join(map(printable, text.split("\t")))


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 game" or "1,200 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
