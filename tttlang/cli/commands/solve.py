import json
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import after_moves, each_record, position
from tttlang.cli.outputs import annotated_output
from tttlang.cli.progress import LateProgress
from tttlang.cli.quick_start import NO_OPTIONS
from tttlang.cli.reporter import FAILED, NO_ANSWER, Reporter, source_name
from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.engine.proof_lines import MAIN_BRANCHES, explain
from tttlang.engine.solver import PartlySolved, Solution, solve_within
from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.render.colour import painter
from tttlang.render.report import heading
from tttlang.render.solution import cells_text, proof_record, solution_data, solution_text


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Solve each game as it stands.")
    ] = None,
    read_options: options.Reading = NO_OPTIONS,
    moves: Annotated[
        str | None, typer.Option("--moves", help='Moves to play first, such as "b2 a1".')
    ] = None,
    state: options.State = None,
    rows: options.Position = None,
    as_all: Annotated[bool, typer.Option("--all", help="The value of every free cell.")] = False,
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
    game: options.GameNumber = None,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Say who wins with perfect play, and give a best move."""
    paint, limit = painter(sys.stdout), Limit(solve_time, memory, threads)
    if as_all and (with_line or proof):
        raise typer.BadParameter("it goes with neither --line nor --proof", param_hint="--all")
    # Playing the line out costs time, which a file of many positions to label can do without.
    branches = MAIN_BRANCHES if proof else () if with_line or not (as_json or as_all) else None
    inputs = [file] if file else []
    with Reporter() as reporter, annotated_output(reporter, proof, inputs, force) as save:
        records: Iterator[Record]
        if file is None:
            records = iter([Record(position(reporter, read_options, state=state, rows=rows), {})])
        elif state is None and rows is None:
            records = each_record(reporter, file, game, read_options, engine_factory(limit))
        else:
            reporter.give_up("give a file, --state or --position, but only one")
        source = file and source_name(file)
        for record in records:
            where = f"{source}, game {record.number}: " if source else ""
            if len(record.game.players) != 2:
                reporter.complain(f"{where}solving is for two players only", FAILED)
                continue
            if moves:
                record = record._replace(game=after_moves(reporter, record.game, moves))
            start, _, number = record
            title = heading(source, number, start, paint) if source else str(start.rules)
            gap = "\n" if source else ""
            try:
                solution, line = _solve(start, limit, as_all, branches)
            except NoAnswer as error:
                if isinstance(error, PartlySolved) and error.cells and not as_json:
                    print(f"{title}\n\n{cells_text(start, error.cells, paint)}{gap}")
                lack = "not every cell was solved" if as_all else "no answer"
                message = f"{where}{lack} in {solve_time:g} s; --solve-time allows more"
                reporter.complain(message, NO_ANSWER)
                continue
            if as_json:
                data = solution_data(start, solution, as_all)
                if branches is not None:
                    data["line"] = [move.choice.point for move in line]
                print(json.dumps({"source": source, "game": number, **data}))
            else:
                print(f"{title}\n\n{solution_text(start, solution, line, paint)}{gap}")
            if save:
                save(proof_record(record, solution, line), source or "")


def _solve(
    game: Game, limit: Limit, all_cells: bool, branches: Sequence[int] | None
) -> tuple[Solution, Sequence[Move]]:
    start = time.monotonic()

    def show_progress(nodes: int, cells: int) -> None:
        if progress.is_due():
            label = f"of the time allowed; {nodes:,} positions"
            progress.update(time.monotonic() - start, label + f", {cells} cells solved" * all_cells)

    with LateProgress(limit.seconds) as progress:
        if branches is None or game.outcome:
            return solve_within(game, limit, all_cells, show_progress), ()
        return explain(game, limit, branches, show_progress)
