"""Builds the Typer application, which reads every command line that the quick start cannot."""

from typing import Annotated

import typer

import tttlang
from tttlang.cli import options
from tttlang.cli.commands import COMMANDS, load
from tttlang.cli.help_pages import Command, Commands
from tttlang.cli.option_groups import spread


def _print_version(wanted: bool) -> None:
    if wanted:
        from tttlang.engine import COMPILED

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

    With no command, opens the shell. With a file in its place, runs it. `ttt help` explains a
    command or a statement, and `ttt help games` lists the named games.
    """


def build_app(first_word: str = "") -> typer.Typer:
    """The application, with only the command that `first_word` names, or else with them all."""
    # Loading only the command that was named keeps start-up short.
    only = first_word if first_word in (*COMMANDS, "--version", "--help", "-h") else None
    app = typer.Typer(
        cls=Commands,
        add_completion=only not in COMMANDS,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in COMMANDS:
        if only in (None, name):
            # The quick commands import these two only for their annotations.
            app.command(name, cls=Command)(spread(load(name), {"options": options, "typer": typer}))
    return app
