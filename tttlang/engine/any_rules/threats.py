"""Finds a choice that wins at once, and one that stops such a win, by trying them."""

from collections.abc import Iterable

from tttlang.engine.clock import Clock
from tttlang.game import Game, Point


def winning_choice(game: Game, among: Iterable[Point] | None = None) -> Point | None:
    """The first legal cell, or the first of these, with which the player to move wins at once."""
    points = game.legal_points() if among is None else among
    return next((point for point in points if game.play(point).winner == game.to_move), None)


def safe_choice(game: Game, threat: Point, clock: Clock) -> Point | None:
    """A choice that neither loses nor lets a rival win with the next, if one is found in time.

    `threat` is a cell that is known to win for the rival after some other choice.
    """
    for point in sorted(game.legal_points(), key=lambda point: point != threat):
        after = game.play(point)
        if after.outcome:
            if after.winner in (None, game.to_move):
                return point
        elif after.to_move == game.to_move:
            return point
        else:
            # The cell that refuted the last choice most often refutes this one too.
            replies = sorted(after.legal_points(), key=lambda reply: reply != threat)
            if (win := winning_choice(after, replies)) is None:
                return point
            threat = win
        if clock.is_up():
            break
    return None
