"""Reads the games that a command works on."""

import os
import re
from collections.abc import Iterator
from typing import Any

import typer

from tttlang.classroom.exercises import Exercise, read_exercises
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.engine import DEFAULT_ENGINE
from tttlang.engine.interface import NewEngine
from tttlang.formats.options import ReadOptions
from tttlang.game.errors import BadPosition, IllegalChoice
from tttlang.game.game import Game
from tttlang.game.reachable import Unreachable, game_from_state
from tttlang.game.record import Record
from tttlang.game.values import default_players
from tttlang.interpreter.events import Closed, Omitted
from tttlang.interpreter.results import GameInFile, pick
from tttlang.language.diagnostics import Diagnostic
from tttlang.pipeline import run_file
from tttlang.textio.display import counted, printable

# A cell in brackets, the next cell of a pos string, or any other word.
_MOVE = re.compile(r"\([^)]*\)|[A-Za-z]+[0-9]+(?=[A-Za-z])|\S+")


def pick_game(
    reporter: Reporter,
    path: str,
    number: int | None,
    read_options: ReadOptions,
    new_engine: NewEngine = DEFAULT_ENGINE,
) -> GameInFile:
    """The first game unless a number is given. Its diagnostics are left to the caller."""
    picked = _picked(reporter, path, number or 1, read_options, new_engine)
    if number and 0 < picked.games_seen < number:
        reporter.give_up(no_such_game(path, number, picked.games_seen))
    if number is None and picked.games_seen > 1:
        reporter.tell(f"{printable(source_name(path))} has more games; --game N picks another.")
    return picked


def _picked(
    reporter: Reporter,
    path: str,
    number: int | None,
    read_options: ReadOptions,
    new_engine: NewEngine,
) -> GameInFile:
    """Empty if the file cannot be read, which is reported."""
    picked = GameInFile()
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            picked = pick(run_file(stream, source, read_options, new_engine, False), number)
    return picked


def each_record(
    reporter: Reporter,
    path: str,
    number: int | None,
    read_options: ReadOptions,
    new_engine: NewEngine = DEFAULT_ENGINE,
    *,
    omitted: set[str] | None = None,
    bar: bool = False,
) -> Iterator[Record]:
    """Every valid game, or the numbered one. `omitted` collects what the reading passed over."""
    omitted = set() if omitted is None else omitted
    if number is not None:
        picked = pick_game(reporter, path, number, read_options, new_engine)
        report(reporter, path, picked)
        omitted |= picked.omitted
        if picked.closed:
            yield picked.closed.record
        return
    total = os.path.getsize(path) if os.path.isfile(path) else None
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source), LateProgress(total) as progress:
            for event in run_file(stream, source, read_options, new_engine, False):
                if isinstance(event, Diagnostic):
                    progress.hide()
                    reporter.diagnose(source, event)
                elif isinstance(event, Omitted):
                    omitted |= event.what
                elif isinstance(event, Closed):
                    if bar:
                        progress.update(stream.tell() if total else 0, source)
                    yield event.record


def report(reporter: Reporter, path: str, picked: GameInFile) -> None:
    with reporter.reading(source_name(path)):
        for diagnostic in picked.diagnostics:
            reporter.diagnose(source_name(path), diagnostic)


def no_such_game(path: str, number: int, count: int) -> str:
    return f"there is no game {number}: {source_name(path)} has {counted(count, 'game')}"


def read_key(
    reporter: Reporter,
    path: str,
    read_options: ReadOptions,
    new_engine: NewEngine,
    number: int | None = None,
) -> list[Exercise]:
    """Every game, or the numbered one. An error in any game ends the command."""
    key = []
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            for exercise in read_exercises(stream, source, read_options, new_engine):
                for diagnostic in exercise.diagnostics:
                    reporter.diagnose(source, diagnostic)
                key += [exercise] if exercise.closed else []
    reporter.stop_at_errors()
    if number and number > len(key):
        reporter.give_up(no_such_game(path, number, len(key)))
    return [key[number - 1]] if number else key


def position(
    reporter: Reporter,
    kind: ReadOptions,
    players: int = 2,
    state: str | None = None,
    rows: str | None = None,
) -> Game:
    """The game that the options describe, before any move of ours."""
    if state is not None and rows is not None:
        reporter.give_up("give --state or --position, not both")
    line: dict[str, Any] = {"win_length": kind.win_length, "exact": kind.exact, "rule": kind.rule}
    try:
        if state is not None:
            return game_from_state(state, kind.board, players=players, **line)
        if rows is None:
            return Game.under(kind.rules(players))
        game = Game.from_position(rows, default_players(players), **line)
    except Unreachable as error:
        reporter.give_up(f"play cannot reach that state: {error}", FAILED)
    except BadPosition as error:
        reporter.give_up(f"in --position, {error}")
    except ValueError as error:
        given = " and --state" * (state is not None) + " and --position" * (rows is not None)
        reporter.give_up(f"{error}; see --size, --win-length{given}")
    if kind.board not in (None, game.board):
        reporter.give_up(f"--position is {game.board}, but --size is {kind.board}")
    return game


def after_moves(reporter: Reporter, game: Game, moves: str) -> Game:
    from tttlang.language import ast
    from tttlang.language.parser import parse_shell_line

    for number, word in enumerate(_MOVE.findall(moves), 1):
        move = parse_shell_line(word)
        if not (isinstance(move, ast.ShortMove) and isinstance(move.target, ast.Cell)):
            raise typer.BadParameter(
                f"{word!r} is not a cell such as b2 or 2,2", param_hint="--moves"
            )
        try:
            game = game.play(move.target.point)
        except IllegalChoice as error:
            reporter.give_up(f"move {number} of --moves: {error}", FAILED)
    return game
