"""Explains an illegal choice, with the help that a newcomer needs."""

from collections.abc import Sequence

from tttlang.game.game import Game
from tttlang.game.values import Point
from tttlang.game.words import line_words
from tttlang.interpreter.events import ScriptError
from tttlang.interpreter.setup import Setup, unknown_player
from tttlang.language import ast
from tttlang.language.diagnostics import Span


def illegal_choice(
    line: ast.Line, choice: ast.PlayerChoice, game: Game, setup: Setup, move_lines: Sequence[int]
) -> ScriptError:
    """The first rule that the choice breaks. `move_lines` tells where each move was made."""
    player, (point, span) = choice.player, choice.cell
    if not 1 <= player.value <= len(game.players):
        return unknown_player(line, player, len(game.players))
    if game.to_move is None:
        return game_over(line, choice.keyword, game, setup, move_lines)
    due = game.number_of(game.to_move)
    if player.value != due:
        message = f"it is not the turn of {game.players[player.value - 1]}"
        help = f"player {due}, {game.to_move}, is to move"
        return ScriptError(line.error("wrong-turn", message, player.span, help))
    if point not in game.board:
        message = f"{point} is off the {game.board} board"
        return ScriptError(line.error("off-board", message, span, _off_board_help(game, point)))
    move = [made.point for made in game.choices].index(point)
    help = f"{game.player_at(point)} took it {_when(move, move_lines)}"
    return ScriptError(line.error("cell-taken", f"{point} is already taken", span, help))


def game_over(
    line: ast.Line, span: Span, game: Game, setup: Setup, move_lines: Sequence[int]
) -> ScriptError:
    outcome = game.outcome
    if outcome and outcome.line:
        when = _when(game.move_count - 1, move_lines)
        help = f"{outcome.winner} won {when}, with {line_words(outcome.line)}"
        if not setup.find(ast.WinLength):
            help += f"; {game.win_length} in a row wins unless WIN_LENGTH sets another length"
    elif outcome and outcome.resigned:
        help = f"{outcome.resigned} resigned"
    else:
        help = "the board is full, and the game is a draw"
    return ScriptError(line.error("game-over", "the game is already over", span, help))


def _when(move: int, move_lines: Sequence[int]) -> str:
    return f"on line {move_lines[move]}" if move_lines[move] else f"in move {move + 1}"


def _off_board_help(game: Game, point: Point) -> str:
    if min(point) < 1:
        return "cells count from 1: (1,1) is the top left"
    swapped = Point(point.y, point.x)
    if swapped in game.board:
        return f"the column comes first, then the row: did you mean {swapped}?"
    return f"columns run from 1 to {game.board.width}, and rows from 1 to {game.board.height}"
