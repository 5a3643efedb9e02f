"""Illegal moves, wrong actions and settings, and a missing library."""

import subprocess
import sys

import pytest
from gymnasium.error import ResetNeeded
from reference import EXAMPLES
from rl.helpers import names, play_out

from tttlang import Game, rl


def test_a_taken_cell_ends_the_game_at_the_movers_cost_alone():
    env = rl.env(4, 4, players=3)
    env.step(5)
    env.step(5)
    assert env.rewards == {"player_0": 0, "player_1": -1, "player_2": 0}
    assert env.last()[1:] == (-1, True, False, {"illegal_move": True})
    assert names(env.game) == "b2"
    for opponent in ("random", "rules", None):
        single = rl.GymEnv(opponent=opponent)
        single.reset()
        single.step(4)
        seen, *rest = single.step(4)
        assert (seen["action_mask"].any(), rest) == (0, [-1, True, False, {"illegal_move": True}])


@pytest.mark.parametrize("action", [-1, 9, 2**32, 1.0, None, "b2"])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    aec, single, vector = rl.env(), rl.GymEnv(), rl.VectorEnv(2)
    for env, given in ((aec, action), (single, action), (vector, [0, action])):
        env.reset()
        with pytest.raises((TypeError, ValueError), match=r"whole number|0 to 8"):
            env.step(given)
    assert aec.game == single.game == vector.games[0] == Game()


def test_a_step_needs_a_game():
    aec, single = rl.env(1, 1, 1), rl.GymEnv()
    for action in (0, None, None):
        aec.step(action)
    play_out(single)
    for env, action in ((aec, 0), (single, 0), (rl.GymEnv(), 0), (rl.VectorEnv(1), [0])):
        with pytest.raises(ResetNeeded):
            env.step(action)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rl.env(101), "1 to 100, not 101"),
        (lambda: rl.env(3.0), "width is a whole number"),
        (lambda: rl.env(win_length=4), "no line of 4 fits"),
        (lambda: rl.env(players=3, rule="renju"), "renju is for two players"),
        (lambda: rl.env(render_mode="svg"), "render_mode is"),
        (lambda: rl.GymEnv(seat=2), "seat is 0 to 1"),
        (lambda: rl.GymEnv(seat=1, opponent=None), "leave `seat` out"),
        (lambda: rl.GymEnv(win_length=1, seat=None), "over before seat 1 has a move"),
        (lambda: rl.GymEnv(players=12, seat=9), "over before seat 9 has a move"),
        (lambda: rl.GymEnv(opponent="best"), "no bot named 'best'"),
        (lambda: rl.GymEnv(opponent=3), "an opponent is a spec"),
        (lambda: rl.GymEnv(opponent="pbrain:brain"), "two players and five in a row"),
        (lambda: rl.GymEnv(opponent=str(EXAMPLES / "class")), "an opponent is one bot"),
        (lambda: rl.VectorEnv(0), "num_envs is 1 to 100,000"),
        (lambda: rl.VectorEnv(10_001, 100, 100), "num_envs is 1 to 10,000"),
        (lambda: rl.VectorEnv(2).reset(seed=[1]), "need 2 seeds"),
        (lambda: rl.symmetries(rl.observe(Game()), [1, 2]), "each of the 9 actions"),
    ],
)
def test_wrong_settings_are_explained(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("library", ["numpy", "gymnasium", "pettingzoo"])
def test_without_the_extra_one_line_says_what_to_install(library):
    done = python("-c", f"import sys, tttlang; sys.modules[{library!r}] = None; tttlang.rl.env()")
    assert done.stderr.splitlines()[-1] == (
        "ModuleNotFoundError: tttlang.rl needs tttlang[rl]: "
        "in tttlang's folder, pip install '.[rl]'"
    )
