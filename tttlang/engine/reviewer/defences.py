"""Proves whether a losing move was a longest defence, often without the length of either."""

from itertools import count

from tttlang.engine.solver import AnyProofs


def longer_defence(proofs: AnyProofs, played: int, cells: list[int], plies: int) -> int | None:
    """One of the other `cells` that holds out longer than the played one, or None if none does.

    The played move is known to lose, but not within fewer than so many further `plies`. The moves
    race ply by ply, so a forced one costs little however far off the loss. Raises NoAnswer.
    """
    winner = 1 - proofs.mover

    def loses(cell: int, within: int) -> bool:
        with proofs.after(cell) as won_by:
            return won_by == winner or (within > 0 and proofs.wins_in(winner, within))

    others = [cell for cell in reversed(cells) if cell != played]
    for within in count(plies):
        while others and loses(others[-1], within):
            others.pop()
        if not others or loses(played, within):
            break
    return others[-1] if others else None
