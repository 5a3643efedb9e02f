"""Reads the simplest command lines without Typer.

To convert even one value Typer loads Pydantic, which takes longer than running a small script.
File names and on-off flags need no converting. Anything else, mistakes included, goes to Typer.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any

from tttlang.formats.options import OptionName, ReadOptions

QUICK_COMMANDS = ("run", "check", "fmt", "parse")
"""These take paths first, and spell each on-off flag as its parameter is named."""
BARE_COMMANDS = ("shell", "solve", "enumerate", "bots", "brain")
"""These can be called with no arguments, because their defaults are what Typer would give."""

_FLAGS = {
    "board": "--size {}",
    "win_length": "--win-length {}",
    "exact": "--exact",
    "rule": "--rule {}",
    "encoding": "--encoding {}",
}


def quick_arguments(command: Callable[..., None], words: list[str]) -> dict[str, Any] | None:
    """A quick command's arguments, or None if it takes Typer to work them out."""
    first, *others = signature(command).parameters.values()
    flags = {
        "--" + each.name.removeprefix("as_").replace("_", "-"): each.name
        for each in others
        if each.default is False
    }
    # After `--` every word is a path, even one that looks like an option.
    end = words.index("--") if "--" in words else len(words)
    paths = [word for word in words[:end] if word not in flags]
    if any(path != "-" and path.startswith("-") for path in paths):
        return None
    paths += words[end + 1 :]
    switched_on = {flags[word]: True for word in words[:end] if word in flags}
    return {first.name: paths} | switched_on if paths else None


def as_flags(settings: dict[OptionName, object]) -> str:
    """Spell settings as the options that give them, for a message that suggests them."""
    return " ".join(_FLAGS[name].format(value) for name, value in settings.items())


DEFAULT_FLAGS = ReadOptions(spell=as_flags)
"""What a command gets when no option says how to read a record."""
