"""What is proved about each move of a reviewed game, for those who study games as data."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tttlang.engine.interface import Limit, NoAnswer
from tttlang.engine.reviewer.allowances import with_default_nodes
from tttlang.engine.reviewer.verdicts import Review
from tttlang.engine.shared_solver import DRAW, RESULT_WORDS, SharedSolver, result_for
from tttlang.game import Game, Point


class MoveFacts(NamedTuple):
    """The position before a move, and what is proved of it. What is not proved is None."""

    before: Game
    best: tuple[Point, ...] | None
    value_before: str | None
    """What perfect play gives the mover: "win", "draw" or "loss"."""
    value_after: str | None


def move_facts(game: Game, review: Review, limit: Limit) -> Iterator[MoveFacts]:
    """The facts of each move. A review needs only one best move, so the rest cost up to `limit`."""
    limit = with_default_nodes(limit, game)
    solver = SharedSolver(game, limit) if len(game.players) == 2 else None
    before, found = game.restart(), review._assessments
    for number, (player, point) in enumerate(game.choices):
        after, best = before.play(point), None
        had = found[number].result_for(player)
        has = found[number + 1].result_for(player)
        if after.outcome:  # A review proves no result where more than two play, but this is one.
            has = result_for(player, after.winner)
        # Where the review could not prove a win's length, the same limit will not prove them all.
        if solver and (had == DRAW or found[number].plies):
            with suppress(NoAnswer):
                best = solver.perfect_play(before).best
        values = (None if each is None else RESULT_WORDS[each] for each in (had, has))
        yield MoveFacts(before, best, *values)
        before = after
