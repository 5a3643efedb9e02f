"""Calls a command whose options are all text or on-off flags, without Typer's converting.

That would load Pydantic, which takes longer than a search of 100,000 games. The options are still
read from the command's annotations. Anything else, mistakes included, is left to Typer.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any, get_args

import typer

from tttlang.cli import options
from tttlang.cli.option_groups import spread

_MANY = list[str] | None


def call_with_text(function: Callable[..., None], words: list[str]) -> bool:
    """Call a command that takes paths first, and say whether Typer can be done without."""
    command = spread(function, {"options": options, "typer": typer})
    if (arguments := text_arguments(command, words)) is None:
        return False
    try:
        command(**arguments)
    except typer.BadParameter:  # It comes before any work, and Typer will put it into words.
        return False
    return True


def text_arguments(command: Callable[..., None], words: list[str]) -> dict[str, Any] | None:
    """The arguments of a command whose groups are spread, or None if it takes Typer to tell."""
    first, *others = signature(command).parameters.values()
    arguments = {first.name: [], **{each.name: each.default for each in others}}
    known = {}
    for each in others:
        kind, option = get_args(each.annotation)
        known[option.default] = each.name, kind  # In an annotation, `default` holds the flag.
    rest = iter(words)
    for word in rest:
        name, kind = known.get(word, ("", None))
        if not word.startswith("-"):
            arguments[first.name].append(word)
        elif kind is bool:
            arguments[name] = True
        elif kind in (str | None, _MANY) and (value := next(rest, None)) is not None:
            arguments[name] = [*(arguments[name] or []), value] if kind == _MANY else value
        else:
            return None
    return arguments if arguments[first.name] else None
