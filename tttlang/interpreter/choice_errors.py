"""Explains an illegal choice, with the help that a newcomer needs."""

from tttlang.game.describe import describe_line
from tttlang.game.game import Game
from tttlang.game.rules import CLASSIC_BOARD
from tttlang.game.values import Point
from tttlang.interpreter.setup import Setup, unknown_player
from tttlang.interpreter.variations import Tree
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError, Span


def illegal_choice(
    line: ast.Line, choice: ast.PlayerChoice, game: Game, setup: Setup, tree: Tree
) -> ScriptError:
    """The first rule that the choice breaks."""
    player, point, span = choice.player, choice.cell.point, choice.cell.span
    if not 1 <= player.value <= len(game.players):
        return unknown_player(line, player, len(game.players))
    if game.to_move is None:
        return game_over(line, choice.keyword, game, setup, tree)
    due = game.number_of(game.to_move)
    if player.value != due:
        message = f"it is not the turn of {game.players[player.value - 1]}"
        help = f"player {due}, {game.to_move}, is to move"
        return ScriptError(line.error("wrong-turn", message, player.span, help))
    if point not in game.board:
        message = f"{point} is off the {game.board} board"
        return ScriptError(line.error("off-board", message, span, _off_board_help(game, point)))
    numbers = {made.point: number for number, made in enumerate(game.choices, 1)}
    how = f"took it {_when(numbers[point], tree)}" if point in numbers else "has it from the start"
    help = f"{game.player_at(point)} {how}"
    return ScriptError(line.error("cell-taken", f"{point} is already taken", span, help))


def in_full(line: ast.Line, move: ast.ShortMove, game: Game) -> ast.PlayerChoice:
    """The choice that a short move stands for."""
    cell = move.target
    if isinstance(cell, ast.Number):
        if game.board != CLASSIC_BOARD or not 1 <= cell.value <= 9:
            message = "a number alone is a move only on 3x3, from 1 to 9"
            raise ScriptError(line.error("syntax", message, cell.span, "write a cell: b2, or 2,2"))
        row, column = divmod(cell.value - 1, 3)
        cell = ast.Cell(Point(column + 1, 3 - row), cell.span)
    player = game.number_of(game.to_move or game.first_player)
    return ast.PlayerChoice(move.keyword, ast.Number(player, move.keyword), cell)


def game_over(line: ast.Line, span: Span, game: Game, setup: Setup, tree: Tree) -> ScriptError:
    outcome = game.outcome
    if outcome and outcome.line:
        when = _when(game.move_count, tree)
        help = f"{outcome.winner} won {when}, with {describe_line(outcome.line)}"
        if not (setup.find(ast.WinLength) or game.rule):
            help += f"; {game.win_length} in a row wins unless WIN_LENGTH sets another length"
    elif outcome and outcome.resigned:
        help = f"{outcome.resigned} resigned"
    elif outcome and game.foul:
        help = f"{outcome.winner} won by a foul ({game.foul}) {_when(game.move_count, tree)}"
    else:
        help = "the board is full, and the game is a draw"
    return ScriptError(line.error("game-over", "the game is already over", span, help))


def _when(move: int, tree: Tree) -> str:
    if move == 0:
        return "in the starting position"
    return f"on line {line}" if (line := tree.line_of(move)) else f"in move {move}"


def _off_board_help(game: Game, point: Point) -> str:
    if min(point) < 1:
        return "cells count from 1: (1,1) is the top left"
    swapped = Point(point.y, point.x)
    if swapped in game.board:
        return f"the column comes first, then the row: did you mean {swapped}?"
    return f"columns run from 1 to {game.board.width}, and rows from 1 to {game.board.height}"
