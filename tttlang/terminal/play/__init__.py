"""Plays a series on the terminal: on a full screen where there is one, and else by lines."""

import sys
from contextlib import suppress
from threading import Event

from tttlang.game.describe import describe_result, ruler_names
from tttlang.render.board_text import board_text
from tttlang.render.colour import is_interactive, painter
from tttlang.session.series import Series
from tttlang.terminal.play.plain_text import Ask, play_by_lines
from tttlang.terminal.play.typed_input import PlayInput
from tttlang.textio.display import printable


def play(series: Series, stop: Event, ask: Ask = input, row_first: bool = False) -> None:
    """Play games until the user quits. `stop` is the event that ends the engine's searches."""
    typed = PlayInput(series, row_first)
    try:
        if is_interactive():
            from tttlang.terminal.play.full_screen import PlayScreen

            PlayScreen(typed, stop).run()
            game = series.session.game
            print(board_text(game, painter(sys.stdout)))
            print(f"{describe_result(game, ruler_names(game.board))}.\n{series.score()}")
        else:
            with suppress(EOFError):
                play_by_lines(typed, ask)
    finally:
        if series.saved_in:
            print(f"The record is in {printable(series.saved_in)}")
