"""`ttt play`: plays a series of games in the terminal, or poses a file's puzzles."""

import os
import sys
from contextlib import ExitStack, suppress
from threading import Event
from typing import Annotated

import typer

from tttlang.cli import options, play_setup
from tttlang.cli.inputs import GameInput, GameToPlay, read_key
from tttlang.cli.option_groups import Group
from tttlang.cli.play_setup import Seats
from tttlang.cli.reporter import Reporter
from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit
from tttlang.language.named_games import find_name
from tttlang.render.colour import is_interactive
from tttlang.terminal.play import play
from tttlang.terminal.play.plain_text import Ask, ask_from_lines
from tttlang.textio.decoding import LineReader
from tttlang.textio.signals import catching_termination


def command(
    given: GameToPlay,
    seats: Annotated[Seats, Group(Seats)],
    seed: options.Seed = None,
    row_first: Annotated[
        bool, typer.Option("--row-first", help="Typed numbers are row, then column.")
    ] = False,
    save: Annotated[
        str | None,
        typer.Option("--save", metavar="FILE", help="Write the record after every move."),
    ] = None,
    puzzles: Annotated[
        str | None, typer.Option("--puzzles", metavar="FILE", help="Solve its puzzles in turn.")
    ] = None,
    solve_time: options.SolveTime = DEFAULT_SECONDS,
) -> None:
    """Play in the terminal, against people or bots.

    With a file, it goes on from the last game, or from --game. ttt help games lists the games that
    --variant takes.
    """
    with (
        Reporter() as reporter,
        reporter.reading("<stdin>"),
        suppress(EOFError),
        catching_termination(),  # A full screen saves from another thread.
        ExitStack() as held,
    ):
        ask: Ask = input if is_interactive() else ask_from_lines(iter(LineReader(sys.stdin.buffer)))
        if puzzles is not None:
            if given.file or any(seats) or save or given.rows is not None:
                reporter.fail("--puzzles has its own games and players, and saves nothing")
            _pose(reporter, puzzles, given, Limit(solve_time), ask, row_first)
            return
        if given.file and (seats.sign or seats.first or given.rows is not None):
            reporter.fail("a record has its own signs, first player and position")
        if given.file and (name := find_name(given.file)) and not os.path.exists(given.file):
            reporter.fail(f"there is no file {given.file}; --variant {name} plays that game")
        if given.number and not given.file:
            reporter.fail("--game picks a game of FILE")
        if save is not None:
            play_setup.lock_save_file(reporter, save, held)
        stop = Event()
        new_engine = engine_factory(Limit(solve_time, stop=stop))
        if given.file:
            series = play_setup.resumed_series(reporter, given, seats, seed, new_engine)
        else:
            series = play_setup.new_series(reporter, given, seats, seed, new_engine, ask)
        if save is not None:
            play_setup.save_series_in(reporter, series, save)
        play_setup.start_bots(reporter, series.session, new_engine, stop, held)
        try:
            play(series, stop, ask, row_first)
        finally:
            if series.save_error:
                reporter.error(series.save_error)


def _pose(
    reporter: Reporter, path: str, given: GameInput, limit: Limit, ask: Ask, row_first: bool
) -> None:
    from tttlang.terminal.play.puzzles import pose_puzzles

    puzzles = read_key(reporter, path, given.read_options, engine_factory(limit), given.number)
    for each in puzzles:
        if len(each.record.game.players) != 2 or each.record.start.outcome:
            reporter.fail(f"game {each.number} of {path} is no puzzle for two players")
    pose_puzzles(puzzles, limit, ask, row_first)
