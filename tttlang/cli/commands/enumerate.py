"""`ttt enumerate`: lists or counts every game from a position, or labels every position."""

import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import (
    GameInput,
)
from tttlang.cli.reporter import NO_ANSWER, Reporter
from tttlang.engine.enumeration import Total, count_games, csv_chunks, has_more_games_than
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, Limit, NoAnswer
from tttlang.engine.positions import (
    has_more_positions_than,
    positions_that_fit,
    reachable_positions,
)
from tttlang.engine.shared_solver import SharedSolver
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.game import Game
from tttlang.render.position_data import cells_text, moves_text, position_text
from tttlang.textio.spreadsheet import SafeCsv

_MOST_ROWS = 10**9
_POSITION_COLUMNS = ("position", "mover", "winner", "plies", "best", "moves")


def command(
    kind: options.KindOfGame = DEFAULT_READ_OPTIONS,
    players: options.Players = None,
    state: options.State = None,
    rows: options.Position = None,
    count: Annotated[
        bool, typer.Option("--count", help="Only the totals, by length and winner.")
    ] = False,
    positions: Annotated[
        bool, typer.Option("--positions", help="Each position, with what perfect play gives.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=0, help="Stop after this many rows.")
    ] = None,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
) -> None:
    """List every possible game or position as CSV."""
    with Reporter() as reporter:
        game = GameInput(read_options=kind, state=state, rows=rows).position(reporter, players)
        if count and positions:
            reporter.fail("give --count or --positions, not both")
        elif positions:
            _print_positions(reporter, game, limit, Limit(solve_time, memory))
        elif count and limit is not None:
            reporter.fail("--count counts every game, so it takes no --limit")
        elif count:
            try:
                _print_totals(game, count_games(game, seconds=solve_time, memory=memory))
            except NoAnswer as error:
                reporter.error(f"{error}; see --memory and --solve-time", NO_ANSWER)
        elif limit is None and has_more_games_than(game, _MOST_ROWS):
            reporter.fail("that is over a billion games; give --limit N, or try --count")
        else:
            for chunk in csv_chunks(game, limit):
                sys.stdout.write(chunk.decode())


def _print_positions(reporter: Reporter, start: Game, rows: int | None, limit: Limit) -> None:
    if len(start.players) != 2:
        reporter.fail(f"--positions is for two players, and this game has {len(start.players)}")
    most = positions_that_fit(start, limit.memory)
    too_many = f"there are over {most:,} positions, more than fit in --memory"
    if (rows is None or rows > most) and has_more_positions_than(start, most):
        reporter.fail(f"{too_many}; give a --limit below that, or start from a --position")
    solver, table = SharedSolver(start, limit), SafeCsv(sys.stdout, _POSITION_COLUMNS)
    for number, game in enumerate(reachable_positions(start)):
        if number == rows:
            return
        if number == most:
            reporter.fail(f"{too_many}, so the list is not whole", NO_ANSWER)
        try:
            winner, plies, best = solver.perfect_play(game)
        except NoAnswer as error:
            reporter.fail(f"row {number + 1}: {error}; see --memory and --solve-time", NO_ANSWER)
        mover = game.to_move and game.number_of(game.to_move)
        result = game.number_of(winner) if winner else 0
        table.add([position_text(game), mover, result, plies, cells_text(best), moves_text(game)])


def _print_totals(game: Game, totals: tuple[Total, ...]) -> None:
    winners = [*game.players, None]
    lengths = sorted({total.moves for total in totals})
    games = {(total.moves, total.winner): total.games for total in totals}
    counts = [[games.get((moves, winner), 0) for winner in winners] for moves in lengths]
    counts.append([sum(column) for column in zip(*counts, strict=True)])
    rows = [["moves", *(player.name for player in game.players), "draw", "all"]]
    for label, row in zip([*lengths, "all"], counts, strict=True):
        rows.append([str(label), *map(str, row), str(sum(row))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for cells in rows:
        print("  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)))
