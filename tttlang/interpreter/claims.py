"""Checks the statements that ask about a position: EXPECT and SOLVE."""

from collections.abc import Iterator
from contextlib import contextmanager

from tttlang.engine.interface import Engine, NoAnswer
from tttlang.game import Game, Player, Point
from tttlang.game.describe import describe_result, describe_solution, respelt
from tttlang.game.errors import IllegalChoice, OffBoard
from tttlang.game.row_numbers import cell_name
from tttlang.interpreter.choice_errors import spelling_of
from tttlang.interpreter.events import Solved
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError, Span
from tttlang.textio.display import counted

_LISTED_CELLS = 100


def require_two_players(line: ast.Line, span: Span, game: Game, what: str) -> None:
    """Refuse `what`, with the error `two-players-only`, in a game of more players."""
    if len(game.players) != 2:
        message = f"{what} is for two players, and this game has {len(game.players)}"
        raise ScriptError(line.error("two-players-only", message, span))


def solve(line: ast.Line, span: Span, game: Game, engine: Engine) -> Solved:
    """Ask the engine for the result of perfect play, as the event of a SOLVE."""
    with _reporting_no_answer(line, span):
        solution = engine.solve(game)
    return Solved(game, solution.winner, solution.best)


def check_count(line: ast.Line, claim: ast.ExpectMoves, game: Game) -> None:
    """Check an EXPECT MOVES. Like the other checks, it raises ScriptError if the claim is false."""
    if game.move_count != claim.count.value:
        message = f"expected {counted(claim.count.value, 'move')}, but found {game.move_count:,}"
        raise ScriptError(line.error("expect-failed", message, claim.count.span))


def check_result(line: ast.Line, claim: ast.Expect, winner: Player | None, game: Game) -> None:
    """Check an EXPECT WINNER, DRAW or UNFINISHED."""
    if (game.status, game.winner) != (claim.status, winner):
        raise _failed(line, claim, winner, describe_result(game))


def check_turn(line: ast.Line, claim: ast.ExpectTurn, player: Player, game: Game) -> None:
    """Check an EXPECT TURN."""
    if game.to_move != player:
        message = f"expected the turn of {player}, but found: {describe_result(game)}"
        raise ScriptError(line.error("expect-failed", message, claim.player.span))


def check_cell(line: ast.Line, claim: ast.ExpectCell, owner: Player | None, game: Game) -> None:
    """Check an EXPECT CELL."""
    point = _point(line, claim.cell, game)
    if (found := game.player_at(point)) != owner:
        wanted = f"the stone of {owner}" if owner else "no stone"
        truth = (
            f"that of {found}" if found and owner else f"the stone of {found}" if found else "none"
        )
        where = spelling_of(claim.cell, line, game)(point)
        message = f"expected {wanted} on {where}, but found {truth}"
        raise ScriptError(line.error("expect-failed", message, claim.cell.span))


def check_best(line: ast.Line, claim: ast.ExpectBest, game: Game, engine: Engine | None) -> None:
    """Check an EXPECT BEST. Without an engine, only its cells are checked."""
    if game.outcome:
        message = f"expected best choices, but found: {describe_result(game)}"
        raise ScriptError(line.error("expect-failed", message, claim.claim))
    claimed = {_point(line, cell, game) for cell in claim.cells}
    if engine is None:
        return
    with _reporting_no_answer(line, claim.claim):
        best = engine.best_moves(game)
    if wrong := claimed.symmetric_difference(best):
        point = min(wrong, key=lambda at: (at not in claimed, at.y, at.x))
        spell = spelling_of(claim.cells[0], line, game)
        fault = f"{spell(point)} is {'not one' if point in claimed else 'one too'}"
        message = f"expected these to be all the best choices, but {fault}"
        help = f"the true claim is EXPECT BEST {' '.join(map(spell, best[:_LISTED_CELLS]))}"
        help += " …" * (len(best) > _LISTED_CELLS)
        raise ScriptError(line.error("expect-failed", message, claim.claim, help))


def unmet_error(line: ast.Line, found: str, help: str | None = None) -> ScriptError:
    """The error for the EXPECT ERROR on a line, which says what happened in its place."""
    claim = line.statement
    assert isinstance(claim, ast.ExpectError)
    message = f"expected the error {claim.code.value}, but {found}"
    return ScriptError(line.error("expect-failed", message, claim.code.span, help))


def check_solved(
    line: ast.Line, claim: ast.Expect, winner: Player | None, game: Game, engine: Engine
) -> None:
    """Check an EXPECT SOLVED, with or without the length of the win."""
    if claim.moves is None:
        solved = solve(line, claim.claim, game, engine)
        if solved.winner != winner:
            words = describe_solution(game, solved.winner, solved.best)
            raise _failed(line, claim, winner, words.removesuffix("."))
        return
    with _reporting_no_answer(line, claim.claim):
        found = engine.fastest_win(game)
    if found == (winner, claim.moves.value):
        return
    words, truth = "it is a draw", "DRAW"
    if found:
        words = f"{found[0]} wins in {counted(found[1], 'move')}"
        truth = f"WINNER {game.number_of(found[0])} IN {found[1]}"
    help = f"the true claim is EXPECT SOLVED {truth}"
    raise _failed(line, claim, winner, f"With perfect play, {words}", help)


def check_perfect(
    line: ast.Line, claim: ast.ExpectPerfect, player: Player | None, game: Game, engine: Engine
) -> None:
    """Check an EXPECT PERFECT, for this player's choices or for everyone's."""
    with _reporting_no_answer(line, claim.claim):
        mistake = engine.first_mistake(game, player)
    if mistake:
        mover, point = game.choices[mistake.number - 1]
        played, better = cell_name(point, game.board), cell_name(mistake.better, game.board)
        message = (
            f"expected perfect play, but move {mistake.number}, {played} by {mover}, "
            f"was not a best one: {better} is better"
        )
        raise ScriptError(line.error("expect-failed", message, claim.claim))


def _point(line: ast.Line, cell: ast.Cell, game: Game) -> Point:
    """The cell of the board that a claim names."""
    try:
        point = game.locate(cell.unresolved) if cell.unresolved else cell.point
        game.player_at(point)
    except IllegalChoice as error:
        code = "off-board" if isinstance(error, OffBoard) else "not-allowed"
        message = respelt(str(error), spelling_of(cell, line, game))
        raise ScriptError(line.error(code, message, cell.span)) from None
    return point


def _failed(
    line: ast.Line, claim: ast.Expect, winner: Player | None, found: str, help: str | None = None
) -> ScriptError:
    length = f" in {counted(claim.moves.value, 'move')}" if claim.moves else ""
    wanted = {"won": f"a win for {winner}{length}", "draw": "a draw", "unfinished": "no result yet"}
    message = f"expected {wanted[claim.status]}, but found: {found}"
    return ScriptError(line.error("expect-failed", message, claim.claim, help))


@contextmanager
def _reporting_no_answer(line: ast.Line, span: Span) -> Iterator[None]:
    try:
        yield
    except NoAnswer:
        message = "the solver found no answer in the time that it has"
        raise ScriptError(line.error("no-answer", message, span)) from None
