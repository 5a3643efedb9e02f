"""Takes a winning cell if there is one, and otherwise any."""

import random


def choose(game):
    legal = game.legal_points()
    wins = [point for point in legal if game.play(point).winner == game.to_move]
    return random.choice(wins or legal)
