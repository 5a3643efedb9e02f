"""Two equally strong, deterministic players: the same bot with two fixed seeds."""

from tttlang import engine


def a(game):
    return engine.choose_move(game, "medium", seed=1)


def b(game):
    return engine.choose_move(game, "medium", seed=2)
