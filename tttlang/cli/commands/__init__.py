"""The commands, one module each: arguments in, a library call, an exit status out."""

from collections.abc import Callable
from importlib import import_module

# Each is a module of this package with a function named `command`.
COMMANDS = (
    "run",
    "check",
    "fmt",
    "lsp",
    "play",
    "gui",
    "shell",
    "replay",
    "convert",
    "solve",
    "analyse",
    "review",
    "enumerate",
    "bots",
    "puzzles",
    "tree",
    "match",
    "audit",
    "rate",
    "openings",
    "brain",
)
OTHER_SPELLINGS = {"analyze": "analyse"}


def load(name: str) -> Callable[..., None]:
    """The function of the command with this name. Its docstring is the command's help."""
    command: Callable[..., None] = import_module(f"tttlang.cli.commands.{name}").command
    return command
