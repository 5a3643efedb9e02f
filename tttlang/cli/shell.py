import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.interpreter.limits import Limits
from tttlang.language.lines import LineReader
from tttlang.render.colour import is_interactive
from tttlang.terminal.repl import Shell


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Go on from this file's last game.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Bring back the last game that was not saved.")
    ] = False,
    assumed: options.Reading = NO_ASSUMPTIONS,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
) -> None:
    """Type statements and short moves, and see the board after each."""
    shell = Shell(assumed, Limits(solve_time, memory))
    with Reporter() as reporter:
        if file and resume:
            reporter.give_up("give a file or --resume, not both")
        if is_interactive():
            shell.greet()
        if resume and not shell.resume():
            reporter.give_up("there is no unsaved game to resume")
        if file:
            for source, stream in reporter.each_file([file]):
                with reporter.reading(source):
                    if not shell.load_stream(stream, source):
                        reporter.note_status(FAILED)
        if reporter.status:
            return
        if is_interactive():
            from tttlang.terminal.prompt import converse

            converse(shell)
        else:
            with reporter.reading("<stdin>"):
                shell.take_all(LineReader(sys.stdin.buffer))
            reporter.note_status(FAILED if shell.failed else 0)
