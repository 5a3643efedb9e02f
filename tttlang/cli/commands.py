"""The list of commands."""

from collections.abc import Callable
from importlib import import_module

# Each is a module of this package with a function named `command`.
COMMANDS = (
    "run",
    "check",
    "fmt",
    "play",
    "gui",
    "shell",
    "replay",
    "convert",
    "solve",
    "review",
    "enumerate",
    "bots",
    "match",
    "rate",
    "brain",
)


def load(name: str) -> Callable[..., None]:
    command: Callable[..., None] = import_module(f"tttlang.cli.{name}").command
    return command
