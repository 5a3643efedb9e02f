"""`ttt run`: runs each file, and prints its events as text or as JSON."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

from tttlang.cli.reporter import Reporter
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine import engine_factory
from tttlang.engine.interface import SOLVING
from tttlang.interpreter.events import Closed, Event
from tttlang.pipeline import run_file, run_in_steps
from tttlang.render.colour import painter
from tttlang.render.report import event_text

# The plainest command lines are run without Typer, so only the annotations name it.
if TYPE_CHECKING:
    import typer

    from tttlang.cli import options


def command(
    files: options.Files,
    as_json: options.Json = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Show each statement beside what it did.")
    ] = False,
    strict: options.Strict = False,
    read_options: options.Reading = DEFAULT_FLAGS,
    limit: options.Solving = SOLVING,
) -> None:
    """Run scripts and records, and show how each game stands."""
    paint, new_engine = painter(sys.stdout), engine_factory(limit)
    with Reporter(strict=strict) as reporter:
        for source, stream in reporter.each_file(files):
            if trace and not as_json:
                from tttlang.render.trace import trace_text

                steps = run_in_steps(stream, source, read_options, new_engine)
                for traced in reporter.without_diagnostics(
                    source, trace_text(source, steps, paint)
                ):
                    print(traced)
                continue
            events = run_file(stream, source, read_options, new_engine, move_events=False)
            for event in reporter.without_diagnostics(source, events):
                text = _json(source, event) if as_json else event_text(source, event, paint, False)
                if text:
                    print(text)


def _json(source: str, event: Event) -> str:
    """The line of JSON for a game that has ended. Other events have none."""
    if not isinstance(event, Closed):
        return ""
    from tttlang.formats.jsonl import json_line

    return json_line(source, event.record)
