"""Shows how a proven win is won: a main line, with the other main defences as variations."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from tttlang.engine.general.boards.from_game import point_of, seat_of
from tttlang.engine.interface import Limit, NoAnswer, Solution
from tttlang.engine.solver import AnyProofs, OnProgress, proofs_of, solution_by
from tttlang.game import Game, Move, Player

MAIN_BRANCHES = (5, 3, 2)
"""How many defences to show the first time that the loser has a choice, the second, and so on."""


def explain(
    game: Game,
    limit: Limit,
    branches: Sequence[int] = (),
    on_progress: OnProgress | None = None,
    fastest: bool = False,
) -> tuple[Solution, tuple[Move, ...]]:
    """Solves an unfinished game, and plays its win out. A draw has no line.

    Each of the winner's moves is proved to keep the win. With `fastest`, it is also proved to be
    the fastest, and the loser's first choice to be the slowest. A line stops short of the end only
    if the limit's time runs out.
    """
    proofs = proofs_of(game, limit, on_progress)
    solution = solution_by(proofs, game, fastest)
    if solution.winner is None:
        return solution, ()
    line = _line(proofs, game, solution.winner, branches, fastest)
    if line and not fastest:
        solution = solution._replace(best=line[0].choice.point)
    return solution, line


def _line(
    proofs: AnyProofs,
    game: Game,
    winner: Player,
    branches: Sequence[int],
    fastest: bool,
    first: int | None = None,
) -> tuple[Move, ...]:
    moves = []
    with ExitStack() as played, suppress(NoAnswer):
        while not game.outcome:
            others: list[int] = []
            if first is not None:
                cell, first = first, None
            else:
                cell, *others = _cells_to_show(proofs, game, winner, branches, fastest)
            if others:
                branches = branches[1:]
            variations = tuple(_line(proofs, game, winner, branches, fastest, at) for at in others)
            game = game.play(point_of(game, cell))
            moves.append(Move(game, variations=variations))
            played.enter_context(proofs.after(cell))
    return tuple(moves)


def _cells_to_show(
    proofs: AnyProofs, game: Game, winner: Player, branches: Sequence[int], fastest: bool
) -> list[int]:
    """The winner's one move, or the loser's main defences with the best of them first."""
    most = branches[0] if branches and game.to_move != winner else 1
    if not fastest:
        return [proofs.winning_move()] if game.to_move == winner else proofs.defences(most)
    best = proofs.or_favourite(proofs.plies_to_win(seat_of(game, winner))[1])
    others = proofs.defences(most) if most > 1 else []
    return list(dict.fromkeys([best, *others]))[:most]
