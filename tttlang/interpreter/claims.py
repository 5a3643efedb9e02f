"""Checks the statements that ask about a position: EXPECT and SOLVE."""

from collections.abc import Iterator
from contextlib import contextmanager

from tttlang.engine.interface import Engine, NoAnswer
from tttlang.game import Game, Player
from tttlang.game.describe import describe_result, describe_solution, move_name
from tttlang.interpreter.events import Solved
from tttlang.language import ast
from tttlang.language.diagnostics import ScriptError, Span
from tttlang.textio.display import counted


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
        message = (
            f"expected perfect play, but move {mistake.number}, {point.name} by {mover}, "
            f"was not a best one: {move_name(mistake.better)} is better"
        )
        raise ScriptError(line.error("expect-failed", message, claim.claim))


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
