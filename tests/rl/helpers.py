"""What the tests of the environments share."""


def play_out(env, seed=0):
    """The agent takes the last cell that it may."""
    (seen, _), is_over = env.reset(seed=seed), False
    while not is_over:
        assert (env.action_masks() == seen["action_mask"]).all()
        seen, reward, is_over, *_ = env.step(seen["action_mask"].nonzero()[0][-1])
    return reward


def names(game):
    return " ".join(choice.point.name for choice in game.choices)
