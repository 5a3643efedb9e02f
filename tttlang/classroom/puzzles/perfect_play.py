"""Perfect play, a move at a time: the fastest win, the slowest loss, or any move that draws."""

from tttlang.classroom.puzzles.open_lines import stones_of, windows_of
from tttlang.engine.interface import Engine
from tttlang.game.game import Game
from tttlang.game.values import Choice, Point, default_players


def as_position(game: Game) -> Game:
    """The stones of an unfinished game as a starting position, with Black as X."""
    assert game.to_move
    black, players = game.black, default_players()
    stones = [Choice(players[owner != black], at) for owner, at in game.position + game.choices]
    return Game.under(game.rules, players, players[game.to_move != black], stones)


def best_move(game: Game, engine: Engine) -> Point:
    """A move of perfect play. Raises NoAnswer.

    Among equals it blocks a threat, as a person would even when all is lost.
    """
    windows, (own, other) = windows_of(game.rules), stones_of(game)
    for point in windows.lacking(own, other, 1):
        if game.play(point).winner == game.to_move:
            return point
    start, blocks = as_position(game), windows.lacking(other, own, 1)
    natural = blocks[0] if blocks else engine.solve(start).best
    assert natural
    mistake = engine.first_mistake(start.play(natural), None)
    return mistake.better if mistake else natural


def played_out(game: Game, engine: Engine) -> Game:
    """The game after perfect play by both sides to its end. Raises NoAnswer."""
    while not game.outcome:
        game = game.play(best_move(game, engine))
    return game
