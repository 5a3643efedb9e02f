def choose(game):
    return game.free_points()[0]
