"""`ttt enumerate`: lists or counts every game that can be played from a position."""

import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import (
    GameInput,
)
from tttlang.cli.reporter import NO_ANSWER, Reporter
from tttlang.engine.enumeration import Total, count_games, csv_chunks, has_more_games_than
from tttlang.engine.interface import DEFAULT_MEMORY, DEFAULT_SECONDS, NoAnswer
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.game import Game

_MOST_ROWS = 10**9


def command(
    kind: options.KindOfGame = DEFAULT_READ_OPTIONS,
    players: options.Players = None,
    state: options.State = None,
    rows: options.Position = None,
    count: Annotated[
        bool, typer.Option("--count", help="Only the totals, by length and winner.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", min=0, help="Stop after this many rows.")
    ] = None,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
    memory: options.Memory = DEFAULT_MEMORY,
) -> None:
    """List every possible game as CSV, or count them."""
    with Reporter() as reporter:
        game = GameInput(read_options=kind, state=state, rows=rows).position(reporter, players)
        if count and limit is not None:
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
