"""Picks the picture for a value."""

from tttlang.game.describe import describe_solution
from tttlang.game.record import Record
from tttlang.game.values import NotebookPicture
from tttlang.render.notebook.records import record_html


def html(value: NotebookPicture) -> str | None:
    """None leaves the notebook to show the value as text."""
    if isinstance(value, Record):
        return record_html(value)
    # Drawing a record need not wait for the engine to load.
    from tttlang.engine.reviewer.verdicts import Review
    from tttlang.engine.solver import Solution
    from tttlang.render.notebook.engine_results import advice_html, review_html

    if isinstance(value, Solution) and (game := value._game):
        words = describe_solution(game, value.winner, value.best)
        return advice_html(game, words, value.best, value.cells)
    if isinstance(value, Review) and (game := value._game):
        return review_html(game, value)
    return None
