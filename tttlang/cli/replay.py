import sys
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.picking import pick_game, report, reviewed
from tttlang.cli.reporter import Reporter, source_name
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.game.diagram import board_text
from tttlang.game.marks import Marks
from tttlang.game.timeline import Timeline
from tttlang.game.words import counted
from tttlang.language.diagnostics import first_error
from tttlang.render.colour import is_interactive, painter
from tttlang.render.report import heading, move_words, result_text


def command(
    file: options.File,
    game: options.GameNumber = None,
    at: Annotated[
        int | None, typer.Option("--at", min=0, help="Print the position after this many moves.")
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option("--delay", min=0, max=3600, help="Play by itself, with these seconds a move."),
    ] = None,
    assumed: options.Reading = NO_ASSUMPTIONS,
    review: options.Reviewed = False,
) -> None:
    """Step through a recorded game."""
    with Reporter() as reporter:
        picked = pick_game(reporter, file, game, assumed)
        record, source = picked.record, source_name(file)
        marks = reviewed(record.game) if record and review else Marks()
        if record and at is not None and at > record.game.move_count:
            moves = counted(record.game.move_count, "move" if picked.closed else "legal move")
            reporter.complain(f"there is no move {at}: the game has {moves}")
        elif record and at is None and file != "-" and is_interactive():
            from tttlang.terminal.replay import ReplayScreen

            fault = first_error(picked.diagnostics)
            ReplayScreen(source, record, fault, delay, marks).run()
        elif record:
            paint, timeline = painter(sys.stdout), Timeline(record.game)
            print(heading(source, record.number, record.game, paint))
            for count in range(record.game.move_count + 1) if at is None else [at]:
                position = timeline.go(count)
                print(
                    f"\n{move_words(position)}{marks.after(count)}\n{board_text(position, paint)}"
                )
            if timeline.at_end and picked.closed:
                print(f"\n{result_text(record.game, record.tags, paint)}")
            if timeline.at_end and marks.summary:
                print(marks.summary)
        report(reporter, file, picked)
