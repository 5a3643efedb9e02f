"""Cuts a script into one block of text for each game, and changes no byte of it."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tttlang.textio.decoding import BOM

_GAME_LINE = re.compile(rf"[\s{BOM}]*GAME\b", re.I)
_NEWLINE = re.compile("\r\n|\r|\n")
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Style(NamedTuple):
    """How a file was saved, so that what is added to it can be saved alike."""

    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def of(cls, path: Path) -> "Style":
        with path.open("rb") as stream:
            return cls.read(stream)

    @classmethod
    def read(cls, stream: BinaryIO) -> "Style":
        """It is asked before every game is added, so it reads no more than it must."""
        for size in (256, 1 << 16):
            stream.seek(0)
            start = stream.read(size)
            encoding = _WIDE.get(start[:2], "utf-8")
            text = start.decode(encoding, "replace")
            newline = _NEWLINE.search(text)
            if newline and newline.end() < len(text):  # A CR at the very end may have its LF next.
                break
        return cls(encoding, newline[0] if newline else "\n")

    @property
    def errors(self) -> str:
        """Lets bytes of any other encoding through as they are."""
        return "surrogateescape" if self.encoding == "utf-8" else "strict"

    def as_it_was(self, text: str) -> bytes:
        return text.encode(self.encoding, self.errors)

    def as_new(self, text: str) -> bytes:
        return self.as_it_was(text.replace("\n", self.newline))


class Block(NamedTuple):
    first_line: int
    lines: list[str]
    """Each with its own line ending."""
    is_last: bool

    @property
    def text(self) -> str:
        return "".join(self.lines)


def is_comment(line: str) -> bool:
    return line.removeprefix(BOM).lstrip().startswith("#")


def is_statement(line: str) -> bool:
    return bool(line.removeprefix(BOM).strip()) and not is_comment(line)


def blocks(path: Path, style: Style, heading: re.Pattern[str]) -> Iterator[Block]:
    """What stands before the first game, and then each game.

    The comments that touch a GAME line from above go with that game, as does one blank line above
    those. The line that matches `heading` is no such comment. All else goes with what it follows.
    """
    first_line, lines = 1, list[str]()
    with path.open(encoding=style.encoding, errors=style.errors, newline="") as stream:
        for line in stream:
            if _GAME_LINE.match(line):
                cut = len(lines)
                while cut and is_comment(lines[cut - 1]) and not heading.search(lines[cut - 1]):
                    cut -= 1
                cut -= cut > 0 and lines[cut - 1].isspace()
                yield Block(first_line, lines[:cut], False)
                first_line, lines = first_line + cut, lines[cut:]
            lines.append(line)
    yield Block(first_line, lines, True)
