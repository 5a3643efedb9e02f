"""Tells threats from quiet moves, so that puzzles can be graded and defended as a person would."""

from dataclasses import replace

from tttlang.classroom.puzzles.line_masks import stones_of, windows_of
from tttlang.engine.general.boards.from_game import has_fast_board
from tttlang.game import Game, Point
from tttlang.game.rules.base import State

# Looking for every move that makes a threat takes the square of this many choices.
_MOST_CELLS_TO_TRY = 400


def completing_points(game: Game) -> list[Point]:
    """The cells that would complete a threat of the player to move."""
    if has_fast_board(game.rules):
        return windows_of(game.rules).lacking(*stones_of(game), 1)
    return _winning_points(game, game.state, game.state.seat)


def blocking_points(game: Game) -> list[Point]:
    """The legal cells that would complete a threat of the opponent."""
    if has_fast_board(game.rules):
        return windows_of(game.rules).lacking(*stones_of(game)[::-1], 1)
    threatened = _winning_points(game, game.state, 1 - game.state.seat)
    return [point for point in game.legal_points() if point in threatened]


def threatening_points(game: Game) -> list[Point]:
    """The cells with which the player to move would make a threat."""
    if has_fast_board(game.rules):
        return windows_of(game.rules).lacking(*stones_of(game), 2)
    afters = ((point, game.play(point)) for point in game.legal_points()[:_MOST_CELLS_TO_TRY])
    seat = game.state.seat
    return [at for at, each in afters if each.to_move and _winning_points(game, each.state, seat)]


def _winning_points(game: Game, state: State, seat: int) -> list[Point]:
    """The cells with which a seat would win at once, if it were to move in this state."""
    rulebook, state = game.rules.rulebook, replace(state, seat=seat)
    endings = ((at, rulebook.after(state, at).ending) for at in rulebook.legal_points(state))
    return sorted(at for at, ending in endings if ending and ending.result == "win")
