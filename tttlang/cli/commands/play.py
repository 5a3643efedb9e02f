import sys
from contextlib import ExitStack, suppress
from threading import Event
from typing import Annotated

import typer

from tttlang.arena.guests import is_guest, seated
from tttlang.cli import options
from tttlang.cli.inputs import no_such_game, position
from tttlang.cli.reporter import Reporter
from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit, NewEngine
from tttlang.engine.specs import BadBot, check_fit, parse_spec
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.registry import describe_losses
from tttlang.game.game import Game
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS
from tttlang.language.diagnostics import ScriptError
from tttlang.render.colour import is_interactive
from tttlang.session.seats import HUMAN, LEVELS, is_built_in, seated_players
from tttlang.session.series import Series
from tttlang.session.session import Session
from tttlang.session.storage import Storage, WouldReplace, is_script_name, load
from tttlang.terminal.play import play
from tttlang.terminal.play.plain_text import Ask, ask_level, ask_sign, asker
from tttlang.textio.decoding import LineReader
from tttlang.textio.display import printable
from tttlang.textio.errors import reason
from tttlang.textio.files import locked


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Go on from its last game, or --game.")
    ] = None,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    number: options.GameNumber = None,
    rows: options.Position = None,
    player: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="WHO", help="Once a seat: human, a bot's spec, py:… or pbrain:…."
        ),
    ] = None,
    sign: Annotated[
        list[str] | None, typer.Option("--sign", help="Your sign. Again for the next person's.")
    ] = None,
    first: Annotated[
        str | None,
        typer.Option("--first", metavar="WHO", help="A seat's number, human, bot, or random."),
    ] = None,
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
) -> None:
    """Play in the terminal, against people or bots."""
    with (
        Reporter() as reporter,
        reporter.reading("<stdin>"),
        suppress(EOFError),
        ExitStack() as held,
    ):
        ask: Ask = input if is_interactive() else asker(iter(LineReader(sys.stdin.buffer)))
        if puzzles is not None:
            if file or player or sign or first or save or rows is not None:
                reporter.give_up("--puzzles has its own games and players, and saves nothing")
            _pose(reporter, puzzles, number, read_options, ask, row_first)
            return
        if file and (sign or first or rows is not None):
            reporter.give_up("a record has its own signs, first player and position")
        if number and not file:
            reporter.give_up("--game picks a game of FILE")
        if save is not None:
            _lock(reporter, save, held)
        stop = Event()
        new_engine = engine_factory(Limit(DEFAULT_SECONDS, stop=stop))
        if file:
            storage = _opened(reporter, file, number, read_options, new_engine)
            count = len(storage.session.game.players)
            if player and len(player) != count:
                reporter.give_up(f"that game has {count} players, so give --player {count} times")
            series = Series(storage, _bots(player) if player else storage.session.bots, seed)
        else:
            first_seat = first or ("1" if player else "random")
            draws = first_seat.lower() == "random" and (rows is None or first is not None)
            rule_is_given = (
                read_options.board
                or read_options.win_length
                or read_options.exact
                or read_options.rule
            )
            if not (rule_is_given or player or sign or first or rows) and seed is None:
                print("Tic-tac-toe against the computer. Enter takes the answer in brackets.")
                sign, player = [ask_sign(ask)], [HUMAN, ask_level(ask)]
            game = position(reporter, read_options, _seat_count(player), rows=rows)
            bots = _bots(player or _usual_seats(game, sign))
            series = Series(Storage(Session(new_engine)), bots, seed, draws)
            series.begin(_seated(game, bots, sign or [], None if draws else first))
        if save is not None:
            _keep_in(reporter, series, save)
        session = series.session
        try:
            for spec in filter(is_built_in, session.bots.values()):
                free = 0 if session.game.outcome else len(session.game.free_points())
                check_fit(parse_spec(spec).name, free, len(session.game.players))
            guests = seated(session.bots.values(), session.game.rules, new_engine, stop)
            session.use_engine(held.enter_context(guests))
        except ValueError as error:
            reporter.give_up(str(error))
        try:
            play(series, stop, ask, row_first)
        finally:
            if series.save_fault:
                reporter.complain(series.save_fault)


