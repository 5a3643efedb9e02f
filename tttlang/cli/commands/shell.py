"""`ttt shell`: reads statements as they are typed or piped."""

import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import (
    NO_INPUT,
    GameInput,
)
from tttlang.cli.option_groups import Group
from tttlang.cli.reporter import FAILED, Reporter, with_flags
from tttlang.engine import engine_factory
from tttlang.engine.interface import SOLVING
from tttlang.language.diagnostics import Diagnostic
from tttlang.render.colour import is_interactive, painter
from tttlang.terminal.shell.shell import Shell
from tttlang.terminal.shell.wrapping import fitted_diagnostic
from tttlang.textio.decoding import LineReader


def command(
    given: Annotated[GameInput, Group(GameInput, without=("number", "state", "moves"))] = NO_INPUT,
    resume: Annotated[
        bool, typer.Option("--resume", help="Bring back the last game that was not saved.")
    ] = False,
    limit: options.Solving = SOLVING,
) -> None:
    """Type statements and short moves, and see the board after each.

    With a file, it goes on from the last game.
    """
    with Reporter() as reporter:

        def report(diagnostic: Diagnostic) -> None:
            text = fitted_diagnostic if is_interactive() else Diagnostic.painted
            reporter.message(text(with_flags(diagnostic), painter(sys.stderr)))

        if (given.file is not None) + resume + (given.rows is not None) > 1:
            reporter.fail("give a file, --resume or --position, but only one")
        start = given.position(reporter) if given.describes_position and not resume else None
        shell = Shell(given.read_options, engine_factory(limit), report)
        shell.unsaved_notice += " ttt shell --resume brings it back."
        if is_interactive():
            shell.greet(start)
        if start:
            shell.set_up(start)
        if resume and not shell.resume():
            is_busy = shell.journal.found_one_in_use
            why = "the unsaved game is open in another shell" if is_busy else None
            reporter.fail(why or "there is no unsaved game to resume")
        if given.file:
            with reporter.required_file(given.file) as (source, stream):
                if not shell.load(stream.read(), source):
                    reporter.note_status(FAILED)
        if not reporter.status:
            try:
                _converse(shell, reporter)
            finally:
                shell.leave()


def _converse(shell: Shell, reporter: Reporter) -> None:
    if is_interactive():
        from tttlang.terminal.shell.prompt import converse

        converse(shell)
        return
    with reporter.reading("<stdin>"):
        shell.take_all(LineReader(sys.stdin.buffer))
    reporter.note_status(FAILED if shell.failed else 0)
