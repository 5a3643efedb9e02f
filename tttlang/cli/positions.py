"""Builds a position from a command's options."""

import re
from typing import Any

import typer

from tttlang.cli.reporter import FAILED, Reporter
from tttlang.formats.options import Assumptions
from tttlang.game.errors import BadPosition, IllegalChoice
from tttlang.game.game import Game
from tttlang.game.reachable import Unreachable, game_from_state
from tttlang.game.values import default_players

# A cell in brackets, the next cell of a pos string, or any other word.
_MOVE = re.compile(r"\([^)]*\)|[A-Za-z]+[0-9]+(?=[A-Za-z])|\S+")


def position(
    reporter: Reporter,
    kind: Assumptions,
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
