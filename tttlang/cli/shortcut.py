"""Reads the simplest command lines without Typer.

To convert even one value Typer loads Pydantic, which takes longer than running a small script.
File names and on-off flags need no converting. Anything else, mistakes included, goes to Typer.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any, get_args


def plain_arguments(command: Callable[..., None], words: list[str]) -> dict[str, Any] | None:
    """The command's arguments, or None if it takes Typer to work them out."""
    parameters = list(signature(command).parameters.values())
    flags = {
        "--" + each.name.removeprefix("as_").replace("_", "-"): each.name
        for each in parameters
        if each.default is False
    }
    arguments: dict[str, Any] = {flags[word]: True for word in words if word in flags}
    paths = [word for word in words if word not in flags]
    required = [each for each in parameters if each.default is each.empty]
    if not (paths or required):
        return arguments
    takes_paths = [get_args(each.annotation)[0] for each in required] == [list[str]]
    if paths and takes_paths and all(path == "-" or path[:1] != "-" for path in paths):
        return arguments | {required[0].name: paths}
    return None
