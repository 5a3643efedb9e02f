"""`ttt replay`: steps through a recorded game, on a full screen or as plain text."""

import os
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.inputs import no_such_game
from tttlang.cli.reporter import Reporter
from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.interpreter.results import GameInFile
from tttlang.render.colour import is_interactive
from tttlang.render.review import ReviewMarks
from tttlang.terminal.replay.game_index import GameBrowser
from tttlang.terminal.replay.plain_text import print_replay
from tttlang.textio.display import counted, printable


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A script or record.")],
    game: options.GameNumber = None,
    at: Annotated[
        int | None, typer.Option("--at", min=0, help="Print the position after this many moves.")
    ] = None,
    delay: Annotated[
        float | None,
        typer.Option("--delay", min=0, max=3600, help="Play by itself, with these seconds a move."),
    ] = None,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    review: options.ReviewFlag = False,
) -> None:
    """Step through a recorded game."""
    with Reporter() as reporter:
        with reporter.required_file(file) as (source, stream):
            # A pipe can be read only once, and browsing reads again.
            data = None if file != "-" and os.path.isfile(file) else stream.read()
            browser, number = GameBrowser(source, read_options, data), game or 1
            if (picked := browser.game(number)) is None:
                reporter.fail(no_such_game(file, number, browser.count()))
            if at is None and file != "-" and is_interactive():
                from tttlang.terminal.replay.browse_games import browse

                picked = browse(browser, number, delay, lambda each: _marks(each, review))
            else:
                _print(reporter, source, picked, _marks(picked, review), at)
                if game is None and picked.games_seen > 1:
                    games = counted(browser.count(), "game")
                    reporter.message(f"{printable(source)} has {games}; --game N picks another.")
        reporter.diagnose_all(source, picked.diagnostics)


def _marks(picked: GameInFile, review: bool) -> ReviewMarks:
    if not (review and picked.record):
        return ReviewMarks()
    from tttlang.cli.commands.review import default_review_marks

    return default_review_marks(picked.record.game)


def _print(
    reporter: Reporter, source: str, picked: GameInFile, marks: ReviewMarks, at: int | None
) -> None:
    record = picked.record
    if record and at is not None and at > record.game.move_count:
        moves = counted(record.game.move_count, "move" if picked.closed else "legal move")
        reporter.error(f"there is no move {at}: the game has {moves}")
    elif record:
        print_replay(source, record, marks, at, is_whole=picked.closed is not None)
