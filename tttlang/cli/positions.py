"""Builds a position from a command's options."""

import re

import typer

from tttlang.cli import options
from tttlang.cli.reporter import FAILED, Reporter
from tttlang.game.errors import IllegalChoice
from tttlang.game.game import Game
from tttlang.game.states import Unreachable, game_from_state
from tttlang.game.values import Board, default_players


def position(
    reporter: Reporter,
    size: str | None,
    win_length: int | None,
    exact: bool,
    players: int = 2,
    state: str | None = None,
) -> Game:
    board, length = options.board_of(size), win_length or 3
    try:
        if state is None:
            return Game(
                board or Board(3, 3), default_players(players), win_length=length, exact=exact
            )
        return game_from_state(state, board, win_length=length, exact=exact, players=players)
    except Unreachable as error:
        reporter.give_up(f"play cannot reach that state: {error}", FAILED)
    except ValueError as error:
        reporter.give_up(f"{error}; see --size, --win-length{' and --state' * (state is not None)}")


def after_moves(reporter: Reporter, game: Game, moves: str) -> Game:
    from tttlang.language import ast
    from tttlang.language.parser import parse_shell_line

    for number, word in enumerate(re.findall(r"\([^)]*\)|\S+", moves), 1):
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
