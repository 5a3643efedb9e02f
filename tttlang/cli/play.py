import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tttlang.cli import options
from tttlang.cli.paths import check_destination
from tttlang.cli.picking import pick_last_game
from tttlang.cli.positions import position
from tttlang.cli.reporter import Reporter
from tttlang.engine.specs import BadBot, parse_spec
from tttlang.files import reason
from tttlang.formats.assumptions import NO_ASSUMPTIONS
from tttlang.formats.reading import extension
from tttlang.formats.saving import WRITTEN_FORMATS
from tttlang.formats.seats import seated_bots
from tttlang.game.chance import fresh_seed
from tttlang.game.diagram import board_text
from tttlang.game.display import printable
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.text import sign_fault, spare_signs
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, Player, default_name
from tttlang.game.words import result_words
from tttlang.interpreter.events import Closed
from tttlang.language.lines import LineReader
from tttlang.render.colour import is_interactive, painter
from tttlang.terminal.journal import state_folder
from tttlang.terminal.play_lines import LEVELS, Ask, ask_level, ask_sign, asker, play_by_lines
from tttlang.terminal.sitting import Plan, Sitting


def command(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Go on from this file's last game.")
    ] = None,
    assumed: options.Reading = NO_ASSUMPTIONS,
    player: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="WHO", help="Once a seat: human, or a bot's spec."),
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
) -> None:
    """Play in the terminal, against people or bots."""
    with Reporter() as reporter, reporter.reading("<stdin>"), suppress(EOFError):
        ask: Ask = input if is_interactive() else asker(iter(LineReader(sys.stdin.buffer)))
        closed = None
        if file:
            if sign or first:
                reporter.give_up("a record has its own signs and first player")
            closed = pick_last_game(reporter, file, assumed)
        path, earlier_text = _destination(reporter, save, file, closed)
        if closed:
            opening, draws = closed.record, False
            count = len(opening.game.players)
            if player and len(player) != count:
                reporter.give_up(f"that game has {count} players, so give --player {count} times")
            bots = _bots(player) if player else seated_bots(closed)
        else:
            draws = (first or ("1" if player else "random")).lower() == "random"
            if not (assumed != NO_ASSUMPTIONS or player or sign or first or seed is not None):
                print("Tic-tac-toe against the computer. Enter takes the answer in brackets.")
                sign, player = [ask_sign(ask)], ["human", ask_level(ask)]
            seats = player or ["human", "medium"]
            bots = _bots(seats)
            rules = position(reporter, assumed, len(seats))
            opening = Record(_seated(rules, bots, sign or [], "1" if draws else first or "1"), {})
        seed = fresh_seed() if seed is None else seed
        _play(
            Sitting(Plan(opening, bots, draws, seed, row_first, path, earlier_text)), ask, reporter
        )


def _play(sitting: Sitting, ask: Ask, reporter: Reporter) -> None:
    try:
        if is_interactive():
            from tttlang.terminal.play_screen import PlayScreen

            PlayScreen(sitting).run()
            print(board_text(sitting.game, painter(sys.stdout)))
            print(f"{result_words(sitting.game)}.\n{sitting.score()}")
        else:
            play_by_lines(sitting, ask)
    finally:
        if sitting.save_fault:
            reporter.complain(sitting.save_fault)
        elif sitting.is_saved:
            print(f"The record is in {printable(str(sitting.plan.path))}")


def _bots(seats: list[str]) -> dict[int, str]:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        message = f"give it once for each of {MIN_PLAYERS} to {MAX_PLAYERS} seats"
        raise typer.BadParameter(message, param_hint="--player")
    specs = (LEVELS.get(seat.lower(), seat.lower()) for seat in seats)
    bots = {number: spec for number, spec in enumerate(specs, 1) if spec != "human"}
    try:
        for spec in bots.values():
            parse_spec(spec)
    except BadBot as error:
        raise typer.BadParameter(str(error), param_hint="--player") from None
    return bots


def _seated(rules: Game, bots: dict[int, str], signs: list[str], first: str) -> Game:
    numbers = range(1, len(rules.players) + 1)
    people = [number for number in numbers if number not in bots]
    if fault := next(filter(None, map(sign_fault, signs)), None):
        raise typer.BadParameter(fault, param_hint="--sign")
    chosen, spare = dict(zip([*people, *bots], signs, strict=False)), spare_signs(signs)
    players = [
        Player(
            f"{parse_spec(bots[number]).name} bot" if number in bots else default_name(number),
            chosen.get(number) or next(spare),
        )
        for number in numbers
    ]
    starters = {str(n): [n] for n in numbers} | {"human": people, "bot": list(bots)}
    starter = starters.get({"me": "human", "computer": "bot"}.get(first.lower(), first.lower()))
    if not starter:
        message = f"give a seat from 1 to {len(players)}, or human, bot or random"
        raise typer.BadParameter(message, param_hint="--first")
    try:
        return rules.restart(players, players[starter[0] - 1])
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--sign") from None


def _destination(
    reporter: Reporter, save: str | None, file: str | None, closed: Closed | None
) -> tuple[Path | None, str]:
    """Where the record goes, and the games that are there already and must stay."""
    if save is None:
        try:
            return state_folder() / f"play-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.ttt", ""
        except OSError:
            return None, ""
    path = Path(save)
    if extension(save) in set(WRITTEN_FORMATS) - {"ttt"}:
        reporter.give_up("--save writes a .ttt script; ttt convert makes the other formats")
    check_destination(reporter, save)
    try:
        if not (path.is_file() and path.stat().st_size):
            return path, ""
        with path.open("rb") as stream:
            lines = list(LineReader(stream))
        if closed and file and os.path.exists(file) and path.samefile(file):
            return path, "".join(f"{line}\n" for line in lines[: closed.opening_line.number - 1])
    except OSError as error:
        reporter.give_up(f"cannot write {save}: {reason(error)}")
    pick_last_game(reporter, save, NO_ASSUMPTIONS)
    return path, "".join(f"{line}\n" for line in [*lines, ""])
