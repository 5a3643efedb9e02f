"""Checks what a puzzle claims: how fast a win is, and whether each move was a best one."""

from tttlang.engine.general.boards.from_game import cell_of, player_of, point_of
from tttlang.engine.interface import Limit, Mistake
from tttlang.engine.solver import AnyProofs, proofs_of
from tttlang.game import Game, Player, Point


def fastest_win(game: Game, limit: Limit) -> tuple[Player, int] | None:
    """Who wins, and in how many more moves of their own. None for a draw."""
    if game.outcome:
        return (game.winner, 0) if game.winner else None
    proofs = proofs_of(game, limit)
    winner = proofs.value().winner
    if winner is None:
        return None
    return player_of(game, winner), proofs.moves_to_win(winner) or 0


def only_win_in(game: Game, moves: int, limit: Limit) -> Point | None:
    """The mover's one best move, if their fastest win takes just so many moves and has only one.

    It looks no further ahead than that, so it is quick even where the game cannot be solved.
    """
    proofs = proofs_of(game, limit)
    mover = proofs.mover
    if proofs.moves_to_win(mover, moves) != moves:
        return None
    plies, _ = proofs.plies_to_win(mover)
    wins = (at for at in game.legal_points() if _keeps(proofs, cell_of(game, at), mover, plies))
    first = next(wins)
    return None if next(wins, None) else first


def best_moves(game: Game, limit: Limit) -> list[Point]:
    """Every choice that keeps the result of perfect play, by the fastest win or slowest loss."""
    proofs = proofs_of(game, limit)
    return moves_that_keep(proofs, game, *_perfect_play(proofs)[:2])


def moves_that_keep(proofs: AnyProofs, game: Game, winner: int | None, plies: int) -> list[Point]:
    """The choices that keep a seat's win in so many plies, or a draw. `proofs` stands at `game`."""
    return [at for at in game.legal_points() if _keeps(proofs, cell_of(game, at), winner, plies)]


def first_mistake(game: Game, player: Player | None, limit: Limit) -> Mistake | None:
    """The first choice, of this player or of anyone, that perfect play would not make.

    A best move hands the value on, one ply shorter, so a run of them costs one question each.
    """
    proofs = proofs_of(game.restart(), limit)
    known: tuple[int | None, int] | None = None
    for number, (mover, point) in enumerate(game.choices, 1):
        cell = cell_of(game, point)
        if player not in (None, mover):
            known = None
        elif _keeps(proofs, cell, *(known := known or _perfect_play(proofs)[:2])):
            known = known[0], known[1] - 1
        else:
            return Mistake(number, point_of(game, proofs.or_favourite(_perfect_play(proofs)[2])))
        proofs.play(cell)
    return None


def _perfect_play(proofs: AnyProofs) -> tuple[int | None, int, int]:
    """The winning seat, the plies to its win, and a best cell or -1."""
    winner, best = proofs.value()
    if winner is None:
        return None, 0, best
    return winner, *proofs.plies_to_win(winner)


def _keeps(proofs: AnyProofs, cell: int, winner: int | None, plies: int) -> bool:
    """Whether the move keeps this result of perfect play, at this length."""
    mover = proofs.mover
    with proofs.after(cell) as won_by:
        if won_by >= 0:
            return (won_by, 1) == (winner, plies)
        if winner is None:
            return not proofs.can_win(1 - mover)
        if winner == mover:
            return proofs.wins_in(winner, plies - 1)
        return not proofs.wins_in(winner, plies - 2)
