"""Observations and policies, turned and mirrored."""

import numpy as np
import pytest
from reference import new_game

from tttlang import rl


@pytest.mark.parametrize(("width", "height", "count"), [(4, 4, 8), (5, 3, 4)])
def test_symmetries_are_those_of_the_game(width, height, count):
    game = new_game(width, height, 3, players=3, moves="a1 b1 b3 c2")
    # This policy names each move's cell, so its image tells how to replay the game.
    policy = np.zeros(width * height)
    for number, (_, (x, y)) in enumerate(game.choices, 1):
        policy[(y - 1) * width + x - 1] = number
    twins = []
    for seen, turned in rl.symmetries(rl.observe(game), policy):
        twin = game.restart().play_all([rl.point_of(game, at) for at in turned.argsort()[-4:]])
        assert all((seen[key] == rl.observe(twin)[key]).all() for key in seen)
        twins.append(twin)
    assert (twins[0], len(set(twins))) == (game, count)
    assert {twin.symmetric_key for twin in twins} == {game.symmetric_key}

    batch = {key: np.stack([each, each]) for key, each in rl.observe(game).items()}
    for twin, (seen, nothing) in zip(twins, rl.symmetries(batch), strict=True):
        assert (seen["observation"][1] == rl.observe(twin)["observation"]).all() and nothing is None
