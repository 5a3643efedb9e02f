"""`ttt solve`: gives the result of perfect play from a position."""

import sys
import time
from collections.abc import Sequence
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.findings import annotated_output, prefix, print_finding
from tttlang.cli.inputs import NO_INPUT, FileOrPosition
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, NO_ANSWER, Reporter
from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer, Solution
from tttlang.engine.proof_lines import MAIN_BRANCHES, explain
from tttlang.engine.solver import LengthUnknown, PartlySolved, solve_within
from tttlang.formats.annotate import proof_record
from tttlang.game import Game, Move
from tttlang.render.colour import painter
from tttlang.render.solution import cells_text, solution_data, solution_text


def command(
    given: FileOrPosition = NO_INPUT,
    as_all: Annotated[bool, typer.Option("--all", help="The value of every legal cell.")] = False,
    fastest: Annotated[
        bool, typer.Option("--fastest", help="Find the fastest win too, and its length.")
    ] = False,
    with_line: Annotated[
        bool, typer.Option("--line", help="Give the winning line in JSON too.")
    ] = False,
    proof: Annotated[
        str | None,
        typer.Option(
            "--proof", metavar="FILE", help="Save the proof's main branches as variations."
        ),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Say who wins with perfect play, and give a best move.

    Each game of a file is solved as it stands.
    """
    paint, limit = painter(sys.stdout), Limit(solve_time, memory, threads)
    if as_all and (with_line or proof):
        raise typer.BadParameter("it goes with neither --line nor --proof", param_hint="--all")
    # Playing the line out costs time, which a file of many positions to label can do without.
    branches = MAIN_BRANCHES if proof else () if with_line or not (as_json or as_all) else None
    source, inputs = given.source, [given.file] if given.file else []
    with Reporter() as reporter, annotated_output(reporter, proof, inputs, force) as save:
        for record in given.records(reporter, engine_factory(limit)):
            where = prefix(source, record)
            if len(record.game.players) != 2:
                reporter.error(f"{where}solving is for two players only", FAILED)
                continue
            record = given.after_moves(reporter, record)
            game = record.game
            try:
                solution, line = _solve(game, limit, as_all, fastest, branches)
            except NoAnswer as error:
                if isinstance(error, PartlySolved) and error.cells and not as_json:
                    print_finding(source, record, cells_text(game, error.cells, paint))
                lack = "not every cell was solved" if as_all else "no answer"
                if isinstance(error, LengthUnknown):
                    lack = f"{error.winner} wins, but the fastest way was not found"
                message = f"{where}{lack} in {solve_time:g} s; --solve-time allows more"
                reporter.error(message, NO_ANSWER)
                continue
            if as_json:
                data = solution_data(game, solution, as_all, fastest)
                if branches is not None:
                    data["line"] = [move.choice.point for move in line]
                print_finding(source, record, data)
            else:
                print_finding(source, record, solution_text(game, solution, line, paint))
            if save:
                save(proof_record(record, solution, line), source or "")


def _solve(
    game: Game, limit: Limit, all_cells: bool, fastest: bool, branches: Sequence[int] | None
) -> tuple[Solution, Sequence[Move]]:
    """The solution, with a progress bar, and the line that proves it unless `branches` is None."""
    start = time.monotonic()

    def show_progress(nodes: int, proved: str) -> None:
        if progress.is_due():
            label = f"of the time allowed; {nodes:,} positions"
            progress.update(time.monotonic() - start, f"{label}\n{proved}".rstrip())

    with LateProgress(limit.seconds) as progress:
        if branches is None or game.outcome:
            return solve_within(game, limit, all_cells, show_progress, fastest), ()
        return explain(game, limit, branches, show_progress, fastest)
