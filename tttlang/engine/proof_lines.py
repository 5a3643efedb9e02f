"""Shows how a proven win is won: a main line, with the other main defences as variations."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from tttlang.engine.general.boards.from_game import point_of
from tttlang.engine.interface import Limit, NoAnswer, Solution
from tttlang.engine.solver import AnyProofs, OnProgress, proofs_of, solution_by
from tttlang.game import Game, Move, Player

MAIN_BRANCHES = (5, 3, 2)
"""How many defences to show the first time that the loser has a choice, the second, and so on."""


def explain(
    game: Game, limit: Limit, branches: Sequence[int] = (), on_progress: OnProgress | None = None
) -> tuple[Solution, tuple[Move, ...]]:
    """Solves an unfinished game, and plays its win out. A draw has no line.

    Each of the winner's moves is proved to keep the win, though not to be the fastest. A line
    stops short of the end only if the limit's time runs out.
    """
    proofs = proofs_of(game, limit, on_progress)
    solution = solution_by(proofs, game)
    if solution.winner is None:
        return solution, ()
    line = _line(proofs, game, solution.winner, branches, None)
    return solution._replace(best=line[0].choice.point) if line else solution, line


def _line(
    proofs: AnyProofs, game: Game, winner: Player, branches: Sequence[int], first: int | None
) -> tuple[Move, ...]:
    moves = []
    with ExitStack() as played, suppress(NoAnswer):
        while not game.outcome:
            others: list[int] = []
            if first is not None:
                cell, first = first, None
            elif game.to_move == winner:
                cell = proofs.winning_move()
            else:
                cell, *others = proofs.defences(branches[0] if branches else 1)
            if others:
                branches = branches[1:]
            variations = tuple(_line(proofs, game, winner, branches, other) for other in others)
            game = game.play(point_of(game, cell))
            moves.append(Move(game, variations=variations))
            played.enter_context(proofs.after(cell))
    return tuple(moves)
