"""The commands, one module each: arguments in, a library call, an exit status out."""

from collections.abc import Callable
from importlib import import_module

# Each is a module of this package with a function named `command`. The help has these headings.
COMMAND_GROUPS = {
    "The language": ("run", "check", "shell", "fmt", "parse", "lsp"),
    "Playing and records": ("play", "gui", "replay", "convert", "find"),
    "Studying a game": ("solve", "review", "tree", "enumerate", "puzzles", "analyse"),
    "Bots": ("bots", "audit", "match", "rate", "openings", "brain"),
}
COMMANDS = tuple(name for names in COMMAND_GROUPS.values() for name in names)
OTHER_SPELLINGS = {"analyze": "analyse"}


def load(name: str) -> Callable[..., None]:
    """The function of the command with this name. Its docstring is the command's help."""
    command: Callable[..., None] = import_module(f"tttlang.cli.commands.{name}").command
    return command
