import random


def choose(game):
    return random.choice(game.free_points())
