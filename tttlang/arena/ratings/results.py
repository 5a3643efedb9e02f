"""What the standings need to know of one game."""

from collections.abc import Hashable
from typing import NamedTuple

from tttlang.game import Game, Record
from tttlang.game.result_tags import recorded_outcome
from tttlang.game.symmetry import symmetries

NOBODY = -1


class Result(NamedTuple):
    """One game as the standings see it. Entrants are given by their numbers, or as NOBODY."""

    set_key: Hashable
    """The same for the games that one pairing played from one opening, a game from each seat."""
    seating: tuple[int, ...]
    winner: int
    forfeiter: int
    reason: str
    opening: int
    """A hash of the position that the entrants took over."""
    play: int
    """A hash of that and of what they played, which is the same for its mirror images."""


def result_of(
    record: Record,
    set_key: Hashable,
    seating: tuple[int, ...],
    opening_moves: int,
    forfeit_seat: int | None,
) -> Result:
    """The result of a recorded game, whose first `opening_moves` were not the entrants' own."""
    game, tags, _ = record
    outcome = game.outcome or recorded_outcome(game, tags)
    winner = outcome and outcome.winner
    return Result(
        set_key,
        seating,
        seating[game.players.index(winner)] if winner else NOBODY,
        NOBODY if forfeit_seat is None else seating[forfeit_seat],
        tags.get("termination", ""),
        *_hashes(game, opening_moves),
    )


def _hashes(game: Game, opening_moves: int) -> tuple[int, int]:
    """The `opening` and `play` of the game's result."""
    # Only tuples of whole numbers hash alike in every process.
    board, choices = game.board, game.choices
    kind = (board.width, board.height, game.win_length)
    given = [*game.position, *choices[:opening_moves]]
    played = [point for _, point in choices[opening_moves:]]
    if not given:
        return hash(kind), hash((kind, *played))
    stones = [(game.players.index(owner), point) for owner, point in given]
    views = [
        (
            sorted((seat, symmetry.image(board, point)) for seat, point in stones),
            [symmetry.image(board, point) for point in played],
        )
        for symmetry in symmetries(board)
    ]
    # The least view stands for them all.
    least, moves = min(views)
    return hash((kind, *views[0][0])), hash((kind, *least, *moves))
