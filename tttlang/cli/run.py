import json
import sys
from typing import Annotated

import typer

from tttlang.cli.options import Strict
from tttlang.cli.reporter import Reporter
from tttlang.interpreter.events import Closed, Moved
from tttlang.interpreter.script import Runner
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.lines import LineReader
from tttlang.language.parser import parse_lines
from tttlang.render.data import record_data
from tttlang.render.report import event_text
from tttlang.render.terminal import painter


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="- is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a game.")] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Draw the board after every move.")
    ] = False,
    strict: Strict = False,
) -> None:
    """Run scripts, and show how each game stands."""
    paint = painter(sys.stdout)
    with Reporter(strict=strict) as reporter:
        for source, stream in reporter.each_file(files):
            with reporter.reading(source):
                for event in Runner().events(parse_lines(LineReader(stream))):
                    if type(event) is Moved and not trace:
                        continue
                    if isinstance(event, Diagnostic):
                        reporter.diagnose(source, event)
                    elif as_json:
                        if isinstance(event, Closed):
                            print(json.dumps(record_data(source, event.record)))
                    elif text := event_text(source, event, paint, trace):
                        print(text)
