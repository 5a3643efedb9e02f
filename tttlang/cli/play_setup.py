"""Turns the options of `ttt play` into a series of games: who plays, from where, saved where."""

from contextlib import ExitStack
from threading import Event
from typing import Annotated, NamedTuple

import typer

from tttlang.arena.programs_in_play import is_guest, running_guests
from tttlang.cli.inputs import GameInput
from tttlang.cli.reporter import Reporter
from tttlang.engine.interface import NewEngine
from tttlang.engine.specs import BadBot, check_game, parse_spec
from tttlang.formats.registry import describe_losses
from tttlang.game import Game
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS
from tttlang.language.diagnostics import ScriptError
from tttlang.session.seats import HUMAN, LEVELS, is_built_in, seated_players
from tttlang.session.series import Series
from tttlang.session.session import Session
from tttlang.session.storage import Storage, WouldReplace, is_script_name, load
from tttlang.terminal.play.plain_text import Ask, ask_level, ask_sign
from tttlang.textio.display import printable
from tttlang.textio.errors import reason
from tttlang.textio.files import locked


class Seats(NamedTuple):
    """The options that say who plays, with which signs, and who begins."""

    player: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="WHO", help="Once a seat: human, a bot's spec, py:… or pbrain:…."
        ),
    ] = None
    sign: Annotated[
        list[str] | None, typer.Option("--sign", help="Your sign. Again for the next person's.")
    ] = None
    first: Annotated[
        str | None,
        typer.Option("--first", metavar="WHO", help="A seat's number, human, bot, or random."),
    ] = None


def new_series(
    reporter: Reporter,
    given: GameInput,
    seats: Seats,
    seed: int | None,
    engine: NewEngine,
    ask: Ask,
) -> Series:
    """A series that begins with a new game. With no option at all, the player is asked first."""
    player, sign, first = seats
    kind = given.read_options
    first_seat = first or ("1" if player else "random")
    draws = first_seat.lower() == "random" and (given.rows is None or first is not None)
    has_rules = kind.board or kind.win_length or kind.exact or kind.rule or kind.seats
    if not (has_rules or any(seats) or given.rows) and seed is None:
        print("Tic-tac-toe against the computer. Enter takes the answer in brackets.")
        sign, player = [ask_sign(ask)], [HUMAN, ask_level(ask)]
    game = given.position(reporter, _seat_count(player))
    bots = _bots(player or _usual_seats(game, sign))
    series = Series(Storage(Session(engine)), bots, seed, draws)
    series.begin(_seated(game, bots, sign or [], None if draws else first))
    return series


def resumed_series(
    reporter: Reporter, given: GameInput, seats: Seats, seed: int | None, engine: NewEngine
) -> Series:
    """A series that goes on from a game of the file, against its bots unless others are named."""
    assert given.file
    with reporter.required_file(given.file) as (source, stream):
        data = stream.read()
        loaded = load(data, source, engine, given.read_options, given.number)
        given.require_number(reporter, loaded.games)
        for diagnostic in loaded.diagnostics:
            reporter.diagnose(source, diagnostic)
        if loaded.omitted:
            reporter.message(f"ttt: {describe_losses(set(loaded.omitted))}")
    reporter.stop_at_errors()
    assert loaded.session
    storage = Storage(loaded.session, given.file if loaded.is_script else None, data)
    count = len(loaded.session.game.players)
    if seats.player and len(seats.player) != count:
        reporter.fail(f"that game has {count} players, so give --player {count} times")
    return Series(storage, _bots(seats.player) if seats.player else loaded.session.bots, seed)


def lock_save_file(reporter: Reporter, save: str, held: ExitStack) -> None:
    """Keep other writers off the file of --save until `held` is closed."""
    if not is_script_name(save):
        reporter.fail("--save writes a .ttt script; ttt convert makes the other formats")
    try:
        held.enter_context(locked(save))
    except OSError as error:
        reporter.fail(f"cannot write {save}: {reason(error)}")


def save_series_in(reporter: Reporter, series: Series, save: str) -> None:
    """Have the games saved in this file, after those that it holds, or else end the command."""
    with reporter.reading(save):
        try:
            series.keep_in(save)
        except (OSError, WouldReplace) as error:
            reporter.fail(f"cannot write {save}: {reason(error)}")
        except ScriptError as error:
            for diagnostic in error.diagnostics:
                reporter.diagnose(save, diagnostic)
    reporter.stop_at_errors()


def start_bots(
    reporter: Reporter, session: Session, engine: NewEngine, stop: Event, held: ExitStack
) -> None:
    """Check that each bot can play this game, and start the programs, which `held` will end."""
    game, specs = session.game, session.bots.values()
    try:
        for spec in filter(is_built_in, specs):
            check_game(parse_spec(spec).name, game)
        session.use_engine(held.enter_context(running_guests(specs, game.rules, engine, stop)))
    except ValueError as error:
        reporter.fail(str(error))


def _seat_count(seats: list[str] | None) -> int | None:
    """How many seats --player fills, or None if it leaves that to the game."""
    if seats and not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        message = f"give it once for each of {MIN_PLAYERS} to {MAX_PLAYERS} seats"
        raise typer.BadParameter(message, param_hint="--player")
    return len(seats) if seats else None


def _usual_seats(game: Game, signs: list[str] | None) -> list[str]:
    """The seats without --player: a person against a bot.

    In a position, the person takes the stones of their sign, or else the move.
    """
    named = [each for each in game.players if signs and each.sign == signs[0].upper()]
    own = named[0] if named and game.position else game.first_player
    return [HUMAN if each == own else "medium" for each in game.players]


def _bots(seats: list[str]) -> dict[int, str]:
    """The specs of the bots and programs among the seats, by the seats' numbers."""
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
    """The game with its players named and signed, and with the first player that was asked for."""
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
