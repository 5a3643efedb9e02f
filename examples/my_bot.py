"""A bot for `ttt match py:examples/my_bot.py:choose random`."""

from tttlang import Game, Point


def choose(game: Game) -> Point:
    """Win if that is possible, and otherwise stay near the centre."""
    x, y = (game.board.width + 1) / 2, (game.board.height + 1) / 2
    legal = sorted(game.legal_points(), key=lambda point: abs(point.x - x) + abs(point.y - y))
    return next((point for point in legal if game.play(point).winner == game.to_move), legal[0])
