"""Takes a winning cell if there is one, and otherwise any."""

import random


def choose(game):
    free = game.free_points()
    return random.choice([point for point in free if game.play(point).hasAWinner()] or free)
