from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

from tttlang.cli.quick_start import NO_OPTIONS
from tttlang.cli.reporter import Reporter
from tttlang.engine import engine_factory
from tttlang.engine.interface import SOLVING
from tttlang.game.record import Record
from tttlang.interpreter.events import Closed
from tttlang.language.diagnostics import Diagnostic
from tttlang.pipeline import run_file
from tttlang.render.colour import painter
from tttlang.render.report import event_text

# The plainest command lines are run without Typer, so only the annotations name it.
if TYPE_CHECKING:
    import typer

    from tttlang.cli import options


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: options.Json = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Draw the board after every move.")
    ] = False,
    strict: options.Strict = False,
    read_options: options.Reading = NO_OPTIONS,
    limit: options.Solving = SOLVING,
) -> None:
    """Run scripts and records, and show how each game stands."""
    paint = painter(sys.stdout)
    with Reporter(strict=strict) as reporter:
        for source, stream in reporter.each_file(files):
            with reporter.reading(source):
                for event in run_file(stream, source, read_options, engine_factory(limit), trace):
                    if isinstance(event, Diagnostic):
                        reporter.diagnose(source, event)
                    elif as_json:
                        if isinstance(event, Closed):
                            print(_json_line(source, event.record))
                    elif text := event_text(source, event, paint, trace):
                        print(text)


def _json_line(source: str, record: Record) -> str:
    from tttlang.formats.jsonl import json_line

    return json_line(source, record)
