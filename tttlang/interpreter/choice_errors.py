"""Turns a refused choice into a diagnostic, with the help that a newcomer needs."""

from tttlang.game import Game, Point
from tttlang.game.describe import (
    Spelling,
    describe_line,
    describe_result,
    move_name,
    respelt,
    ruler_names,
    usual_spelling,
)
from tttlang.game.errors import GameOver, IllegalChoice, NotAllowed, OffBoard, WrongTurn
from tttlang.game.row_numbers import FROM_BOTTOM, as_counted, flipped
from tttlang.game.values import column_letters, default_name
from tttlang.interpreter.setup import Setup
from tttlang.interpreter.variations import ScriptTree
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError, Span

_LISTED_CELLS = 9


def choice_error(
    error: IllegalChoice,
    line: ast.Line,
    choice: ast.PlayerChoice,
    game: Game,
    setup: Setup,
    tree: ScriptTree,
) -> ScriptError:
    """The diagnostic for a choice that the game has refused."""
    cell, spell = choice.cell, spelling_of(choice.cell, line, game)
    match error:
        case GameOver():
            return game_over(line, choice.keyword, game, setup, tree, spell)
        case WrongTurn():
            assert game.to_move
            message = f"it is not the turn of {game.players[choice.player.value - 1]}"
            due = game.number_of(game.to_move)
            shows_number = game.to_move.name == default_name(due)
            who = game.to_move if shows_number else f"player {due}, {game.to_move},"
            help = f"{who} is to move"
            return ScriptError(line.error("wrong-turn", message, choice.player.span, help))
        case OffBoard():
            code, help = "off-board", _off_board_help(game, cell, spell is not str)
        case NotAllowed():
            code, help = "not-allowed", _legal_cells_help(game, cell.point, spell)
        case _:
            point = game.locate(cell.unresolved) if cell.unresolved else cell.point
            code, help = "cell-taken", _taken_help(game, point, tree)
    return ScriptError(line.error(code, respelt(str(error), spell), cell.span, help))


def spelling_of(cell: ast.Cell, line: ast.Line, game: Game) -> Spelling:
    """The spelling that a cell has on its line, in which a message about it gives every cell."""
    board, statement = game.board, line.statement
    # A record's move has no keyword. Only a statement of a script always counts from the top.
    in_script = not isinstance(statement, ast.ShortMove) and bool(
        statement and statement.keyword != cell.span
    )
    if cell.unresolved and not cell.unresolved.isalpha():
        side = game.rules.geometry.layer_width

        def in_layers(point: Point) -> str:
            x, y = point if in_script else as_counted(point, board)
            return f"({(x - 1) % side + 1},{y},{(x - 1) // side + 1})"

        return in_layers
    column, length = cell.span
    written = line.text[column - 1 :][:length].strip("( )").lower()
    was_clicked = not (line.number or line.text)
    if not in_script and written == flipped(cell.point, board).name != cell.point.name:
        return lambda at: move_name(flipped(at, board))  # Some formats count so by themselves.
    # A column, a number-pad digit and a click have no spelling for a cell, and get the rulers'.
    is_named = written == cell.point.name or written.isdigit() or cell.unresolved or was_clicked
    if in_script:
        return move_name if is_named else str
    return ruler_names(board) if is_named else usual_spelling(board)


def game_over(
    line: ast.Line,
    span: Span,
    game: Game,
    setup: Setup,
    tree: ScriptTree,
    spell: Spelling | None = None,
) -> ScriptError:
    """The error for a statement that needs an unfinished game. Its help says how this one ended."""
    outcome, when = game.outcome, _when(game.move_count, tree)
    assert outcome
    spell = spell or usual_spelling(game.board)
    if outcome.resigned:
        help = f"{outcome.resigned} resigned"
    elif game.foul:
        help = f"{outcome.winner} won by a foul ({game.foul}) {when}"
    elif game.ending == "full":
        help = "the board is full, and the game is a draw"
    elif game.variant:
        help = f"it ended {when}. {describe_result(game, spell)}"
    else:
        cells = respelt(describe_line(outcome.line or ()), spell)
        help = f"{outcome.winner} won {when}, with {cells}"
        if not (setup.rules.has_length or game.rule):
            help += f"; {game.win_length} in a row wins unless WIN_LENGTH sets another length"
    return ScriptError(line.error("game-over", "the game is already over", span, help))


def _when(move: int, tree: ScriptTree) -> str:
    if move == 0:
        return "in the starting position"
    return f"on line {line}" if (line := tree.line_of(move)) else f"in move {move}"


def _off_board_help(game: Game, cell: ast.Cell, is_named: bool) -> str:
    geometry, point = game.rules.geometry, cell.point
    if cell.unresolved and cell.unresolved.isalpha():
        return f"columns run from a to {column_letters(game.board.width)}"
    if cell.unresolved:
        ends = f"x runs from 1 to {geometry.layer_width}, y from 1 to {game.board.height}"
        return f"in (x,y,z), {ends}, and z from 1 to {geometry.layers}"
    if min(point) < 1:
        corner = f": {'a1' if is_named else '(1,1)'} is the top left"
        return f"cells count from 1{'' if FROM_BOTTOM.get() else corner}"
    if is_named:
        last = column_letters(game.board.width)
        return f"columns run from a to {last}, and rows from 1 to {game.board.height}"
    swapped = Point(point.y, point.x)
    if swapped in game.board:
        return f"the column comes first, then the row: did you mean {swapped}?"
    return f"columns run from 1 to {game.board.width}, and rows from 1 to {game.board.height}"


def _taken_help(game: Game, point: Point, tree: ScriptTree) -> str:
    numbers = {made.point: number for number, made in enumerate(game.choices, 1)}
    how = f"took it {_when(numbers[point], tree)}" if point in numbers else "has it from the start"
    return f"{game.player_at(point)} {how}"


def _legal_cells_help(game: Game, near: Point, spell: Spelling) -> str:
    """Say where the player may go: all the cells, or those nearest to the one that they named."""
    legal = game.legal_points()
    nearest = sorted(legal, key=lambda at: abs(at.x - near.x) + abs(at.y - near.y))
    names = [spell(point) for point in sorted(nearest[:_LISTED_CELLS])]
    if len(legal) > _LISTED_CELLS:
        names.append(f"{len(legal) - _LISTED_CELLS:,} more")
    *others, last = names
    return f"{game.to_move} may take {', '.join(others)}{' or ' * bool(others)}{last}"
