"""Reads the simplest command lines without Typer.

To convert even one value Typer loads Pydantic, which takes longer than running a small script.
File names and on-off flags need no converting. Anything else, mistakes included, goes to Typer.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any

from tttlang.formats.options import OptionName, ReadOptions

QUICK_COMMANDS = ("run", "check", "fmt")
BARE_COMMANDS = ("shell", "solve", "enumerate", "bots", "brain")
"""These can be called with no arguments, because their defaults are what Typer would give."""

_FLAGS = {
    "board": "--size {}",
    "win_length": "--win-length {}",
    "exact": "--exact",
    "rule": "--rule {}",
}


def plain_arguments(command: Callable[..., None], words: list[str]) -> dict[str, Any] | None:
    """The command's arguments, or None if it takes Typer to work them out."""
    first, *others = signature(command).parameters.values()
    flags = {
        "--" + each.name.removeprefix("as_").replace("_", "-"): each.name
        for each in others
        if each.default is False
    }
    paths = [word for word in words if word not in flags]
    if not paths or any(path != "-" and path.startswith("-") for path in paths):
        return None
    return {first.name: paths} | {flags[word]: True for word in words if word in flags}


def as_flags(settings: dict[OptionName, object]) -> str:
    return " ".join(_FLAGS[name].format(value) for name, value in settings.items())


NO_OPTIONS = ReadOptions(spell=as_flags)
