"""The `ttt` command."""

import io
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Annotated

import typer

import tttlang
from tttlang.cli.shortcut import plain_arguments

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
    "brain",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from tttlang.engine.core.task import COMPILED

        engine = (
            "compiled engine" if COMPILED else "plain Python engine; a C compiler makes it fast"
        )
        print(f"ttt {tttlang.__version__} ({engine})")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A plain-text language for tic-tac-toe and its whole family.

    With no command, opens the shell.
    """


def _load(name: str) -> Callable[..., None]:
    command: Callable[..., None] = import_module(f"tttlang.cli.{name}").command
    return command


def build_app(only: str | None = None) -> typer.Typer:
    app = typer.Typer(
        add_completion=only is None,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in COMMANDS:
        if only in (None, name):
            app.command(name)(_load(name))
    return app


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped is a file, and our files are UTF-8. A terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def main() -> None:
    _prepare_streams()
    try:
        _dispatch()
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch() -> None:
    if len(sys.argv) == 1 and "_TTT_COMPLETE" not in os.environ:
        sys.argv.append("shell")
    first = sys.argv[1] if len(sys.argv) > 1 else None
    if first in COMMANDS:
        command = _load(first)
        if (arguments := plain_arguments(command, sys.argv[2:])) is not None:
            try:
                command(**arguments)
            except typer.Exit as ending:
                sys.exit(ending.exit_code)
            return
    # Loading only the command that was named keeps start-up short.
    build_app(first if first in (*COMMANDS, "--version") else None)(prog_name="ttt")
