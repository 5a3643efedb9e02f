"""Who plays in a match, as named on the command line."""

import os
import shlex
import sys
from typing import Literal, NamedTuple

from tttlang.engine.specs import parse_spec
from tttlang.game.display import printable
from tttlang.game.text import MAX_NAME_LENGTH


class Entrant(NamedTuple):
    name: str
    text: str
    kind: Literal["bot", "py", "pbrain"]
    command: tuple[str, ...] = ()


def parse_entrants(texts: list[str]) -> tuple[Entrant, ...]:
    """Raises ValueError for one that names nothing. Each gets a name of its own."""
    entrants: list[Entrant] = []
    for text in texts:
        room = MAX_NAME_LENGTH - 4
        name = base = printable(text if len(text) <= room else f"…{text[1 - room :]}").strip()
        copies = 1
        while any(entrant.name == name for entrant in entrants):
            copies += 1
            name = f"{base} #{copies}"
        entrants.append(_entrant(name, text))
    return tuple(entrants)


def _entrant(name: str, text: str) -> Entrant:
    kind, _, rest = text.partition(":")
    if kind == "py":
        source, _, function = rest.rpartition(":")
        if not (source and function.isidentifier()):
            raise ValueError(f"write {text} as py:file.py:function or py:module:function")
        return Entrant(name, text, "py", (source, function))
    if kind == "pbrain":
        words = [rest] if os.path.isfile(rest) else shlex.split(rest, posix=os.name == "posix")
        if not words:
            raise ValueError("pbrain: needs a command after it")
        if os.path.isfile(words[0]) and os.access(words[0], os.X_OK):
            words[0] = os.path.abspath(words[0])
        return Entrant(name, text, "pbrain", tuple(words))
    parse_spec(text)
    return Entrant(name, text, "bot")


def python_command(entrant: Entrant) -> list[str]:
    # -P keeps the user's folder off the path until our own modules are loaded.
    return [sys.executable, "-P", "-m", "tttlang.arena.python_host", *entrant.command]
