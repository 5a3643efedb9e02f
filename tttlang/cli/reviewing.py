"""A review with a progress bar, for every command that shows one."""

from itertools import count

from tttlang.cli.progress import LateProgress
from tttlang.engine.interface import Limit
from tttlang.engine.reviewing import DEFAULT_SECONDS_A_MOVE, Review, review_within
from tttlang.game.game import Game
from tttlang.render.review import marks_of
from tttlang.render.review_marks import Marks


def review_with_progress(game: Game, limit: Limit) -> Review:
    done = count(1)
    with LateProgress(game.move_count) as progress:
        return review_within(game, limit, lambda: progress.update(next(done), "reviewed"))


def reviewed(game: Game) -> Marks:
    """The marks that `ttt review` gives unless it is told otherwise."""
    return marks_of(game, review_with_progress(game, Limit(DEFAULT_SECONDS_A_MOVE)))
