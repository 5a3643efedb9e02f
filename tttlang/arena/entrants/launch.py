"""Turns an entrant's spec into the command that starts its program."""

import os
import re
import shlex
from typing import NamedTuple

from tttlang.arena.entrants.bot_files import bot_function
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.entrants.parameters import split_spec
from tttlang.arena.processes import functions
from tttlang.engine.specs import BadBot, parse_spec

_FILE_AND_MORE = re.compile(r"(.+?\.py):.*[:,=].*", re.I | re.S)


class Launch(NamedTuple):
    """How to start an entrant's program, from any folder and on any worker."""

    command: tuple[str, ...]
    folder: str
    function: str = ""
    """The packed copy of a function that was given in place of a spec."""

    @property
    def files(self) -> list[str]:
        """The paths that the command's words may name, which no output may replace."""
        return [os.path.join(self.folder, word) for word in self.command]


def launch_of(entrant: Entrant) -> Launch:
    """Work out the command and folder of an entrant's program.

    A built-in bot has an empty command. Raises ValueError if the spec is malformed.
    """
    base = os.path.abspath(entrant.base)
    folder = os.path.join(base, entrant.folder) if entrant.folder else os.getcwd()
    rest = split_spec(entrant.spec)[0].partition(":")[2]

    def found(word: str) -> str | None:
        paths = (os.path.join(each, word) for each in (base, folder))
        return next((os.path.abspath(path) for path in paths if os.path.isfile(path)), None)

    if entrant.kind == "bot":
        _check_bot(entrant.spec)
        return Launch((), folder)
    if entrant.kind == "py":
        source, _, function = rest.rpartition(":")
        if not function.isidentifier() and (parts := _FILE_AND_MORE.fullmatch(rest)):
            function = bot_function(found(parts[1]) or parts[1]) or "FUNCTION"
            form = f"py:{parts[1]}:{function}:NAME=VALUE,NAME=VALUE"
            raise ValueError(f"to give parameters, write {entrant.spec} as {form}")
        if not (source and function.isidentifier()):
            source = "" if f"{source}:" == os.path.splitdrive(rest)[0] else source
            function = bot_function(found(rest) or rest) or "FUNCTION"
            raise ValueError(f"write {entrant.spec} as py:{source or rest or 'FILE.py'}:{function}")
        if source == functions.SOURCE:
            if entrant.function is None:
                raise ValueError(f"{entrant.spec} names no file or module")
            return Launch((source, function), folder, functions.packed(entrant.function))
        if source.lower().endswith(".py"):
            source = found(source) or source
        return Launch((source, function), folder)
    try:
        words = [rest] if found(rest) else _split(rest)
    except ValueError as error:
        raise ValueError(f"in {entrant.spec}: {str(error).lower()}") from None
    if not words:
        raise ValueError("pbrain: needs a command after it")
    program, *arguments = words
    path = found(program) or (found(f"{program}.exe") if os.name == "nt" else None)
    if path and (os.access(path, os.X_OK) or os.sep in program):
        program = path
    if folder != base:
        # As in "python brain.py", where the script is named from somewhere else than it runs.
        arguments = [found(word) or word for word in arguments]
    return Launch((program, *arguments), folder)


def _split(command: str) -> list[str]:
    return windows_words(command) if os.name == "nt" else shlex.split(command)


def windows_words(command: str) -> list[str]:
    """Split a command in which a backslash is part of a path, and an apostrophe may be.

    A whole word may stand in single quotes, because double ones are hard to get through a shell.
    """
    if command.count('"') % 2:
        raise ValueError("No closing quotation")
    words = re.findall(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)""", command)
    return [quoted or other.replace('"', "") for quoted, other in words]


def _check_bot(spec: str) -> None:
    """Check a built-in bot's spec, and offer the right spelling if it looks like a program's."""
    try:
        parse_spec(spec)
    except BadBot:
        source, _, function = spec.partition(".py:")
        if function or spec.endswith(".py"):
            path = f"{source}.py" if function else spec
            function = function or bot_function(path) or "FUNCTION"
            raise ValueError(f"write {spec} as py:{path}:{function}") from None
        if os.path.isfile(spec):
            raise ValueError(f"if {spec} is a Gomocup engine, write pbrain:{spec}") from None
        raise
