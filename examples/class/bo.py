"""Likes the centre best, and then the corners."""


def choose(game):
    favourites = ["b2", "a1", "c3", "a3", "c1", "b1", "a2", "c2", "b3"]
    return next(name for name in favourites if game.locate(name) in game.legal_points())
