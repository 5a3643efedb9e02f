"""Has a bug: it takes only corners, and they can run out."""

import random


def choose(game):
    corners = [point for point in game.legal_points() if point.x != 2 and point.y != 2]
    print("corners left:", len(corners))
    return random.choice(corners)
