"""Turns a refused choice into a diagnostic, with the help that a newcomer needs."""

from tttlang.game import Game, Point
from tttlang.game.describe import describe_line
from tttlang.game.errors import GameOver, IllegalChoice, OffBoard, WrongTurn
from tttlang.interpreter.setup import Setup
from tttlang.interpreter.variations import ScriptTree
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError, Span


def choice_error(
    error: IllegalChoice,
    line: ast.Line,
    choice: ast.PlayerChoice,
    game: Game,
    setup: Setup,
    tree: ScriptTree,
) -> ScriptError:
    """The diagnostic for a choice that the game has refused."""
    point, span = choice.cell.point, choice.cell.span
    match error:
        case GameOver():
            return game_over(line, choice.keyword, game, setup, tree)
        case WrongTurn():
            assert game.to_move
            message = f"it is not the turn of {game.players[choice.player.value - 1]}"
            help = f"player {game.number_of(game.to_move)}, {game.to_move}, is to move"
            return ScriptError(line.error("wrong-turn", message, choice.player.span, help))
        case OffBoard():
            code, help = "off-board", _off_board_help(game, point)
        case _:
            code, help = "cell-taken", _taken_help(game, point, tree)
    return ScriptError(line.error(code, str(error), span, help))


def game_over(
    line: ast.Line, span: Span, game: Game, setup: Setup, tree: ScriptTree
) -> ScriptError:
    """The error for a statement that needs an unfinished game. Its help says how this one ended."""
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


def _when(move: int, tree: ScriptTree) -> str:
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


def _taken_help(game: Game, point: Point, tree: ScriptTree) -> str:
    numbers = {made.point: number for number, made in enumerate(game.choices, 1)}
    how = f"took it {_when(numbers[point], tree)}" if point in numbers else "has it from the start"
    return f"{game.player_at(point)} {how}"