def _pose(
    reporter: Reporter,
    path: str,
    number: int | None,
    read_options: ReadOptions,
    ask: Ask,
    row_first: bool,
) -> None:
    from tttlang.cli.inputs import read_key
    from tttlang.terminal.play.puzzles import pose_puzzles

    new_engine = engine_factory()
    puzzles = read_key(reporter, path, read_options, new_engine, number)
    for each in puzzles:
        if len(each.record.game.players) != 2 or each.record.start.outcome:
            reporter.give_up(f"game {each.number} of {path} is no puzzle for two players")
    pose_puzzles(puzzles, new_engine(), ask, row_first)


def _lock(reporter: Reporter, save: str, held: ExitStack) -> None:
    if not is_script_name(save):
        reporter.give_up("--save writes a .ttt script; ttt convert makes the other formats")
    try:
        held.enter_context(locked(save))
    except OSError as error:
        reporter.give_up(f"cannot write {save}: {reason(error)}")


def _opened(
    reporter: Reporter,
    path: str,
    number: int | None,
    read_options: ReadOptions,
    new_engine: NewEngine,
) -> Storage:
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            data = stream.read()
            loaded = load(data, source, new_engine, read_options, number)
            if number and 0 < loaded.games < number:
                reporter.give_up(no_such_game(path, number, loaded.games))
            for diagnostic in loaded.diagnostics:
                reporter.diagnose(source, diagnostic)
            if loaded.omitted:
                reporter.tell(f"ttt: {describe_losses(set(loaded.omitted))}")
    reporter.stop_at_errors()
    assert loaded.session
    return Storage(loaded.session, path if loaded.is_script else None, data)


def _keep_in(reporter: Reporter, series: Series, save: str) -> None:
    with reporter.reading(save):
        try:
            series.keep_in(save)
        except (OSError, WouldReplace) as error:
            reporter.give_up(f"cannot write {save}: {reason(error)}")
        except ScriptError as error:
            for diagnostic in error.diagnostics:
                reporter.diagnose(save, diagnostic)
    reporter.stop_at_errors()


def _seat_count(seats: list[str] | None) -> int:
    if seats and not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        message = f"give it once for each of {MIN_PLAYERS} to {MAX_PLAYERS} seats"
        raise typer.BadParameter(message, param_hint="--player")
    return len(seats) if seats else MIN_PLAYERS


def _usual_seats(game: Game, signs: list[str] | None) -> list[str]:
    """A person against a bot. In a position, they take the stones of their sign, or the move."""
    named = [each for each in game.players if signs and each.sign == signs[0].upper()]
    own = named[0] if named and game.position else game.first_player
    return [HUMAN if each == own else "medium" for each in game.players]


def _bots(seats: list[str]) -> dict[int, str]:
    specs = (seat if is_guest(seat) else LEVELS.get(seat.lower(), seat.lower()) for seat in seats)
    bots = {number: spec for number, spec in enumerate(specs, 1) if spec != HUMAN}
    try:
        for spec in bots.values():
            if not is_guest(spec):
                parse_spec(spec)
            elif spec != printable(spec):
                raise BadBot("a program's name cannot hold control characters")
    except BadBot as error:
        raise typer.BadParameter(str(error), param_hint="--player") from None
    return bots


def _seated(game: Game, bots: dict[int, str], signs: list[str], first: str | None) -> Game:
    numbers = range(1, len(game.players) + 1)
    people = [number for number in numbers if number not in bots]
    starters = {str(n): [n] for n in numbers} | {"human": people, "bot": list(bots)}
    starters |= {"me": people, "computer": list(bots)}
    starter = starters.get(first.lower()) if first else [game.number_of(game.first_player)]
    if not starter:
        message = f"give a seat from 1 to {len(numbers)}, or human, bot or random"
        raise typer.BadParameter(message, param_hint="--first")
    try:
        players = seated_players(len(numbers), bots, signs)
        if game.position and signs:
            old = [each.sign for each in game.players]
            if any(new.sign in old[:n] + old[n + 1 :] for n, new in enumerate(players)):
                raise ValueError("that would give one side's stones the other's sign; see --player")
        return game.restart(players, players[starter[0] - 1])
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--sign") from None
