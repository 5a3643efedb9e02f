"""`ttt audit`: asks bots for their move in every position, and judges each by the solver."""

import json
import sys
from contextlib import closing
from typing import Annotated

import typer

from tttlang.arena.audit.findings import Findings
from tttlang.arena.audit.report import GRADEBOOK_COLUMNS, findings_data, findings_text
from tttlang.arena.audit.run import MOST_POSITIONS, Audit, TooLarge
from tttlang.arena.errors import explaining_bad_values
from tttlang.arena.setup.settings import Settings
from tttlang.cli import match_results, options
from tttlang.cli.inputs import GameInput
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, NO_ANSWER, Reporter
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.textio.spreadsheet import SafeCsv

_SECONDS_A_SAMPLE = 0.5


def command(
    entrants: Annotated[
        list[str],
        typer.Argument(
            metavar="ENTRANT...",
            help="A bot's spec, py:FILE:FUNCTION, pbrain:COMMAND or a folder of .py bots. "
            "NAME=SPEC gives a name.",
        ),
    ],
    kind: options.KindOfGame = DEFAULT_READ_OPTIONS,
    players: options.Players = None,
    rows: options.Position = None,
    sample: Annotated[
        int | None,
        typer.Option(
            "--sample",
            metavar="N",
            min=1,
            max=MOST_POSITIONS,
            help="Ask in only so many positions.",
        ),
    ] = None,
    seed: options.Seed = None,
    move_time: Annotated[
        float | None, typer.Option("--move-time", metavar="SECONDS", help="For a bot's move.")
    ] = None,
    start_time: Annotated[
        float, typer.Option("--start-time", metavar="SECONDS", help="For a program to start.")
    ] = Settings.start_time,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", metavar="N", help="Programs at once [one a core, up to 8]."),
    ] = None,
    solve_time: Annotated[
        float | None,
        typer.Option(
            "--solve-time",
            metavar="SECONDS",
            min=0.001,
            max=1e7,
            help=f"To solve a position [{DEFAULT_SECONDS:g}; in a sample, {_SECONDS_A_SAMPLE}].",
        ),
    ] = None,
    memory: options.Memory = DEFAULT_MEMORY,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a bot.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="A gradebook, with a row a bot.")] = False,
) -> None:
    """Test bots in every position that they can reach."""
    with Reporter() as reporter, match_results.reporting_errors(reporter, as_json):
        if as_json and as_csv:
            reporter.fail("give --json or --csv, not both")
        start = GameInput(read_options=kind, rows=rows).position(reporter, players)
        with explaining_bad_values():
            settings = Settings(seed=seed, move_time=move_time, start_time=start_time, jobs=jobs)
        limit = Limit(solve_time or (_SECONDS_A_SAMPLE if sample else DEFAULT_SECONDS), memory)
        try:
            audit = Audit(entrants, start, settings, limit, sample)
        except TooLarge as error:
            reporter.fail(f"{error}; give --sample N, or start from a --position")
        gradebook = SafeCsv(sys.stdout, GRADEBOOK_COLUMNS) if as_csv else None
        done = 0

        def show_progress(found: Findings) -> None:
            if progress.is_due():
                progress.update(done, f"{found.entrant.name}: {found.positions:,} positions")

        with (
            LateProgress(len(audit.entrants)) as progress,
            closing(audit.findings(show_progress)) as each_found,
        ):
            for found in each_found:
                progress.hide()
                reporter.note_status({True: 0, False: FAILED, None: NO_ANSWER}[found.ok])
                if gradebook:
                    gradebook.add(map(findings_data(found).get, GRADEBOOK_COLUMNS))
                elif as_json:
                    print(json.dumps(findings_data(found)))
                else:
                    print("\n" * bool(done) + findings_text(found), end="")
                sys.stdout.flush()
                done += 1
