"""What PettingZoo and Gymnasium ask of an environment, by their own tests."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, render_test, seed_test

from tttlang import rl

# The libraries' checks warn. What the collector finds may be left over from any other test.
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

ID = "tttlang/TicTacToe-v0"
GAMES = pytest.mark.parametrize(
    "game",
    [
        {},
        {"width": 5, "height": 4, "players": 3},
        {"width": 6, "height": 6, "win_length": 4, "exact": True},
        {"width": 7, "height": 7, "rule": "renju"},
        {"rule": "caro"},
    ],
    ids=str,
)


@GAMES
def test_pettingzoos_own_tests(game):
    api_test(rl.env(**game), num_cycles=200)
    seed_test(lambda: rl.env(**game))
    render_test(lambda render_mode: rl.env(**game, render_mode=render_mode))


@GAMES
@pytest.mark.parametrize(
    "seating", [{}, {"opponent": "rules", "seat": None}, {"opponent": None}], ids=str
)
def test_gymnasiums_own_tests(game, seating):
    check_env(gymnasium.make(ID, **game, **seating).unwrapped)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"opponent": None},
        {"opponent": "medium", "seat": None},
        {"width": 5, "height": 4, "players": 3, "seat": None},
        {"width": 7, "height": 7, "rule": "renju", "seat": 1},
    ],
    ids=str,
)
def test_the_vector_form_equals_gymnasiums_own_over_single_games(settings):
    ours = gymnasium.make_vec(ID, 5, render_mode="ansi", **settings)
    theirs = gymnasium.make_vec(ID, 5, "sync", render_mode="ansi", **settings)
    assert type(ours) is rl.VectorEnv
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    rng = np.random.default_rng(1)
    resets = [
        lambda: {"seed": 7},
        dict,
        lambda: {"seed": [3, None, 1, 1, None]},
        lambda: {"options": {"reset_mask": np.array([True, False, False, True, False])}},
    ]
    for arguments in resets:
        answer = ours.reset(**arguments())
        assert data_equivalence(answer, theirs.reset(**arguments()), exact=True)
        for _ in range(30):
            mask = answer[0]["action_mask"]
            assert (ours.action_masks() == mask | ~mask.any(1, keepdims=True)).all()
            # Now and then the noise outweighs the mask, and the move is illegal.
            actions = (mask + 1.5 * rng.random(mask.shape) ** 60 + rng.random(mask.shape)).argmax(1)
            answer = ours.step(actions)
            assert answer[0] in ours.observation_space
            assert data_equivalence(answer, theirs.step(actions), exact=True)
        assert ours.render() == theirs.render()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {"seat": None},
        {"opponent": None},
        {"opponent": "rules", "seat": 1},
        {"variant": "vanishing"},
    ],
    ids=str,
)
def test_every_autoreset_mode_and_step_limit_is_as_in_gymnasiums_own(mode, limit, settings):
    settings = {**settings, "max_episode_steps": limit}
    ours = gymnasium.make_vec(ID, 4, autoreset_mode=mode.value, **settings)
    theirs = gymnasium.make_vec(ID, 4, "sync", {"autoreset_mode": mode}, **settings)
    assert ours.metadata["autoreset_mode"] is ours.autoreset_mode is mode
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    rng, endings = np.random.default_rng(1), 0
    for step in range(25):
        masks = ours.call("action_masks")
        assert data_equivalence(masks, theirs.call("action_masks"), exact=True)
        assert all(mask.any() for mask in masks)
        actions = (np.array(masks) + 1.2 * rng.random((4, 9))).argmax(1)  # Some are illegal.
        answer = ours.step(actions)
        assert data_equivalence(answer, theirs.step(actions), exact=True)
        assert ours.get_attr("game") == theirs.get_attr("game")
        endings += (ended := answer[2] | answer[3]).sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(gymnasium.error.ResetNeeded, match=f"game {ended.argmax()} has"):
                ours.step(actions)
            both = (each.reset(options={"reset_mask": ended}) for each in (ours, theirs))
            assert data_equivalence(*both, exact=True)
        if step == 12:
            ours = pickle.loads(pickle.dumps(ours))
    assert endings >= 4


@pytest.mark.parametrize(
    "make", [lambda: rl.VectorEnv(2), lambda: gymnasium.vector.SyncVectorEnv([rl.GymEnv] * 2)]
)
def test_the_games_attributes_are_read_and_set_as_in_gymnasiums_own(make):
    games = make()
    games.reset(seed=1)
    assert games.get_attr("action_space") == (games.single_action_space,) * 2
    games.set_attr("level", [1, 2])
    games.set_attr("double", lambda number: 2 * number)
    games.set_attr("render_mode", "ansi")
    assert (games.get_attr("level"), games.call("double", 4)) == ((1, 2), (8, 8))
    assert games.render() == games.call("render") == tuple(map(str, games.get_attr("game")))
    with pytest.raises(ValueError):
        games.set_attr("level", [1])
    with pytest.raises(AttributeError):
        games.get_attr("colour")


def test_a_bad_step_limit_or_action_is_refused_and_changes_nothing():
    with pytest.raises(ValueError, match="max_episode_steps is at least 1, not 0"):
        rl.VectorEnv(2, max_episode_steps=0)
    games = rl.VectorEnv(2, opponent=None, max_episode_steps=5)
    games.reset()
    games.step([0, 0])
    games.step([0, 1])  # The first game ends, so that its next action is ignored.
    before = games.games
    with pytest.raises(ValueError, match=r"not 9 \(in game 1\)"):
        games.step([-1, 9])
    assert games.games == before


def test_gymnasiums_vector_wrappers_count_the_games_rightly():
    games = gymnasium.wrappers.vector.RecordEpisodeStatistics(rl.VectorEnv(3, opponent=None))
    games.reset(seed=0)
    for action in ([0, 3, 1, 4, 2, 8] * 2)[:-1]:  # The sixth step only begins the next game.
        *_, info = games.step(np.full(3, action))
    assert (info["episode"]["r"].tolist(), info["episode"]["l"].tolist()) == ([1] * 3, [5] * 3)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
class TestCopies:
    def test_a_copy_has_a_game_of_its_own(self, copied):
        env = rl.env()
        env.step(4)
        twin = copied(env)
        twin.step(0)
        assert (env.game.move_count, twin.game) == (1, env.game.play("a1"))
        assert data_equivalence(twin.last()[0], rl.observe(twin.game))

    @pytest.mark.parametrize("opponent", ["random", "rules"])
    def test_a_copy_goes_on_as_the_original_does(self, copied, opponent):
        games = rl.VectorEnv(4, 5, 5, 4, opponent=opponent, seat=None)
        seen, _ = games.reset(seed=1)
        for _ in range(25):
            twin, actions = copied(games), seen["action_mask"].argmax(1)
            seen, *rest = games.step(actions)
            assert data_equivalence(twin.step(actions), (seen, *rest), exact=True)
