import json
import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.picking import each_record
from tttlang.cli.reporter import Reporter, source_name
from tttlang.cli.reviewing import review_with_progress
from tttlang.engine.interface import DEFAULT_MEMORY, Limit
from tttlang.engine.reviewing import DEFAULT_SECONDS_A_MOVE
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.game.recorded import full_result_words
from tttlang.render.analysis import review_data, review_text
from tttlang.render.colour import painter
from tttlang.render.report import heading


def command(
    file: options.File,
    as_json: options.Json = False,
    game: options.GameNumber = None,
    move_time: Annotated[
        float, typer.Option("--move-time", min=0.001, max=86_400, help="Seconds for each move.")
    ] = DEFAULT_SECONDS_A_MOVE,
    assumed: options.Reading = NO_ASSUMPTIONS,
    memory: options.Memory = DEFAULT_MEMORY,
    threads: options.Threads = None,
) -> None:
    """Mark each move of a game, and name the one that lost it."""
    paint, source = painter(sys.stdout), source_name(file)
    with Reporter() as reporter:
        for played, tags, number in each_record(reporter, file, game, assumed):
            review = review_with_progress(played, Limit(move_time, memory, threads))
            if as_json:
                print(json.dumps({"source": source, "game": number, **review_data(played, review)}))
            else:
                print(
                    f"{heading(source, number, played, paint)}\n{full_result_words(played, tags)}."
                )
                print(f"\n{review_text(played, review, paint)}\n")
