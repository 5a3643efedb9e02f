"""`ttt review`: judges each move of recorded games."""

import sys
from itertools import count
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.findings import annotated_output, print_finding
from tttlang.cli.inputs import GameInput
from tttlang.cli.paths import files_in_paths
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import Reporter, source_name
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.engine.reviewer.allowances import DEFAULT_NODES_A_MOVE
from tttlang.engine.reviewer.move_facts import move_facts
from tttlang.engine.reviewer.verdicts import Review, review_within
from tttlang.formats.annotate import reviewed_record
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.formats.registry import EXTENSIONS
from tttlang.game import Game
from tttlang.game.result_tags import describe_full_result
from tttlang.render.colour import painter
from tttlang.render.report import heading
from tttlang.render.review import (
    CSV_COLUMNS,
    ReviewMarks,
    marks_of,
    review_data,
    review_rows,
    review_text,
)
from tttlang.textio.spreadsheet import SafeCsv


def command(
    paths: options.Paths,
    as_json: options.Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="A row a move, for a study.")] = False,
    game: options.GameNumber = None,
    move_time: Annotated[
        float | None,
        typer.Option(
            "--move-time",
            min=0.001,
            max=86_400,
            help="Seconds for each move. Marks may then differ from run to run.",
        ),
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option(
            "--nodes",
            min=1,
            max=10**12,
            help=f"Positions for each move [default: {DEFAULT_NODES_A_MOVE}; more in a variant].",
        ),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option("--out", metavar="FILE", help="Save the games with notes and variations."),
    ] = None,
    force: options.Force = False,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Mark each move of a game, and name the one that lost it."""
    paint, limit = painter(sys.stdout), Limit(move_time, memory, threads, nodes=nodes)
    with Reporter() as reporter:
        if as_json and as_csv:
            reporter.fail("give --json or --csv, not both")
        files = files_in_paths(paths, EXTENSIONS, reporter, out)
        with annotated_output(reporter, out, files, force) as save:
            table = SafeCsv(sys.stdout, CSV_COLUMNS) if as_csv else None
            for path in files:
                source = source_name(path)
                for record in GameInput(path, read_options, game).records(reporter):
                    played, tags, number = record
                    review = _review_with_progress(played, limit)
                    if table or as_json:
                        data = review_data(played, review, move_facts(played, review, limit))
                        if table:
                            table.add(*review_rows(source, number, data))
                        else:
                            print_finding(source, record, data)
                    else:
                        print(heading(source, number, played, paint))
                        print(f"{describe_full_result(played, tags)}.")
                        print(f"\n{review_text(played, review, paint)}\n")
                    if save:
                        save(reviewed_record(record, review), source)


def _review_with_progress(game: Game, limit: Limit) -> Review:
    done = count(1)
    with LateProgress(game.move_count) as progress:
        return review_within(game, limit, lambda: progress.update(next(done), "reviewed"))


def default_review_marks(game: Game) -> ReviewMarks:
    """Review a game with the default limits, and give the marks for a replay to show."""
    return marks_of(game, _review_with_progress(game, Limit()))
