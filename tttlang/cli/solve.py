import json
import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.picking import each_record
from tttlang.cli.positions import after_moves, position
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, NO_ANSWER, Reporter, source_name
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.engine.loading import built_in
from tttlang.engine.solving import Solution, solve_within
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.render.analysis import solution_data, solution_text
from tttlang.render.colour import painter
from tttlang.render.report import heading


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Solve each game as it stands.")
    ] = None,
    assumed: options.Reading = NO_ASSUMPTIONS,
    moves: Annotated[
        str | None, typer.Option("--moves", help='Moves to play first, such as "b2 a1".')
    ] = None,
    state: options.State = None,
    rows: options.Position = None,
    as_all: Annotated[bool, typer.Option("--all", help="The value of every free cell.")] = False,
    as_json: options.Json = False,
    game: options.GameNumber = None,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Say who wins with perfect play, and give a best move."""
    paint, limits = painter(sys.stdout), Limit(solve_time, memory)
    with Reporter() as reporter:
        records: Iterator[Record]
        if file is None:
            records = iter([Record(position(reporter, assumed, state=state, rows=rows), {})])
        elif state is None and rows is None:
            records = each_record(reporter, file, game, assumed, built_in(limits))
        else:
            reporter.give_up("give a file, --state or --position, but only one")
        source = file and source_name(file)
        for start, _, number in records:
            where = f"{source}, game {number}: " if source else ""
            if len(start.players) != 2:
                reporter.complain(f"{where}solving is for two players only", FAILED)
                continue
            if moves:
                start = after_moves(reporter, start, moves)
            try:
                solution = _solve(start, Limit(solve_time, memory, threads), as_all)
            except NoAnswer:
                message = f"{where}no answer in {solve_time:g} s; --solve-time allows more"
                reporter.complain(message, NO_ANSWER)
                continue
            if as_json:
                data = solution_data(start, solution, as_all)
                print(json.dumps({"source": source, "game": number, **data}))
            else:
                title = heading(source, number, start, paint) if source else str(start.rules)
                print(f"{title}\n\n{solution_text(start, solution, paint)}{chr(10) * bool(source)}")


def _solve(game: Game, limit: Limit, all_cells: bool) -> Solution:
    start = time.monotonic()

    def show_progress(nodes: int, cells: int) -> None:
        if progress.is_due():
            label = f"of the time allowed; {nodes:,} positions"
            progress.update(time.monotonic() - start, label + f", {cells} cells solved" * all_cells)

    with LateProgress(limit.seconds) as progress:
        return solve_within(game, limit, all_cells, show_progress)
