"""Reads the games that a command works on, from a file or from the options of a position."""

import os
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import typer

from tttlang.classroom.exercises import Exercise, read_exercises
from tttlang.cli import options
from tttlang.cli.option_groups import Group
from tttlang.cli.progress import LateProgress
from tttlang.cli.reporter import FAILED, Reporter, source_name
from tttlang.cli.without_typer import DEFAULT_FLAGS
from tttlang.engine import DEFAULT_ENGINE
from tttlang.engine.interface import NewEngine
from tttlang.formats.given_moves import extended
from tttlang.formats.options import ReadOptions
from tttlang.game import Game, Record
from tttlang.game.errors import BadPosition, IllegalChoice
from tttlang.game.from_digits import Unreachable, game_from_state
from tttlang.game.values import MIN_PLAYERS, default_players
from tttlang.interpreter.events import Closed, Event, Omitted
from tttlang.interpreter.results import pick
from tttlang.language.diagnostics import ScriptError
from tttlang.pipeline import run_file
from tttlang.textio.display import counted, printable

_HAS_OWN_RULES = "states rules of its own, which --variant does not change"


class GameInput(NamedTuple):
    """Where a command's games come from: a file, or a position that its options describe.

    Each field is an option, so a command takes them all by annotating a parameter with this group.
    """

    file: Annotated[str | None, typer.Argument(metavar="FILE", help="A script or record.")] = None
    read_options: options.Reading = DEFAULT_FLAGS
    number: options.GameNumber = None
    rows: options.Position = None
    state: options.State = None
    moves: options.Moves = None

    @property
    def source(self) -> str | None:
        """The file's name as messages give it, or None for a position."""
        return self.file and source_name(self.file)

    @property
    def describes_position(self) -> bool:
        """Whether the options call for a game of their own, where a front end has a default."""
        kind = self.read_options
        names_a_game = kind.names_gomoku or kind.seats
        return not self.file and bool(self.rows is not None or names_a_game)

    def require_one(self, reporter: Reporter) -> None:
        """End the command if it was given more than one of a file, --state and --position."""
        values = {"a file": self.file, "--state": self.state, "--position": self.rows}
        given = [name for name, value in values.items() if value is not None]
        if len(given) > 1:
            reporter.fail(f"give {given[0]} or {given[1]}, not both")

    def require_number(self, reporter: Reporter, games: int) -> None:
        """End the command if --game is past the last of so many. A file of none has its error."""
        if self.file and self.number and 0 < games < self.number:
            reporter.fail(no_such_game(self.file, self.number, games))

    def position(self, reporter: Reporter, players: int | None = None) -> Game:
        """The game that the options describe, before any of --moves."""
        self.require_one(reporter)
        kind, state, rows = self.read_options, self.state, self.rows
        players = players or kind.seats or MIN_PLAYERS
        if kind.added and state is not None:
            reporter.fail("--state is for plain games; give the stones of a variant by --position")
        line: dict[str, Any] = {
            "win_length": kind.win_length,
            "exact": kind.exact,
            "rule": kind.rule,
        }
        try:
            if state is not None:
                return game_from_state(state, kind.board, players=players, **line)
            if rows is None:
                return Game.under(kind.rules(players))
            variant = kind.rules(players).variant if kind.added else None
            game = Game.from_position(rows, default_players(players), variant=variant, **line)
        except Unreachable as error:
            reporter.fail(f"play cannot reach that state: {error}", FAILED)
        except BadPosition as error:
            reporter.fail(f"in --position, {error}")
        except ScriptError as error:
            reporter.fail(f"{error.diagnostics[0].message}; see --variant and --position")
        except ValueError as error:
            given = " and --state" * (state is not None) + " and --position" * (rows is not None)
            reporter.fail(
                f"{error}; see {'--variant, ' * bool(kind.seats)}--size, --win-length{given}"
            )
        if kind.board not in (None, game.board) and not kind.is_variants_board:
            reporter.fail(f"--position is {game.board}, but --size is {kind.board}")
        return game

    def record(self, reporter: Reporter) -> Record:
        """The position, or else the file's first or numbered game. An error ends the command."""
        records = list(self.records(reporter, only_first=True))
        reporter.stop_at_errors()
        return records[0]

    def records(
        self,
        reporter: Reporter,
        new_engine: NewEngine = DEFAULT_ENGINE,
        *,
        only_first: bool = False,
        omitted: set[str] | None = None,
        bar: bool = False,
    ) -> Iterator[Record]:
        """The position, or else the file's valid games, of which --game picks one.

        Diagnostics are printed on the way. `omitted` collects what the reading passed over, and
        `bar` shows how far it has come.
        """
        if self.file is None:
            yield Record(self.position(reporter), {})
            return
        self.require_one(reporter)
        variant = self.read_options.rules() if self.read_options.seats else None
        size = os.path.getsize(self.file) if os.path.isfile(self.file) else None
        for source, stream in reporter.each_file([self.file]):
            events = run_file(stream, source, self.read_options, new_engine, move_events=False)
            if self.number or only_first:
                events = self._events_of_one_game(reporter, source, events)
            with LateProgress(size) as progress:
                for event in reporter.without_diagnostics(source, events, progress.hide):
                    if isinstance(event, Omitted) and omitted is not None:
                        omitted |= event.what
                    elif isinstance(event, Closed):
                        if bar:
                            progress.update(stream.tell() if size else 0, source)
                        if variant and event.record.game.rules != variant:
                            reporter.message(f"ttt: {printable(source)} {_HAS_OWN_RULES}")
                            variant = None
                        yield event.record

    def _events_of_one_game(
        self, reporter: Reporter, source: str, events: Iterator[Event]
    ) -> Iterator[Event]:
        """What `records` needs of the numbered game or the first, with no other's diagnostics."""
        picked = pick(events, self.number or 1)
        self.require_number(reporter, picked.games_seen)
        if self.number is None and picked.games_seen > 1:
            reporter.message(f"{printable(source)} has more games; --game N picks another.")
        yield from picked.diagnostics
        yield Omitted(picked.omitted)
        if picked.closed:
            yield picked.closed

    def after_moves(self, reporter: Reporter, record: Record) -> Record:
        """The record once --moves are played, with any notes among them."""
        try:
            return extended(record, self.moves or "")
        except IllegalChoice as error:
            reporter.fail(str(error).replace(":", " of --moves:", 1), FAILED)
        except ValueError as error:
            raise typer.BadParameter(printable(str(error)), param_hint="--moves") from None


NO_INPUT = GameInput()
FileOrPosition = Annotated[GameInput, Group(GameInput)]
GameToPlay = Annotated[GameInput, Group(GameInput, without=("state", "moves"))]


def no_such_game(path: str, number: int, count: int) -> str:
    """The message for a --game that is past the end of the file."""
    return f"there is no game {number}: {source_name(path)} has {counted(count, 'game')}"


def read_key(
    reporter: Reporter,
    path: str,
    read_options: ReadOptions,
    new_engine: NewEngine,
    number: int | None = None,
) -> list[Exercise]:
    """The exercises of an answer key, or the numbered one. An error in any ends the command."""
    key = []
    with reporter.required_file(path) as (source, stream):
        for exercise in read_exercises(stream, source, read_options, new_engine):
            for diagnostic in exercise.diagnostics:
                reporter.diagnose(source, diagnostic)
            key += [exercise] if exercise.closed else []
    reporter.stop_at_errors()
    if number and number > len(key):
        reporter.fail(no_such_game(path, number, len(key)))
    return [key[number - 1]] if number else key
