"""How `ttt match` and `ttt rate` show their outcome."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Annotated

import typer

from tttlang.arena.errors import BadOpenings, MatchError
from tttlang.arena.ratings.summary import Summary
from tttlang.arena.setup.settings import Settings
from tttlang.cli.reporter import FAILED, Reporter, source_name

Report = Annotated[
    str | None, typer.Option("--report", metavar="FILE.html", help="Ratings and replays.")
]
Json = Annotated[bool, typer.Option("--json", help="The standings as one line.")]

_SETTING = re.compile(
    f"`(config|size|win_length|{'|'.join(each.name for each in fields(Settings))})`"
)


def show(summary: Summary | None, as_json: bool) -> None:
    """Print the summary, if there is one, as tables or as JSON."""
    if summary:
        print(json.dumps(summary.data()) if as_json else summary)


@contextmanager
def reporting_errors(reporter: Reporter, as_json: bool) -> Iterator[None]:
    """Report a MatchError, with its settings spelt as flags, after the games that it carries."""
    try:
        yield
    except BadOpenings as error:
        source = source_name(error.path)
        with reporter.reading(source):
            for diagnostic in error.diagnostics:
                reporter.diagnose(source, diagnostic)
        if not error.diagnostics:
            reporter.error(str(error), FAILED)
    except MatchError as error:
        show(error.summary, as_json)
        for problem in error.problems:
            reporter.error(_SETTING.sub(lambda name: f"--{name[1].replace('_', '-')}", problem))
