import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import after_moves, each_record, position
from tttlang.cli.reporter import FAILED, USAGE, Reporter, source_name
from tttlang.engine.gomoku.analyse import DEFAULT_COUNT, analyse
from tttlang.engine.gomoku.core import plays
from tttlang.engine.gomoku.results import Analysis
from tttlang.engine.interface import DEFAULT_MEMORY
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.render.analysis import analysis_data, analysis_text, candidates_text
from tttlang.render.colour import painter
from tttlang.render.report import heading
from tttlang.textio.display import Paint


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Analyse each game as it stands.")
    ] = None,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    moves: Annotated[
        str | None, typer.Option("--moves", help='Moves to play first, such as "h8 i9".')
    ] = None,
    back: Annotated[
        int, typer.Option("--back", min=0, metavar="N", help="Take back the last N moves first.")
    ] = 0,
    rows: options.Position = None,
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
    game: options.GameNumber = None,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Show the best moves of a five-in-a-row position, with their chances and lines."""
    paint, source = painter(sys.stdout), file and source_name(file)
    with Reporter() as reporter:
        records: Iterator[Record]
        if file is None:
            kind = read_options.as_gomoku(has_size=rows is not None)
            records = iter([Record(position(reporter, kind, rows=rows), {})])
        elif rows is None:
            records = each_record(reporter, file, game, read_options)
        else:
            reporter.give_up("give a file or --position, not both")
        for recorded, _, number in records:
            start = after_moves(reporter, _earlier(recorded, back), moves or "")
            seen: list[Analysis] = []
            try:
                with _live(seen, paint, not as_json) as show:
                    budget = {"nodes": nodes, "threads": threads}
                    seen.append(
                        analyse(
                            start, count, seconds=seconds, memory=memory, on_update=show, **budget
                        )
                    )
            except ValueError as error:
                where = f"{source}, game {number}: " if source else ""
                is_over = source and start.outcome and plays(start.rules)
                earlier = "; --back N takes moves back" if is_over else ""
                reporter.complain(f"{where}{error}{earlier}", FAILED if source else USAGE)
            finally:
                # After Ctrl-C too, with what had been found by then.
                if seen and as_json:
                    data = analysis_data(start, seen[-1])
                    print(json.dumps({"source": source, "game": number, **data}), flush=True)
                elif seen:
                    title = heading(source, number, start, paint) if source else str(start.rules)
                    text = analysis_text(start, seen[-1], paint)
                    print(f"{title}\n\n{text}{chr(10) * bool(source)}", flush=True)


def _earlier(game: Game, moves: int) -> Game:
    wanted = max(0, game.move_count - moves)
    while game.move_count > wanted:
        game = game.undo()
    return game


@contextmanager
def _live(seen: list[Analysis], paint: Paint, wanted: bool) -> Iterator[Callable[[Analysis], None]]:
    """Collects each depth's findings, and on a terminal shows the latest until the block ends."""
    if not (wanted and sys.stdout.isatty()):
        yield seen.append
        return
    from rich.live import Live
    from rich.text import Text

    def latest() -> Text:
        return Text.from_ansi(candidates_text(seen[-1], paint) if seen else "", no_wrap=True)

    with Live(get_renderable=latest, transient=True, refresh_per_second=8):
        yield seen.append
