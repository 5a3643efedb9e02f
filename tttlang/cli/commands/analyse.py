"""`ttt analyse`: shows the best moves of a position."""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.findings import prefix, print_finding
from tttlang.cli.inputs import GameInput
from tttlang.cli.option_groups import Group
from tttlang.cli.reporter import FAILED, USAGE, Reporter
from tttlang.engine.analysis import DEFAULT_COUNT, analyse
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.interface import DEFAULT_MEMORY
from tttlang.game import Game
from tttlang.game.row_numbers import FROM_BOTTOM, counting_rows
from tttlang.render.analysis import analysis_data, analysis_text, candidates_text
from tttlang.render.colour import painter
from tttlang.textio.display import Paint, counted, printable


def command(
    given: Annotated[GameInput, Group(GameInput, without=("state",))],
    back: Annotated[
        int, typer.Option("--back", min=0, metavar="N", help="Take back the last N moves first.")
    ] = 0,
    count: Annotated[
        int, typer.Option("--top", min=1, max=99, help="How many moves to show.")
    ] = DEFAULT_COUNT,
    seconds: Annotated[
        float | None,
        typer.Option("--time", min=0.001, max=1e7, help="Seconds for each position [2]."),
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option("--nodes", min=1, help="Positions to search. Alone, it is repeatable."),
    ] = None,
    as_json: options.Json = False,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Show the best moves of a position, with their chances and lines.

    Each game of a file is analysed as it stands. Without one, the game is gomoku unless
    the options say otherwise.
    """
    paint, source = painter(sys.stdout), given.source
    if given.file is None:
        kind = given.read_options.as_gomoku(has_size=given.rows is not None)
        given = given._replace(read_options=kind)
    search = partial(analyse, seconds=seconds, nodes=nodes, memory=memory, threads=threads)
    with Reporter() as reporter:
        for record in given.records(reporter):
            if back > (made := record.game.move_count):
                reporter.message(
                    f"ttt: {printable(prefix(source, record))}--back {back} goes past the start, "
                    f"since the game has {counted(made, 'move')}; analysing from the start"
                )
            record = record._replace(game=_taken_back(record.game, back))
            record = given.after_moves(reporter, record)
            game = record.game
            seen: list[Analysis] = []
            try:
                with _live(game, seen, paint, not as_json):
                    seen.append(search(game, count, on_update=seen.append))
            except ValueError as error:
                is_over = source and game.outcome
                advice = "; --back N takes moves back" if is_over else ""
                message = f"{prefix(source, record)}{error}{advice}"
                reporter.error(message, FAILED if source else USAGE)
            finally:
                # After Ctrl-C too, with what had been found by then.
                if seen and as_json:
                    print_finding(source, record, analysis_data(game, seen[-1]))
                elif seen:
                    print_finding(source, record, analysis_text(game, seen[-1], paint))


def _taken_back(game: Game, moves: int) -> Game:
    wanted = max(0, game.move_count - moves)
    while game.move_count > wanted:
        game = game.undo()
    return game


def _live(
    game: Game, seen: list[Analysis], paint: Paint, wanted: bool
) -> AbstractContextManager[object]:
    """A block during which a terminal shows the latest of the findings, as they come in."""
    if not (wanted and sys.stdout.isatty()):
        return nullcontext()
    from rich.live import Live
    from rich.text import Text

    from_bottom = FROM_BOTTOM.get()

    def latest() -> Text:
        with counting_rows(from_bottom):  # Rich calls this from a thread of its own.
            text = candidates_text(game, seen[-1], paint) if seen else ""
        return Text.from_ansi(text, no_wrap=True)

    return Live(get_renderable=latest, transient=True, refresh_per_second=8)
