"""Checks the numbers, paths and commands that a match or an entrant is given."""

import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from tttlang.textio.characters import code_point
from tttlang.textio.files import PathName

# No system takes more than these: Linux of a path, and Windows of a command.
_LONGEST_PATH, _LONGEST_COMMAND = 4096, 32_767
_TOO_LONG_A_NAME = re.compile(r"[^/\\]{256}")


class Range(NamedTuple):
    """The least and most that a setting may be, and whether it must be a whole number."""

    least: float
    most: float
    whole: bool = False


SECONDS = Range(0.001, 86_400)
TIME_RANGES = {
    "move_time": SECONDS,
    "clock": SECONDS,
    "increment": SECONDS._replace(least=0),
    "grace": SECONDS._replace(least=0),
}


def check_ranges(values: Mapping[str, Any], ranges: Mapping[str, Range], spelling: str) -> None:
    """Check that each value is None or within its range, or raise ValueError.

    `spelling` is a format for a setting's name in the message.
    """
    for name, (least, most, whole) in ranges.items():
        value = values.get(name)
        is_number = type(value) is int or (isinstance(value, float) and not whole)
        if value is not None and not (is_number and least <= value <= most):
            kind = "a whole number" if whole else "a number"
            span = f"from {least:,} to {most:,}"
            raise ValueError(f"{spelling.format(name)} is {kind} {span}, not {value!r}")


def check_command(key: str, text: str, most: int = _LONGEST_COMMAND) -> None:
    """Check that the system could take the text, or raise a ValueError that names the key."""
    if len(text) > most:
        raise ValueError(f"{key} has {len(text):,} characters, and may have at most {most:,}")
    if "\0" in text:
        raise ValueError(f"{key} cannot hold a NUL character (U+0000)")
    try:
        os.fsencode(text)  # It takes the surrogates that stand for a real file name's odd bytes.
    except UnicodeEncodeError as error:
        character = code_point(text[error.start])
        raise ValueError(f"{key} cannot hold {character}, which no file's name can") from None


def check_path(key: str, path: PathName) -> None:
    """Check that a file could have the path, or raise a ValueError that names the key."""
    text = os.fsdecode(path)
    check_command(key, text, _LONGEST_PATH)
    if _TOO_LONG_A_NAME.search(text):
        raise ValueError(f"{key} has a file's or folder's name of over 255 characters")
